/**
 * Makes every kind of body at random, each with all the actions that it allows. The bodies are
 * small, so that many ticks fit in.
 */
import type { Body } from '../../web/sim/body.js';
import { BREAK_FORCE } from '../../web/sim/check.js';
import { EXPRESSIONS } from '../../web/sim/ghost.js';
import type { Cloth, Ghost, GhostOptions, Vector, World } from '../../web/sim/index.js';
import { ROPE_CURVES } from '../../web/sim/rope-settings.js';
import type { Tunable } from '../../web/sim/tunables.js';
import type { Random } from './random.js';

export interface Subject {
  /** A collider has no body. */
  body?: Body<object>;
  /** The options that a ghost was built with and cannot change. */
  build?: GhostOptions;
  actions: (() => void)[];
  dispose(): void;
}

export interface SoakContext {
  world: World;
  random: Random;
  tunables: Record<'ghost' | 'cloth' | 'rope', Tunable[]>;
}

export const HOME: Vector = [0, 1.5, 0];
const GRABS = 4;

/** A random point that is mostly near, and now and then very far. */
export function randomPoint({ random }: SoakContext, near = HOME): Vector {
  return random.vector(random.pick([0.1, 1, 1, 3, 3, 100, 1e4]), near);
}

/** Mostly one that a few ticks reach, or none. */
export function breakForce({ random }: SoakContext): number {
  return random.pick([0, 0, random.between(0, 3), random.within(BREAK_FORCE)]);
}

function originOf(body: Body<object>): Vector {
  const [x = 0, y = 0, z = 0] = body.mesh.origin;
  return [x, y, z];
}

function blade({ random }: SoakContext, body: Body<object>): [Vector, Vector, Vector] {
  return [
    random.vector(3, originOf(body)),
    random.vector(3, originOf(body)),
    random.vector(3, originOf(body)),
  ];
}

function ghost(context: SoakContext): Subject {
  const { world, random, tunables } = context;
  const live = tunables.ghost.filter(({ isLive }) => isLive);
  const stepping = tunables.ghost.filter(
    ({ name }) => name === 'substeps' || name === 'iterations',
  );
  const grid = random.chance(0.1)
    ? { rings: 27, segments: 60 }
    : { rings: 12 + random.below(6), segments: 16 + 4 * random.below(5) };
  const scale = random.chance(0.2) ? random.within({ min: 0.2, max: 4 }) : 1;
  const build = { ...grid, scale, ...random.options(stepping, 0.1) };
  const body: Ghost = world.addGhost({ ...build, ...random.options(live, 0.15) });
  body.on('collision', () => {});
  const steer = () => body.steer(random.between(-2, 2), random.between(-2, 2));
  const actions = [
    steer,
    steer,
    () => body.hop(),
    () => body.place(randomPoint(context), random.pick([undefined, random.between(-9, 9)])),
    () => body.goTo(random.pick([null, randomPoint(context, originOf(body))])),
    () => body.flyTo(random.pick([null, randomPoint(context, originOf(body))])),
    () => body.lookAt(random.pick([null, randomPoint(context, originOf(body))])),
    () => body.express(random.pick([null, ...EXPRESSIONS])),
    () => body.place([randomPoint(context)[0], body.position[1], randomPoint(context)[2]]),
    () => body.grab(random.below(grid.rings * grid.segments), randomPoint(context, originOf(body))),
    () => body.release(),
    () => body.tune(random.options(live, 0.1)),
  ];
  return { body, build, actions, dispose: () => body.dispose() };
}

function clothSubject(context: SoakContext, body: Cloth, vertices: number): Subject {
  const { random, tunables } = context;
  const held = Array.from({ length: GRABS }, () => random.below(vertices));
  body.on('break', () => {});
  for (const event of ['collision', 'unpin'] as const) body.on(event, () => {});
  const pose = () => {
    const [angle, scale] = [random.between(-3, 3), random.pick([1, 1, 1, 0, 2, -1])];
    const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
    body.pose([
      cos,
      sin,
      0,
      0,
      -sin,
      cos,
      0,
      0,
      0,
      0,
      scale,
      0,
      ...randomPoint(context, [0, 0, 0]),
      1,
    ]);
  };
  const wearer = random.chance(0.3) ? context.world.addGhost({ cloth: body }) : undefined;
  const actions = [
    () => wearer?.flyTo(randomPoint(context, originOf(body))),
    () => wearer?.hop(),
    () => body.grab(random.pick(held), randomPoint(context, originOf(body))),
    () => body.release(random.chance(0.5) ? random.pick(held) : undefined),
    () =>
      body.pin(random.pick(held), random.chance(0.5) ? randomPoint(context) : undefined, {
        breakForce: breakForce(context),
      }),
    () => body.unpin(random.chance(0.8) ? random.pick(held) : random.below(vertices)),
    () => body.cut(...blade(context, body)),
    () => body.tune(random.options(tunables.cloth, 0.1)),
    () => body.tune({ maxDistance: random.pick([0, 0.2, Infinity, Infinity]) }),
    () => body.tune({ backstop: random.pick([0, 0.05, Infinity, Infinity]) }),
    () => body.teleport(),
    pose,
  ];
  return { body, actions, dispose: () => body.dispose() };
}

function sheet(context: SoakContext): Subject {
  const { world, random, tunables } = context;
  const [columns, rows] = [2 + random.below(14), 2 + random.below(14)];
  const side = () =>
    random.chance(0.2) ? random.within({ min: 0.01, max: 100 }) : random.between(0.5, 2);
  const body = world.addSheet({
    ...random.options(tunables.cloth, 0.25),
    ...{ columns, rows, width: side(), height: side(), position: random.vector(1, HOME) },
    orientation: random.pick(['vertical', 'horizontal'] as const),
    pins: Array.from({ length: random.below(5) }, () => random.below(columns * rows)),
  });
  return clothSubject(context, body, columns * rows);
}

/** A soup of triangles on a coarse lattice, so that vertices coincide and faces double or lie flat. */
function mesh(context: SoakContext): Subject {
  const { world, random, tunables } = context;
  const vertices = 4 + random.below(50);
  const positions = Array.from(
    { length: 3 * vertices },
    (_, index) => random.below(5) / 4 + (HOME[index % 3] ?? 0),
  );
  positions.splice(0, 9, 0, 1, 0, 1, 1, 0, 0, 2, 0);
  const body = world.addCloth({
    ...random.options(tunables.cloth, 0.25),
    positions,
    indices: [
      0,
      1,
      2,
      ...Array.from({ length: 3 * random.below(60) }, () => random.below(vertices)),
    ],
    pinWeights: Array.from({ length: vertices }, () =>
      random.pick([0, 0, 0, 0, 0, 1, random.between(0, 1)]),
    ),
  });
  return clothSubject(context, body, vertices);
}

function rope(context: SoakContext): Subject {
  const { world, random, tunables } = context;
  const settings = () => {
    const curves = Object.entries(ROPE_CURVES).filter(() => random.chance(0.2));
    const curve = ([name, limits]: (typeof curves)[number]) => [
      name,
      random.chance(0.7) ? random.within(limits) : [random.within(limits), random.within(limits)],
    ];
    return {
      ...Object.fromEntries(curves.map(curve)),
      bodyCollision: random.chance(0.3),
      windScale: random.pick([0, 1, 1, 10]),
      acceleration: random.chance(0.1) ? random.vector(1000) : null,
    };
  };
  const shape = () => ({
    ...random.options(tunables.rope, 0.3),
    spacing: random.pick([0.1, 0.2, 0.3, 100]),
    prewarm: random.chance(0.1),
    controlPoints: Array.from({ length: 2 + random.below(2) }, () => ({
      position: random.vector(1, HOME),
      handleOut: random.vector(0.5),
    })),
  });
  const pin = () =>
    random.chance(0.3)
      ? ({
          at: random.between(0, 1),
          mode: 'kinematic',
          load: random.within({ min: 0, max: 1e5 }),
        } as const)
      : {
          at: random.pick([0, 1, random.between(0, 1)]),
          position: random.chance(0.3) ? random.vector(2, HOME) : undefined,
          breakForce: breakForce(context),
        };
  const body = world.addRope({
    ...shape(),
    ...settings(),
    pins: Array.from({ length: random.below(3) }, pin),
  });
  body.on('collision', () => {});
  const actions = [
    () =>
      body.grab(body.indexAt(random.below(GRABS) / GRABS), randomPoint(context, originOf(body))),
    () => body.release(),
    () => body.pins.length < 6 && body.addPin(pin()),
    () => random.pick(body.pins)?.dispose(),
    () =>
      random.pick(body.pins.filter(({ mode }) => mode === 'static'))?.moveTo(randomPoint(context)),
    () =>
      random.chance(0.5)
        ? body.cut(...blade(context, body))
        : body.breakAt(random.pick([0, 1, 0.5])),
    () => body.tune(settings()),
    () =>
      body.setLength(
        random.pick([0, random.between(0.5, 3), body.metrics().restLength + 0.05, 1000]),
      ),
    () => (random.chance(0.5) ? body.rebuild(shape()) : body.warm(0.2)),
  ];
  return { body, actions, dispose: () => body.dispose() };
}

function collider(context: SoakContext): Subject {
  const { world, random } = context;
  const size = () =>
    random.chance(0.1) ? random.within({ min: 0.001, max: 1000 }) : random.between(0.05, 0.8);
  const shape = random.pick([
    { shape: 'sphere', radius: size() },
    {
      shape: 'mesh',
      positions: Array.from({ length: 18 }, () => random.between(-1, 1)),
      indices: [0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3, ...(random.chance(0.5) ? [3, 4, 5] : [])],
    },
    { shape: 'capsule', radius: size(), endRadius: size(), length: size(), axis: random.vector(1) },
    { shape: 'box', size: [size(), size(), size()] },
    { shape: 'plane', normal: random.vector(1, [0, 1, 0]) },
  ] as const);
  const solid = world.addCollider({
    ...shape,
    position: random.vector(1.5, HOME),
    friction: random.within({ min: 0, max: 10 }),
  });
  const actions = [
    () => solid.moveTo(random.vector(1.5, HOME)),
    () => solid.moveTo(randomPoint(context), [...random.vector(1), random.between(0.1, 1)]),
  ];
  return { actions, dispose: () => solid.dispose() };
}

export const FACTORIES = { ghost, sheet, mesh, rope, collider };
