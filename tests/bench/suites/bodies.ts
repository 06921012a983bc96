import { CylinderGeometry } from 'three';
import { ghostDefinition } from '../../../web/demo/ghost/definition.js';
import { silkDefinition } from '../../../web/demo/silk/definition.js';
import { Playback } from '../../../web/replay/playback.js';
import type { Settings } from '../../../web/replay/route.js';
import type { SceneDefinition } from '../../../web/replay/scene-definition.js';
import { createWorld, type World } from '../../../web/sim/index.js';
import { ClothMesh } from '../../../web/three/cloth-mesh.js';
import { baseline } from '../engines/baseline.js';
import { addCommonSheet, plainFabric } from '../engines/ours.js';
import { COMMON, type Simulation } from '../sheet.js';
import { quantile, type Table, timeInterleaved } from '../timing.js';

const ROUTE_TICKS = 540;

export function onRoute<Instance>(
  scene: SceneDefinition<Instance>,
  settings: Settings = {},
  threads: { workers?: number } = {},
): Promise<Playback<Instance>> {
  return Playback.start(scene, { ...scene.defaultRoute, settings }, threads);
}

export async function inWorld(populate: (world: World) => unknown): Promise<World> {
  const world = await createWorld({ floor: null });
  populate(world);
  return world;
}

/** A rope that starts level, and swings from one end. */
export function swingingRope(points: number): Promise<World> {
  const controlPoints = [{ position: [0, 0, 0] }, { position: [(points - 1) / 10, 0, 0] }] as const;
  return inWorld((world) =>
    world.addRope({ controlPoints, pins: [{ at: 0 }], prewarm: false, bodyCollision: false }),
  );
}

function selfColliding(n: number): Promise<World> {
  return inWorld((world) =>
    addCommonSheet(world, n, { ...plainFabric(COMMON), selfCollision: true }),
  );
}

/** A skirt in a wind, whose vertices ride on about 950 particles. */
async function carriedSkirt(around: number, down: number): Promise<World> {
  const world = await createWorld({ wind: [0, 0, 2] });
  const geometry = new CylinderGeometry(0.19, 0.4, 0.7, around, down, true).translate(0, 1.05, 0);
  const fabric = { spacing: 0.04, gusts: 0.5, selfCollision: false };
  new ClothMesh(world, geometry, { pins: ({ y }) => y > 1.399, ...fabric });
  return world;
}

async function startMilliseconds(): Promise<number> {
  const times = [];
  for (let trial = 0; trial < 15; trial++) {
    const start = performance.now();
    (await createWorld()).addGhost();
    times.push(performance.now() - start);
  }
  return quantile(times, 0.5);
}

export async function bodies(): Promise<Table> {
  const entries: [string, number | null, Simulation][] = [
    ['JavaScript sheet, 64² (B)', 64 * 64, await baseline.sheet(64, COMMON)],
    [
      'Ghost, 27×60, 12 passes, no self-collision',
      27 * 60,
      await onRoute(ghostDefinition, {
        rings: 27,
        segments: 60,
        substeps: 12,
        selfCollision: false,
      }),
    ],
    ['Silk, with tearing', 61 * 40, await onRoute(silkDefinition)],
    ['Self-colliding sheet, 64²', 64 * 64, await selfColliding(64)],
    ['Self-colliding sheet, 203²', 203 * 203, await selfColliding(203)],
    ['Skirt of 5,000 vertices on a proxy', 125 * 40, await carriedSkirt(124, 39)],
    ['Skirt of 50,000 vertices on a proxy', 400 * 125, await carriedSkirt(399, 124)],
    ['Rope, 400 points', 400, await swingingRope(400)],
    ['Rope, 4,000 points', 4000, await swingingRope(4000)],
  ];
  const timings = timeInterleaved(
    entries.map(([, , simulation]) => simulation),
    ROUTE_TICKS,
  );
  const unit = timings[0]?.median ?? 0;
  const rows = entries.map(([work, particles], index) => {
    const { median = 0, p99 = 0 } = timings[index] ?? {};
    return {
      work,
      ms: median,
      B: median / unit,
      p99OverMedian: p99 / median,
      nsPerParticle: particles && (1e6 * median) / particles,
    };
  });
  const start = await startMilliseconds();
  return {
    title: 'Bodies, for nine seconds.',
    rows: [...rows, { work: 'createWorld and addGhost', ms: start, B: start / unit }],
  };
}
