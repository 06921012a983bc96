import { defineConfig } from 'vitest/config';

/** What it measures depends on what else the JavaScript engine has run. */
const ALONE = 'tests/sim/garbage.test.js';

export default defineConfig({
  test: {
    maxWorkers: 2,
    // The timeouts only end a hang. Speed belongs to `npm run bench`.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    projects: [
      // Files share a process, so that each worker has the module optimised only once.
      {
        extends: true,
        test: { name: 'shared', include: ['tests/**/*.test.js'], exclude: [ALONE], isolate: false },
      },
      { extends: true, test: { name: 'alone', include: [ALONE] } },
    ],
  },
});
