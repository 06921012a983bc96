import { defineConfig } from '@playwright/test';
import { SOFTWARE_ARGUMENTS } from './scripts/lib/chromium.js';
import { ensureChromium } from './scripts/lib/system-tools.js';

export default defineConfig({
  testDir: 'tests/browser',
  testMatch: '*.spec.js',
  globalSetup: './tests/browser/serve.js',
  reporter: 'list',
  workers: 2,
  // Software WebGL is slow, so tests wait for ticks, never for seconds. These only end a hang.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 480, height: 360 },
    launchOptions: { executablePath: ensureChromium(), args: SOFTWARE_ARGUMENTS },
  },
});
