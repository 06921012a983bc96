/** A fixed pool of cubes that fall on the bridge and the hammock. Each drop reuses the oldest cube. */
import type { RigidBody } from '@dimforge/rapier3d-deterministic-compat';
import type { World } from '../../sim/index.js';
import { SPAN } from './bridge.js';
import { HAMMOCK } from './hammock.js';
import type { RigidContext } from './rigid-context.js';

export const CUBE = { count: 9, side: 0.32 };
const DROP = { everyTicks: 45, height: 1.7 };
const BRIDGE = { x: 0, y: SPAN.height, z: 0, spread: [4.2, 0.5] } as const;
const CANVAS = { x: HAMMOCK.x, y: HAMMOCK.height, z: HAMMOCK.z, spread: [0.9, 0.15] } as const;
/** Cubes fall on each of these in turn. */
const TARGETS = [BRIDGE, CANVAS, BRIDGE] as const;

export class Cubes {
  readonly bodies: RigidBody[];
  readonly #random: () => number;
  #ticks = 0;

  constructor({ api, world }: RigidContext, { engine, seed }: World) {
    let draws = 0;
    this.#random = () => engine.exports.cgRandom(seed, draws++) - 0.5;
    this.bodies = Array.from({ length: CUBE.count }, () => {
      const body = world.createRigidBody(
        api.RigidBodyDesc.dynamic().setEnabled(false).setCcdEnabled(true),
      );
      const half = CUBE.side / 2;
      world.createCollider(api.ColliderDesc.cuboid(half, half, half).setFriction(0.7), body);
      return body;
    });
  }

  setMass(kilograms: number): void {
    for (const body of this.bodies) body.collider(0).setMass(kilograms);
  }

  tick(raining: boolean): void {
    if (!raining || this.#ticks++ % DROP.everyTicks !== 0) return;
    const drop = Math.floor(this.#ticks / DROP.everyTicks);
    const body = this.bodies[drop % CUBE.count] as RigidBody;
    const { x, y, z, spread } = TARGETS[drop % TARGETS.length] ?? BRIDGE;
    const random = this.#random;
    body.setEnabled(true);
    body.setTranslation(
      { x: x + spread[0] * random(), y: y + DROP.height, z: z + spread[1] * random() },
      true,
    );
    body.setLinvel({ x: 0, y: 0, z: 0 }, true);
    body.setAngvel({ x: 5 * random(), y: 5 * random(), z: 5 * random() }, true);
  }
}
