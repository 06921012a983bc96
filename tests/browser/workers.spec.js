import { availableParallelism } from 'node:os';
import { expect, test as plain } from '@playwright/test';
import { ISOLATION_HEADERS } from '../../scripts/lib/isolation.js';
import { root } from '../../scripts/lib/shell.js';
import { snapshot, test, waitTicks } from './page.js';

const workersOf = (page) => page.evaluate(() => clothGhost.playback.world.workers);

test('a page on a host that sends no headers runs on one thread', async ({ page }) => {
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  expect(await workersOf(page)).toBe(0);
});

test.describe('under the dev server', () => {
  test.use({ server: 'DEV_URL', pageFile: '' });

  test('the playground has workers, draws shared memory, and ends them on a reset', async ({
    page,
  }) => {
    const count = Math.min(availableParallelism() - 1, 3);
    expect(await workersOf(page)).toBe(count);
    const before = await snapshot(page);
    await waitTicks(page, 30);
    expect(await snapshot(page)).not.toBe(before);
    const old = page.workers();
    await page.evaluate(() => clothGhost.reset());
    await expect.poll(() => page.workers().filter((each) => old.includes(each))).toEqual([]);
    expect(await workersOf(page)).toBe(count);
  });
});

/** Runs a crowd on an empty, isolated page, and gives its workers and hash, or the error. */
async function runCrowd(page, workers, policy) {
  const url = new URL('empty.html', process.env.DEV_URL).href;
  const headers = {
    ...ISOLATION_HEADERS,
    'content-type': 'text/html',
    ...(policy && { 'content-security-policy': policy }),
  };
  await page.route(url, (route) => route.fulfill({ headers, body: '' }));
  await page.goto(url);
  return page.evaluate(
    async ([entry, workers]) => {
      try {
        const world = await (await import(entry)).createWorld({ workers });
        for (const x of [-1, 1, 9])
          world.addGhost({ rings: 27, segments: 60, position: [x, 0, 0] }).goTo([0, 0, 0]);
        world.step(90);
        return [world.workers, world.hash()];
      } catch (error) {
        return error.message;
      }
    },
    [`/@fs/${root}web/sim/index.ts`, workers],
  );
}

plain('an isolated page gets the same bits with any number of workers', async ({ page }) => {
  const [, hash] = await runCrowd(page, 0);
  expect(await runCrowd(page, 3)).toEqual([3, hash]);
});

plain('a policy that forbids the workers is named', async ({ page }) => {
  expect(await runCrowd(page, 1, "worker-src 'self'")).toMatch(
    /^A worker failed to start\. .*worker-src needs blob:/,
  );
});
