/** Rapier's colliders as a rope meets them: the module's `StandIn`s (wasm/rope/solids.h). */
import type { Collider, RigidBody } from '@dimforge/rapier3d-deterministic-compat';
import { allocated, type Engine } from '../sim/engine.js';
import type { Rope } from '../sim/index.js';
import { dot, minus, times, toVector, type Xyz, ZERO } from './algebra.js';
import type { Loads } from './loads.js';

/** Rapier's `ShapeType`, which would take an import of Rapier itself. */
const SHAPE = { ball: 0, cuboid: 1, capsule: 2, roundCuboid: 12 };
const DOUBLES = 30;
const FIELD = { position: 15, impulse: 24, angularImpulse: 27 };
/** What is further than this from a rope, in metres, cannot be reached in a tick. */
const NEAR = 1;
/** A body gives way more off its centre, and may lie on two ropes, so each feels this share of its mass. */
const FELT_MASS = 0.5;

/** A collider at one moment, read once for all the ropes. */
export interface Obstacle {
  id: number;
  collider: Collider;
  body: RigidBody | null;
  position: Xyz;
  /** None for a shape that the module does not have. */
  rounded: { core: Xyz; radius: number } | undefined;
}

export function readObstacle(collider: Collider, id: number): Obstacle {
  const type: number = collider.shapeType();
  let rounded: Obstacle['rounded'];
  if (type === SHAPE.ball) rounded = { core: ZERO, radius: collider.radius() };
  if (type === SHAPE.capsule)
    rounded = { core: { ...ZERO, y: collider.halfHeight() }, radius: collider.radius() };
  if (type === SHAPE.cuboid || type === SHAPE.roundCuboid) {
    rounded = {
      core: collider.halfExtents() ?? ZERO,
      radius: type === SHAPE.cuboid ? 0 : collider.roundRadius(),
    };
  }
  return { id, collider, body: collider.parent(), position: collider.translation(), rounded };
}

interface Shape {
  points: readonly [first: number, last: number];
  isPlane: boolean;
  core: Xyz;
  radius: number;
  rotation: readonly number[];
  position: Xyz;
}

function pack({ id, collider, body }: Obstacle, shape: Shape): number[] {
  const moves = body?.isDynamic() ?? false;
  return [
    id,
    ...shape.points,
    Number(shape.isPlane),
    shape.radius,
    collider.friction(),
    collider.collisionGroups() >>> 16,
    body && moves ? body.invMass() / FELT_MASS : 0,
    ...toVector(shape.core),
    ...shape.rotation,
    ...toVector(shape.position),
    ...toVector(body?.velocityAtPoint(shape.position) ?? ZERO),
    ...toVector(body?.angvel() ?? ZERO),
    ...[0, 0, 0, 0, 0, 0],
  ];
}

/** Any other shape is a tangent plane for each point near it. */
function tangentPlanes(rope: Rope, { collider }: Obstacle): Shape[] {
  const planes: Shape[] = [];
  const points = rope.particles();
  // No point is nearer to the shape than the last one asked about, less its distance from that one.
  let asked = { point: ZERO, distance: 0 };
  for (let index = 0; index < rope.pointCount; index++) {
    const [pointX = 0, pointY = 0, pointZ = 0] = points.subarray(3 * index);
    const point = { x: pointX, y: pointY, z: pointZ };
    const step = minus(point, asked.point);
    if (asked.distance - Math.sqrt(dot(step, step)) > NEAR) continue;
    const found = collider.projectPoint(point, false);
    if (!found) continue;
    const away = times(minus(point, found.point), found.isInside ? -1 : 1);
    const distance = Math.sqrt(dot(away, away));
    asked = { point, distance: found.isInside ? 0 : distance };
    if (distance === 0 || asked.distance > NEAR) continue;
    // The shortest turn from +y to the normal.
    const { x, y, z } = times(away, 1 / distance);
    const size = Math.sqrt(2 * (1 + y));
    const rotation = size > 1e-6 ? [z / size, 0, -x / size, size / 2] : [1, 0, 0, 0];
    planes.push({
      points: [index, index],
      isPlane: true,
      core: ZERO,
      radius: 0,
      rotation,
      position: found.point,
    });
  }
  return planes;
}

function shapesNear(rope: Rope, extent: Float64Array, obstacle: Obstacle): Shape[] {
  const { rounded, position, collider } = obstacle;
  if (!rounded) return tangentPlanes(rope, obstacle);
  const reach = Math.sqrt(dot(rounded.core, rounded.core)) + rounded.radius + NEAR;
  const isFar = toVector(position).some((centre, axis) => {
    return centre + reach < (extent[axis] ?? 0) || centre - reach > (extent[3 + axis] ?? 0);
  });
  if (isFar) return [];
  const { x, y, z, w } = collider.rotation();
  return [
    {
      points: [0, rope.pointCount - 1],
      isPlane: false,
      ...rounded,
      rotation: [x, y, z, w],
      position,
    },
  ];
}

/** Hands a rope the obstacles near it for one tick. Returns what collects its pushes afterwards. */
export function offerStandIns(
  engine: Engine,
  rope: Rope,
  obstacles: readonly Obstacle[],
): (loads: Loads, seconds: number) => void {
  const extent = new Float64Array(
    engine.buffer,
    engine.exports.rope_extent(rope.address),
    6,
  ).slice();
  const met = obstacles
    .filter(({ collider, body }) => !rope.ignored.has(collider) && !rope.ignored.has(body))
    .flatMap((obstacle) =>
      shapesNear(rope, extent, obstacle).map((shape) => ({ obstacle, shape })),
    );
  const address = allocated(
    engine.exports.rope_stand_ins(rope.address, met.length),
    'rigid bodies',
  );
  const view = () => new Float64Array(engine.buffer, address, DOUBLES * met.length);
  view().set(met.flatMap(({ obstacle, shape }) => pack(obstacle, shape)));

  return (loads, seconds) => {
    const results = view();
    for (const [index, { obstacle }] of met.entries()) {
      const read = (field: number): Xyz => {
        const [x = 0, y = 0, z = 0] = results.subarray(DOUBLES * index + field);
        return { x, y, z };
      };
      const force = times(read(FIELD.impulse), 1 / seconds);
      if (!obstacle.body?.isDynamic() || dot(force, force) === 0) continue;
      loads.add(
        obstacle.body,
        force,
        read(FIELD.position),
        times(read(FIELD.angularImpulse), 1 / seconds),
      );
    }
  };
}
