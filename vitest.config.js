import { defineConfig } from 'vitest/config';

export default defineConfig({
  // The timeouts only end a hang. Speed belongs to `npm run bench`.
  test: {
    maxWorkers: 2,
    include: ['tests/**/*.test.js'],
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
