// The search for a browser, with real ones. This stage has a Chromium, which tests/scripts may lack.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ensureChromium } from '../../scripts/lib/chromium.js';
import { scratchFolder } from '../support.js';

test('the search passes over each Chromium on PATH that does not start', async () => {
  const { executablePath } = await ensureChromium();
  const folder = scratchFolder();
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  const programs = {
    stub: 'echo "This needs the chromium snap to be installed." >&2; exit 1',
    'only a version': 'echo "Chromium 140.0.0.0 snap"',
    // A browser that Playwright found by its channel is found in that way again.
    ...(executablePath && { real: `exec "${executablePath}" "$@"` }),
  };
  for (const [name, script] of Object.entries(programs)) {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, 'chromium'), `#!/bin/sh\n${script}`, { mode: 0o755 });
  }
  const folders = Object.keys(programs).map((name) => join(folder, name));
  vi.stubEnv('PATH', [...folders, process.env.PATH].join(delimiter));
  vi.stubEnv('CHROMIUM_PATH', '');
  const browser = await chromium.launch(await ensureChromium());
  expect(browser.isConnected()).toBe(true);
  await browser.close();
});
