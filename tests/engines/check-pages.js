// In a browser other than Chromium, every scene must reach its pinned hash and draw, and every live
// page must run, with workers, as must the element.
// Playwright cannot drive Debian's builds, so the pages report back by themselves.
import { spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { createServer } from 'vite';
import { CommandError } from '../../scripts/lib/shell.js';
import { ensurePackages } from '../../scripts/lib/system-tools.js';
import { SCENE_NAMES, sceneNamed } from '../../web/demo/scenes.js';
import { PINNED, scratchFolder } from '../support.js';
import { ELEMENT_PAGE } from './element-page.js';

const TIMEOUT_MILLISECONDS = 120_000;
const VISITS = SCENE_NAMES.flatMap((name) => [true, false].map((captured) => ({ name, captured })));
const addressOf = (visit) => `/${sceneNamed(VISITS[visit].name).page}?visit=${visit}`;

/** The script that reports a visit's result. It runs in the page, before the page's own script. */
const reporter = ({ name, captured }, next) => `
  window.clothGhostCaptureLook = ${captured ? '{}' : 'undefined'};
  const report = (text) => fetch('/report', { method: 'POST', body: text });
  addEventListener('error', ({ message }) => report(message));
  console.error = (...parts) => report(parts.join(' '));
  let hasWorkers = navigator.hardwareConcurrency === 1;
  window.Worker = class extends Worker {
    constructor(url) { super(url); hasWorkers = true; }
  };
  const timer = setInterval(async () => {
    if (!(window.clothGhostCapture || window.clothGhost?.playback.ticks > 30)) return;
    clearInterval(timer);
    let result = 'runs';
    if (${captured}) {
      await clothGhostCapture.load(${JSON.stringify(sceneNamed(name).defaultRoute)});
      result = clothGhostCapture.runTo(${60 * sceneNamed(name).defaultRoute.duration}).at(-1).hash + (clothGhostCapture.picture(1) ? ' drawn' : ' blank');
    }
    if (!hasWorkers) result += ' with no workers';
    await report(result);
    location.href = '${next}';
  }, 100);`;

function reporting(onReport) {
  return {
    name: 'reporting',
    transformIndexHtml(_html, { originalUrl }) {
      const visit = Number(originalUrl.split('visit=')[1]);
      return [
        {
          tag: 'script',
          children: reporter(
            VISITS[visit],
            VISITS[visit + 1] ? addressOf(visit + 1) : ELEMENT_PAGE.address,
          ),
        },
      ];
    },
    configureServer({ middlewares }) {
      middlewares.use(ELEMENT_PAGE.address, (_request, response) =>
        response.setHeader('Content-Type', 'text/html').end(ELEMENT_PAGE.html),
      );
      middlewares.use('/report', async (request, response) => {
        onReport(await text(request));
        response.end();
      });
    },
  };
}

/** `commandFor(url, profile)` starts the browser, with an empty folder for whatever it stores. */
export async function checkPages(commandFor) {
  ensurePackages(['xvfb', 'xauth', 'libgl1-mesa-dri', 'libegl1']);
  let onReport;
  const server = await createServer({
    cacheDir: '../../node_modules/.vite-tests',
    plugins: [reporting((result) => onReport(result))],
    server: { host: '127.0.0.1', port: 0, strictPort: false, watch: null },
  });
  await server.listen();
  const profile = scratchFolder();
  const url = new URL(addressOf(0), server.resolvedUrls.local[0]).href;
  // Neither has WebGL without a display, so each gets one of its own.
  const command = ['-a', '-s', '-screen 0 640x480x24', ...commandFor(url, profile)];
  const browser = spawn('xvfb-run', command, { detached: true, stdio: 'ignore' });
  process.on('exit', () => {
    process.kill(-browser.pid, 'SIGTERM');
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  });
  process.on('SIGINT', () => process.exit(130));

  const scenes = VISITS.map(({ name, captured }) => [
    name,
    captured ? `${PINNED[`${name}-scene`]} drawn` : 'runs',
  ]);
  try {
    for (const [name, wanted] of [...scenes, ['element', ELEMENT_PAGE.wanted]]) {
      const result = await new Promise((resolve) => {
        onReport = resolve;
        setTimeout(resolve, TIMEOUT_MILLISECONDS, 'no answer').unref();
      });
      if (result !== wanted)
        throw new CommandError(`${name}: expected "${wanted}", but got "${result}".`);
      console.log(`${name}: ${result}`);
    }
  } finally {
    browser.unref();
    await server.close();
  }
}
