/** Runs suites in headless Chromium, and counts what the pages send to the GPU. */

import type { Browser } from '@playwright/test';
import { createServer } from 'vite';
import { openBrowser } from '../../capture/lib/browser.js';
import { ISOLATION_HEADERS } from '../../scripts/lib/isolation.js';
import { pageShell } from '../../scripts/lib/page-shell-plugin.js';
import { root } from '../../scripts/lib/shell.js';
import { SCENE_NAMES, sceneNamed } from '../../web/demo/scenes.js';
import { WATCH_GPU } from './gpu-watch.js';
import type { Table } from './timing.js';

async function drawing(browser: Browser, site: string): Promise<Table> {
  const rows = [];
  for (const scene of SCENE_NAMES) {
    const page = await browser.newPage({ viewport: { width: 320, height: 240 } });
    await page.addInitScript(`window.clothGhostCaptureLook = {}; ${WATCH_GPU}`);
    await page.goto(`${site}web/demo/${sceneNamed(scene).page}`);
    await page.waitForFunction('window.clothGhostCapture');
    await page.evaluate(
      `clothGhostCapture.load(${JSON.stringify(sceneNamed(scene).defaultRoute)})`,
    );
    const frame = (tick: number) =>
      `clothGhostCapture.runTo(${tick}), clothGhostCapture.picture(1), takeGpuCounts()`;
    await page.evaluate(frame(1));
    rows.push({ scene, ...(await page.evaluate<Record<string, number>>(frame(2))) });
    await page.close();
  }
  return { title: 'What one frame sends to the GPU.', rows };
}

export async function* runInBrowser(names: readonly string[]): AsyncGenerator<Table> {
  const server = await createServer({
    configFile: false,
    root,
    logLevel: 'error',
    plugins: [pageShell()],
    cacheDir: 'node_modules/.vite-bench',
    optimizeDeps: {
      entries: ['tests/bench/suites.ts', 'web/demo/*.html'],
      exclude: ['jolt-physics'],
    },
    // Jolt's SIMD build needs shared memory too.
    server: { host: '127.0.0.1', port: 0, headers: ISOLATION_HEADERS, watch: null, hmr: false },
  });
  await server.listen();
  const site = server.resolvedUrls?.local[0] ?? '';
  const browser = await openBrowser(false);
  for (const name of names) {
    if (name === 'drawing') {
      yield await drawing(browser, site);
      continue;
    }
    const page = await browser.newPage();
    await page.goto(`${site}tests/bench/blank.html`);
    yield await page.evaluate<Table>(
      `import('./suites.ts').then(({ SUITES }) => SUITES.${name}())`,
    );
    await page.close();
  }
  await browser.close();
  await server.close();
}
