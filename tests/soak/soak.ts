/** Runs random input against every kind of body, in one world, a few seconds at a time. */
import { runInNewContext } from 'node:vm';
import { Ghost } from '../../web/sim/ghost.js';
import { createWorld } from '../../web/sim/index.js';
import { defaultsOf, listTunables } from '../../web/sim/tunables.js';
import { checkAtRest, checkRestore, checkValid, watchForLeaks, watchWork } from './checks.js';
import { runContactScene } from './contact-scene.js';
import { FITTINGS } from './fittings.js';
import { Random } from './random.js';
import { FACTORIES, type SoakContext, type Subject } from './subjects.js';

const EPISODE = { ticks: 700, restingTicks: 300, maxSubjects: 7, hangMilliseconds: 120_000 };
const CONTACT_SCENE_EVERY = 3;
export const TICKS_PER_EPISODE = EPISODE.ticks + EPISODE.restingTicks;

function actAndStep({ world, random }: SoakContext, subjects: Set<Subject>): void {
  for (const { actions } of subjects) if (random.chance(0.06)) random.pick(actions)();
  world.step();
}

function runRandomInput(context: SoakContext, subjects: Set<Subject>): void {
  const { world, random } = context;
  const worldActions = [
    () =>
      subjects.size < EPISODE.maxSubjects &&
      subjects.add(random.pick(Object.values(FACTORIES))(context)),
    () =>
      subjects.size < EPISODE.maxSubjects &&
      subjects.add(random.pick([FITTINGS.stitch, ...Object.values(FITTINGS)])(context)),
    () => {
      const leaving = random.pick([...subjects]);
      if (subjects.delete(leaving)) leaving.dispose();
    },
    () => world.setWind(random.vector(random.pick([0, 3, 20, 200]))),
    () =>
      world.setGravity(
        random.chance(0.6) ? [0, -9.81, 0] : random.vector(random.pick([0, 20, 1000])),
      ),
    () => random.chance(0.2) && world.reset(),
    () => world.advance(random.pick([0, 1e-3, 1e9])),
    () => checkRestore(world, () => actAndStep(context, subjects)),
  ];
  for (let subject = 0; subject < 3; subject++) worldActions[0]?.();
  for (let tick = 1; tick <= EPISODE.ticks; tick++) {
    if (random.chance(0.03)) random.pick(worldActions)();
    actAndStep(context, subjects);
    if (tick % 50 > 0) continue;
    for (const { body } of subjects) if (body) checkValid(body);
  }
}

/**
 * Removes all but the ghosts, and checks that each recovers in five seconds of still air with
 * default options.
 */
function checkRecovery({ world, tunables }: SoakContext, subjects: Set<Subject>): void {
  const pairs: [Ghost, Ghost][] = [];
  for (const { body, build, dispose } of subjects) {
    if (!(body instanceof Ghost)) {
      dispose();
      continue;
    }
    body.release();
    body.steer(0, 0);
    body.lookAt(null);
    // Each ghost has its own breeze, which would sway the two apart by as much as the tolerance.
    // A twin may be made in another ghost, and so they pass through each other. A solid one that
    // has been put high up would still be floating down.
    const alone = { windStrength: 0, bodyCollision: false, solid: false };
    body.tune({ ...defaultsOf(tunables.ghost.filter(({ isLive }) => isLive)), ...alone });
    pairs.push([body, world.addGhost({ ...build, ...alone })]);
  }
  world.setWind([0, 0, 0]);
  // One that has flown or been thrown high floats down first, at 1.75 m/s for a scale of 1.
  for (let rested = 0; rested < EPISODE.restingTicks; ) {
    const heights = pairs.map(([ghost]) => ghost.position[1]);
    world.step(30);
    const sinks = pairs.some(
      ([ghost], index) => (heights[index] ?? 0) - ghost.position[1] > 0.5 * Math.sqrt(ghost.scale),
    );
    rested = sinks ? 0 : rested + 30;
  }
  for (const [ghost, twin] of pairs) checkAtRest(ghost, twin);
  for (const ghost of pairs.flat()) ghost.dispose();
}

/** Yields the size of the memory after each episode. An error says how to repeat that one alone. */
export async function* soak(
  firstSeed: number,
  episodes: number,
  workers = 0,
): AsyncGenerator<number> {
  const world = await createWorld({ workers });
  const tunables = {
    ghost: await listTunables('ghost'),
    cloth: await listTunables('cloth'),
    rope: await listTunables('rope'),
  };
  const checkForLeaks = watchForLeaks(world);
  watchWork(world);
  for (let seed = firstSeed; seed < firstSeed + episodes; seed++) {
    const episode = () => {
      const context = { world, random: new Random(seed), tunables };
      const subjects = new Set<Subject>();
      if (seed % CONTACT_SCENE_EVERY === 0) {
        runContactScene(context, TICKS_PER_EPISODE);
      } else {
        runRandomInput(context, subjects);
        checkRecovery(context, subjects);
      }
      world.reset();
      checkForLeaks();
    };
    try {
      // Only a vm timeout can stop a loop that never ends.
      runInNewContext('episode()', { episode }, { timeout: EPISODE.hangMilliseconds });
    } catch (cause) {
      const again = `npm run soak -- --seed ${seed} --ticks ${TICKS_PER_EPISODE} --workers ${workers}`;
      throw new Error(`${(cause as Error).message} To repeat it: ${again}`, { cause });
    }
    yield world.memory.buffer.byteLength;
  }
}
