/**
 * A random scene of solids, on which cloths and a rope fall while a ghost goes to and fro. When all
 * has settled, nothing may be left stretched into a strand, or passing through a solid
 * or through cloth that it meets.
 */
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  IcosahedronGeometry,
  Quaternion,
  TorusGeometry,
  Vector3,
} from 'three';
import type { ColliderOptions, Vector } from '../../web/sim/index.js';
import {
  crossings,
  segmentsBetween,
  surfaceOf,
  type Triangles,
  trianglesIn,
} from '../crossings.js';
import { checkUncrossed, checkValid } from './checks.js';
import type { Random } from './random.js';
import type { SoakContext } from './subjects.js';

/** Anything that has gained this fraction of its length is a strand. */
const MAX_STRETCH = 0.5;

/** A solid at the origin, and triangles that lie on or just within its surface. */
function randomShape(random: Random): [ColliderOptions, BufferGeometry] {
  const size = () => random.between(0.1, 0.7);
  const asMesh = (geometry: BufferGeometry): [ColliderOptions, BufferGeometry] => [
    { shape: 'mesh', ...trianglesIn(geometry) },
    geometry,
  ];
  const [sides, radius, thin] = [[size(), size(), size()] as const, size() / 2, size() ** 3 / 2];
  const shapes: (() => [ColliderOptions, BufferGeometry])[] = [
    () => [{ shape: 'box', size: sides }, new BoxGeometry(...sides)],
    () => [{ shape: 'sphere', radius }, new IcosahedronGeometry(radius, 3)],
    () => [
      { shape: 'capsule', radius: thin + 0.001, endRadius: 2 * thin + 0.001, length: 1 },
      new CapsuleGeometry(thin, 1),
    ],
    () => asMesh(new BoxGeometry(...sides)),
    () => asMesh(new ConeGeometry(radius, sides[0], 6)),
    () => asMesh(new TorusGeometry(0.3, radius / 3, 6, 12)),
  ];
  return random.pick(shapes)();
}

export function runContactScene({ world, random }: SoakContext, ticks: number): void {
  const solids = Array.from({ length: 1 + random.below(3) }, () => {
    const [options, geometry] = randomShape(random);
    const position = random.vector(0.5, [0, 0.6, 0]);
    const turn = new Quaternion().setFromAxisAngle(
      new Vector3(...random.vector(1)).normalize(),
      random.between(0, 3),
    );
    const collider = world.addCollider({ ...options, position, friction: random.between(0, 1) });
    collider.moveTo(position, turn.toArray());
    collider.teleport();
    const triangles: Triangles = trianglesIn(
      geometry
        .clone()
        .applyQuaternion(turn)
        .translate(...position),
    );
    return { collider, triangles };
  });
  const meets = () => ({ bodyCollision: random.chance(0.7) });
  const sheets = Array.from({ length: 1 + random.below(2) }, (_, layer) => {
    const [columns, rows] = [8 + random.below(12), 8 + random.below(12)];
    const position: Vector = [
      random.between(-0.9, -0.2),
      2 + layer / 4,
      random.between(-0.9, -0.2),
    ];
    const pins = random.pick([[], [], [0], [0, columns - 1]]);
    const collision = { selfCollision: random.chance(0.5), ...meets() };
    const sheet = world.addSheet({
      columns,
      rows,
      position,
      pins,
      orientation: 'horizontal',
      damping: 1,
      ...collision,
    });
    return { body: sheet, ...collision };
  });
  const cloths = sheets.map(({ body }) => body);
  const controlPoints = [-1, 1].map((x) => ({ position: random.vector(0.3, [x, 2.9, 0]) }));
  const rope = world.addRope({ controlPoints, prewarm: false, ...meets() });
  const ghostOptions = { rings: 15, segments: 32, solid: random.chance(0.3), ...meets() };
  const ghost = world.addGhost(ghostOptions);
  ghost.place([-3, ghost.position[1], random.between(-0.5, 0.5)]);

  for (let tick = 0; tick < ticks; tick += 10) {
    const [x, , z] = ghost.metrics().position;
    const pace = random.between(0.3, 1) / Math.hypot(x, z, 0.01);
    // It keeps turning back to the middle, then leaves, and then rests.
    if (tick < 0.4 * ticks && Math.hypot(x, z) > 1.5) ghost.steer(-x * pace, -z * pace);
    if (tick >= 0.4 * ticks) ghost.steer(x * pace, z * pace);
    if (tick >= 0.6 * ticks) ghost.steer(0, 0);
    if (tick < 0.4 * ticks && random.chance(0.05)) ghost.hop();
    world.step(10);
  }
  for (const body of [...cloths, rope, ghost]) {
    checkValid(body);
    const { name } = body.constructor;
    const { stretchMax } = body.metrics();
    if (stretchMax > MAX_STRETCH)
      throw new Error(`A ${name} is left stretched by ${stretchMax.toFixed(2)}.`);
    // A rope's tube is drawn on a curve, so its own line stands for it.
    const ends = Array.from({ length: rope.pointCount - 1 }, (_, point): [number, number] => [
      point,
      point + 1,
    ]);
    const drawn = body === rope ? segmentsBetween(rope.particles(), ends) : surfaceOf(body);
    if (solids.some(({ triangles }) => crossings(drawn, triangles) > 0)) {
      throw new Error(`A ${name} is left passing through a solid.`);
    }
  }
  checkUncrossed([...sheets, { body: ghost, selfCollision: true, ...ghostOptions }]);
  for (const each of [...cloths, rope, ghost, ...solids.map(({ collider }) => collider)])
    each.dispose();
}
