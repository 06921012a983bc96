/** The bridge: two ropes, and planks that are each tied to them at four corners. */
import type { RigidBody } from '@dimforge/rapier3d-deterministic-compat';
import type { Rope, SharedRopeSettings, Vector, World } from '../../sim/index.js';
import { addPost, type RigidContext } from './rigid-context.js';

export const PLANK = { count: 26, size: [0.18, 0.045, 1.15], mass: 8 } as const;
/** The ropes' ends are at x = ±reach, y = height and z = ±side, in metres. */
export const SPAN = { reach: 3.0, height: 1.9, side: 0.5 };
export const TOWER = { size: [1, 1.86, 1.4], x: SPAN.reach + 0.5 } as const;
export const BOLLARD = {
  radius: 0.07,
  length: 0.24,
  tops: [-1, 1].flatMap((x) =>
    [-1, 1].map((z): Vector => [x * (SPAN.reach + 0.06), SPAN.height + 0.12, z * SPAN.side]),
  ),
};

const SPACING = 0.075; // m
/** Each plank lies over two segments, with one between it and the next. */
const SEGMENTS = 3 * PLANK.count + 3;
const LENGTH = SEGMENTS * SPACING;
/** In newtons. It is less than a rope's tension, so a plank cannot splice a rope that has parted. */
const TIE_FORCE = 1150;

function addTowers({ api, world }: RigidContext): void {
  const [width, height, depth] = TOWER.size;
  for (const x of [-TOWER.x, TOWER.x]) {
    world.createCollider(
      api.ColliderDesc.cuboid(width / 2, height / 2, depth / 2).setTranslation(x, height / 2, 0),
    );
  }
}

function addPlank(
  { api, world, coupling }: RigidContext,
  ropes: readonly [Rope, Rope],
  firstPoint: number,
): RigidBody {
  const [x0, y0] = ropes[0].pointAt(firstPoint);
  const [x1, y1] = ropes[0].pointAt(firstPoint + 2);
  const chord = Math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0));
  // The half angle comes from a square root, which every JavaScript engine rounds alike.
  const w = Math.sqrt((1 + (x1 - x0) / chord) / 2);
  const body = world.createRigidBody(
    api.RigidBodyDesc.dynamic()
      .setTranslation((x0 + x1) / 2, (y0 + y1) / 2, 0)
      .setRotation({ x: 0, y: 0, z: (y1 - y0) / chord / (2 * w), w })
      .setLinearDamping(0.6)
      .setAngularDamping(1.5),
  );
  const [width, height, depth] = PLANK.size;
  const shape = api.ColliderDesc.cuboid(width / 2, height / 2, depth / 2);
  world.createCollider(shape.setFriction(0.7).setMass(PLANK.mass), body);
  for (const rope of ropes) {
    for (const point of [firstPoint, firstPoint + 2]) {
      coupling.attach(
        rope.addPin({ at: point / SEGMENTS, mode: 'force', breakForce: TIE_FORCE }),
        body,
      );
    }
  }
  return body;
}

export function buildBridge(world: World, rigid: RigidContext, settings: SharedRopeSettings) {
  addTowers(rigid);
  const bollards = BOLLARD.tops.map((top) => addPost(rigid, top, BOLLARD.length, BOLLARD.radius));
  const addSide = (z: number) =>
    world.addRope({
      controlPoints: [
        { position: [-LENGTH / 2, SPAN.height, z] },
        { position: [LENGTH / 2, SPAN.height, z] },
      ],
      spacing: SPACING,
      pins: [0, 1].map((at) => ({ at, position: [(2 * at - 1) * SPAN.reach, SPAN.height, z] })),
      settings,
      ignore: bollards,
      taper: 0.07,
      mass: 1,
    });
  const ropes = [addSide(-SPAN.side), addSide(SPAN.side)] as const;
  const planks = Array.from({ length: PLANK.count }, (_, plank) =>
    addPlank(rigid, ropes, 2 + 3 * plank),
  );
  return { ropes, planks };
}
