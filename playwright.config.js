import { defineConfig } from '@playwright/test';
import { ensureChromium, SOFTWARE_ARGUMENTS } from './scripts/lib/chromium.js';

export default defineConfig({
  testDir: 'tests/browser',
  testMatch: '*.spec.js',
  globalSetup: './tests/browser/serve.js',
  reporter: 'list',
  // A test often waits for its page, so two cores keep three busy.
  workers: 3,
  // Software WebGL is slow, so tests wait for ticks, never for seconds. These only end a hang.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 480, height: 360 },
    // Pages share a process, for the sake of tests/browser/warm-pages.js.
    launchOptions: {
      ...(await ensureChromium()),
      args: [...SOFTWARE_ARGUMENTS, '--process-per-site'],
    },
  },
});
