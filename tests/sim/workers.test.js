import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { sceneNamed } from '../../web/demo/scenes.js';
import { Playback } from '../../web/replay/playback.js';
import { createWorld } from '../../web/sim/index.js';
import { GhostMesh } from '../../web/three/index.js';
import { levelSheet, line, PINNED, range, SMALL, sheetOver } from '../support.js';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

/** Gives the threads that are started from now on, each with its script put through `edit`. */
function watchThreads(edit = (source) => source) {
  const threads = [];
  class Watched extends Worker {
    constructor(source, options) {
      super(edit(source), options);
      threads.push(this);
    }
  }
  const real = process.getBuiltinModule;
  vi.spyOn(process, 'getBuiltinModule').mockImplementation((name) =>
    name === 'node:worker_threads' ? { Worker: Watched } : real(name),
  );
  return threads;
}

/** Three islands: ghosts that meet, a stitched pile with a rope on a ball, and a sheet that tears. */
function populate(world) {
  const ghosts = [-1, 1].map((x) => world.addGhost({ ...SMALL, position: [x, 0, 6] }));
  for (const ghost of ghosts) ghost.goTo([0, 0, 6]);
  world.addCollider({ shape: 'sphere', radius: 0.3, position: [0, 0.3, 0] });
  const pile = [0.7, 0.8].map((y) => world.addSheet(sheetOver(16, 1, y)));
  world.addStitch({ a: pile[0], b: pile[1], pairs: [[0, 0]] });
  const rope = world.addRope({ controlPoints: line([-1, 1, 0], [1, 1, 0]), prewarm: false });
  const torn = world.addSheet(levelSheet(16, { position: [9, 1, 0], pins: [0], tearStrain: 0.2 }));
  torn.grab(255, [14, 1, 0]);
  return [...ghosts, ...pile, rope, torn];
}

describe('any number of workers', () => {
  test.each([1, 2])('gives the same state, meshes, events and work, with seed %i', async (seed) => {
    const [alone, ...shared] = await Promise.all(
      [0, 1, 4].map(async (workers) => {
        const world = await createWorld({ seed, workers });
        expect(world.workers).toBe(workers);
        const bodies = populate(world);
        const seen = [];
        // A ghost that is listened to has its island's bodies take turns.
        for (const [index, body] of bodies.entries()) {
          if (index > 1 || seed === 2)
            body.on('collision', ({ position }) => seen.push(index, ...position));
        }
        for (const _ of range(100)) {
          world.advance(1 / 50);
          seen.push(world.work().total);
        }
        const result = [world.hash(), seen, bodies.map(({ mesh }) => [...mesh.positions])];
        world.dispose();
        return result;
      }),
    );
    expect(alone[1].length).toBeGreaterThan(200);
    for (const each of shared) expect(each).toEqual(alone);
  });

  test.each(['playground', 'rope'])('gives the %s route its pinned hash', async (name) => {
    const scene = sceneNamed(name);
    const play = await Playback.start(scene, scene.defaultRoute, { workers: 1 });
    while (!play.finished) play.step();
    expect(play.hash()).toBe(PINNED[`${name}-scene`]);
    play.dispose();
  });
});

test('meshes stay views on the memory, and workers reach all that it grows by', async () => {
  const [alone, shared] = await Promise.all([0, 1].map((workers) => createWorld({ workers })));
  for (const world of [alone, shared]) {
    const drawn = new GhostMesh(world.addGhost(SMALL));
    world.step(2);
    const before = world.memory.buffer.byteLength;
    world.memory.grow(1);
    const added = range(3).map((x) =>
      world.addSheet(levelSheet(64, { position: [3 + 3 * x, 1, 0] })),
    );
    world.step(5);
    drawn.updateMatrixWorld();
    expect(world.memory.buffer.byteLength).toBeGreaterThan(4 * before);
    for (const { mesh } of [drawn.body, ...added])
      expect(mesh.positions.buffer).toBe(world.memory.buffer);
  }
  expect(shared.memory.buffer).toBeInstanceOf(SharedArrayBuffer);
  expect(shared.hash()).toBe(alone.hash());
  shared.dispose();
});

test('there are none by default, or on a page that is not isolated or cannot share memory', async () => {
  const threads = watchThreads();
  const worlds = [await createWorld()];
  vi.stubGlobal('Worker', class {});
  vi.stubGlobal('crossOriginIsolated', false);
  worlds.push(await createWorld({ workers: 2 }));
  vi.stubGlobal('crossOriginIsolated', true);
  vi.stubGlobal('SharedArrayBuffer', undefined);
  worlds.push(await createWorld({ workers: 2 }));
  expect([threads.length, ...worlds.map(({ workers }) => workers)]).toEqual([0, 0, 0, 0]);
});

test('Node has them even where another library has defined a global Worker', async () => {
  vi.stubGlobal('Worker', Worker);
  const world = await createWorld({ workers: 1 });
  expect(world.workers).toBe(1);
  world.dispose();
});

test.each([-1, 1.5, 65, '2', null])('%j is refused as their number', async (workers) => {
  await expect(createWorld({ workers })).rejects.toThrow(/^workers must be/);
});

test('they end when the world is disposed or refused, or its scene cannot be built', async () => {
  const threads = watchThreads();
  const world = await createWorld({ workers: 2 });
  world.dispose();
  expect(world.workers).toBe(0);
  await expect(createWorld({ workers: 1, seed: -1 })).rejects.toThrow(/^seed must be/);
  const scene = sceneNamed('ghost');
  const route = { ...scene.defaultRoute, settings: { rings: 0 } };
  await expect(Playback.start(scene, route, { workers: 1 })).rejects.toThrow(/^rings must be/);
  await vi.waitUntil(() => threads.every(({ threadId }) => threadId < 0), { timeout: 30_000 });
  expect(threads).toHaveLength(4);
});

test('an idle world uses no processor, and does not keep Node alive', () => {
  const program = `
    const { createWorld } = await import('./web/sim/index.ts');
    const world = await createWorld({ workers: 3 });
    for (const x of [0, 5]) world.addSheet({ columns: 4, rows: 4, position: [x, 2, 0] });
    world.step();
    let least = Infinity;
    for (let tries = 0; tries < 5; tries++) {
      const before = process.cpuUsage();
      await new Promise((resolve) => setTimeout(resolve, 200));
      least = Math.min(least, process.cpuUsage(before).user / 200_000);
    }
    console.log(world.workers, least < 0.05);`;
  const flags = ['--import', 'tsx', '--input-type=module', '--eval', program];
  const env = { ...process.env, FORCE_COLOR: '0' };
  expect(execFileSync(process.execPath, flags, { encoding: 'utf8', timeout: 60_000, env })).toBe(
    '3 true\n',
  );
});

describe('a worker', () => {
  test.each([
    ['throw new Error("No thread.");', /^A worker failed to start\. Error: No thread\./],
    ['process.exit(7);', /^A worker failed to start\. It ended with code 7\./],
  ])('that starts with %s is reported, and the others end', async (fault, message) => {
    const threads = watchThreads((source) => (threads.length === 1 ? fault : source));
    await expect(createWorld({ workers: 3 })).rejects.toThrow(message);
    await vi.waitUntil(() => threads.every(({ threadId }) => threadId < 0), { timeout: 30_000 });
  });

  test('that dies between ticks is reported once, and nothing is lost', async () => {
    const threads = watchThreads();
    const worlds = await Promise.all([0, 2].map((workers) => createWorld({ workers })));
    for (const world of worlds) {
      populate(world);
      world.step(10);
    }
    await sleep(10);
    await Promise.all([once(threads[0], 'exit'), threads[0].terminate()]);
    expect(() => worlds[1].step()).toThrow(/^A worker has died, .* It ended with code 1\.$/);
    expect(worlds[1].workers).toBe(1);
    for (const world of worlds) world.step(10);
    expect(worlds[1].hash()).toBe(worlds[0].hash());
    worlds[1].dispose();
  });

  /** With an empty table, it traps as soon as it has taken a job. */
  const trapping = (source) =>
    source.replace(
      'try {',
      'const table = exports.__indirect_function_table; for (let i = 0; i < table.length; i++) table.set(i, null); try {',
    );

  test.each([
    ['and says so', trapping],
    ['and says nothing', (source) => trapping(source).replace(/finally \{.*\}/, 'finally {}')],
  ])('that dies in a job %s ends its world, with no hang', async (_, edit) => {
    watchThreads(edit);
    const world = await createWorld({ workers: 1 });
    for (const x of [0, 5])
      world.addSheet({ columns: 24, rows: 24, position: [x, 2, 0], gusts: 1 });
    world.setWind([0, 0, 3]);
    expect(() => world.step(100_000)).toThrow(/^A worker died in the middle of a tick/);
    expect(() => world.step()).toThrow('This world has been disposed.');
  });
});
