/** Scenes with ghosts. A ghost's rest lengths are not in its positions, so stretch is from `metrics`. */
import { ghostDefinition } from '../../../web/demo/ghost/definition.js';
import { playgroundDefinition } from '../../../web/demo/ghost/playground/definition.js';
import { QUALITY } from '../../../web/demo/ghost/quality.js';
import { tickAt } from '../../../web/replay/route.js';
import type { Ghost } from '../../../web/sim/ghost.js';
import { type Cloth, createWorld, type World, type WorldOptions } from '../../../web/sim/index.js';
import { clothOf } from '../../soak/checks.js';
import { firstRow } from '../engines/ours.js';
import type { Simulation } from '../sheet.js';
import { onRoute } from '../suites/bodies.js';
import type { Scene } from './scene.js';

/** Seconds into the playground's default route at which the parade reaches the curtain. */
export const CURTAIN_TIME = 20.3;

function sceneOf(
  world: World,
  run: Simulation,
  bodies: (Ghost | Cloth)[],
): Scene & { world: World } {
  return {
    world,
    cloths: () => bodies.map((body) => ({ ...clothOf(body), ...body.metrics() })),
    step: () => run.step(),
    dispose: () => run.dispose?.(),
  };
}

/** Ten ghosts of low quality go to the middle of a circle of 3 m. */
export async function gathering(options?: WorldOptions) {
  const world = await createWorld(options);
  const ghosts = firstRow(10).map((index) => {
    const angle = (2 * Math.PI * index) / 10;
    return world.addGhost({
      ...QUALITY.low,
      position: [3 * Math.cos(angle), 0, 3 * Math.sin(angle)],
    });
  });
  for (const ghost of ghosts) ghost.goTo([0, 0, 0]);
  return sceneOf(world, world, ghosts);
}

/** Twelve default ghosts walk side by side, 10 m apart, and so never meet. */
export async function separateGhosts(options?: WorldOptions) {
  const world = await createWorld(options);
  const ghosts = firstRow(12).map((index) => world.addGhost({ position: [10 * index, 0, 0] }));
  for (const ghost of ghosts) ghost.steer(0, 0.5);
  return sceneOf(world, world, ghosts);
}

export async function ghostOnRoute() {
  const play = await onRoute(ghostDefinition);
  return sceneOf(play.world, play, [play.instance]);
}

/** The playground, so many seconds into its default route. */
export async function playgroundAt(seconds: number, threads?: { workers?: number }) {
  const play = await onRoute(playgroundDefinition, {}, threads);
  while (play.ticks < tickAt(seconds)) play.step();
  const { ghost, friend, curtains, sleepers } = play.instance;
  const bodies = [ghost, friend.ghost, ...curtains, ...sleepers.map(({ cloth }) => cloth)];
  return sceneOf(play.world, play, bodies);
}
