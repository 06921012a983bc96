/** What contact costs, and how that grows with the size of a mesh. */
import RAPIER from 'rapier-oldest';
import { TorusKnotGeometry } from 'three';
import { RapierCoupling } from '../../../web/rapier/index.js';
import { createWorld, type World } from '../../../web/sim/index.js';
import { trianglesIn } from '../../crossings.js';
import { baseline } from '../engines/baseline.js';
import { level } from '../engines/ours.js';
import { COMMON } from '../sheet.js';
import { type Table, timeInterleaved } from '../timing.js';

const TICKS = 180;

/** A knot of about so many triangles. */
function statue(triangles: number) {
  const round = Math.round(Math.sqrt(triangles / 20));
  const knot = new TorusKnotGeometry(0.25, 0.08, Math.round(triangles / 2 / round), round);
  return {
    shape: 'mesh',
    ...trianglesIn(knot.rotateX(Math.PI / 2).translate(0, 0.8, 0)),
    friction: 1,
  } as const;
}

const onStatue = (triangles: number) => (world: World) => {
  world.addCollider(statue(triangles));
  world.addSheet(level(48, 1.4, 1.1));
};

function couple(world: World): RAPIER.World {
  const rapier = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  new RapierCoupling(world, rapier);
  return rapier;
}

const SCENES: Record<string, (world: World) => void> = {
  'Ghost in a curtain of 40²'(world) {
    const pins = Array.from({ length: 40 }, (_, column) => column);
    world.addSheet({
      columns: 40,
      rows: 40,
      width: 1.8,
      height: 2.1,
      position: [-0.9, 2.4, 0.7],
      pins,
    });
    world.addGhost().steer(0, 0.25);
  },
  'Pile of three cloths of 32², on a ball'(world) {
    world.addCollider({ shape: 'sphere', radius: 0.3, position: [0, 0.6, 0], friction: 1 });
    for (const y of [1, 1.2, 1.4]) world.addSheet(level(32, 1.1, y));
  },
  'Cloth of 48² on a box'(world) {
    world.addCollider({ shape: 'box', position: [0, 0.5, 0] });
    world.addSheet(level(48, 1.6, 1.1));
  },
  'Cloth of 48² on 2,000 triangles': onStatue(2000),
  'Cloth of 48² on 200,000 triangles': onStatue(200_000),
  'Rope dragged over a height field of 128², in Rapier 0.12'(world) {
    const hill = (_: unknown, i: number) => 3 + Math.sin(0.3 * (i % 129)) + Math.cos(i / 645);
    const heights = Float32Array.from({ length: 129 * 129 }, hill);
    const scale = { x: 20, y: 0.15, z: 20 };
    couple(world).createCollider(RAPIER.ColliderDesc.heightfield(128, 128, heights, scale));
    const controlPoints = [{ position: [-3, 1, -2] }, { position: [3, 1, 2] }] as const;
    const { pins } = world.addRope({ controlPoints, pins: [{ at: 1 }] });
    world.on('tick', () => pins[0]?.moveTo([3 + world.ticks / 60, 1, 2]));
  },
  'Cloth of 32² that catches a ball of 1 kg'(world) {
    const rapier = couple(world);
    const ball = rapier.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(0, 2, 0));
    rapier.createCollider(RAPIER.ColliderDesc.ball(0.15).setMass(1), ball);
    world.addSheet(level(32, 1.5, 1, { pins: [0, 31, 992, 1023] }));
  },
};

export async function contact(): Promise<Table> {
  await RAPIER.init();
  const worlds = await Promise.all(
    Object.values(SCENES).map(async (populate) => {
      const world = await createWorld();
      populate(world);
      return world;
    }),
  );
  const simulations = [await baseline.sheet(64, COMMON), ...worlds];
  const [unit, ...timings] = timeInterleaved(simulations, TICKS);
  const row = (work: string, ms = 0, p99?: number) => ({
    work,
    ms,
    B: ms / (unit?.median ?? 0),
    p99InB: p99 ? p99 / (unit?.median ?? 0) : null,
  });
  const rows = Object.keys(SCENES).map((work, index) =>
    row(work, timings[index]?.median, timings[index]?.p99),
  );
  for (const triangles of [20_000, 200_000]) {
    const [world, mesh] = [await createWorld(), statue(triangles)];
    const start = performance.now();
    world.addCollider(mesh);
    rows.push(
      row(
        `Building a collider of ${triangles.toLocaleString('en')} triangles`,
        performance.now() - start,
      ),
    );
  }
  return { title: 'Contact, for three seconds.', rows };
}
