import initAmmo from 'ammojs-typed/wasm';
import { readBytes } from '../../../web/sim/read-bytes.js';
import { type Engine, linksOf, startingPoints } from '../sheet.js';

// ammo.js's declarations leave out half of the soft body's members.
// biome-ignore lint/suspicious/noExplicitAny: see above
type Untyped = any;

/** Loads a fresh instance for each sheet, because ammo.js's heap is fixed and small. */
async function load(): Promise<Untyped> {
  const wasmBinary = await readBytes(
    new URL('../../../node_modules/ammojs-typed/ammo/ammo.wasm.wasm', import.meta.url),
  );
  return (initAmmo as Untyped).call({}, { wasmBinary });
}

export const ammo: Engine = {
  name: 'ammo.js',
  hasTethers: false,
  async sheet(n, { substeps }) {
    const Ammo = await load();
    const configuration = new Ammo.btSoftBodyRigidBodyCollisionConfiguration();
    const world = new Ammo.btSoftRigidDynamicsWorld(
      new Ammo.btCollisionDispatcher(configuration),
      new Ammo.btDbvtBroadphase(),
      new Ammo.btSequentialImpulseConstraintSolver(),
      configuration,
      new Ammo.btDefaultSoftBodySolver(),
    );
    world.getWorldInfo().set_m_gravity(new Ammo.btVector3(0, -9.81, 0));
    const point = new Ammo.btVector3(0, 0, 0);
    const body = new Ammo.btSoftBody(world.getWorldInfo(), 0, point, []);
    const points = startingPoints(n);
    for (let particle = 0; particle < n * n; particle++) {
      point.setValue(...points.subarray(3 * particle, 3 * particle + 3));
      body.appendNode(point, particle < n ? 0 : 1);
    }
    const links = linksOf(n);
    const material = body.get_m_materials().at(0);
    for (const [a, b] of links) body.appendLink(a, b, material, false);
    // Bullet rebuilds its tree of bounds in every step, so all its passes go in one step, as it
    // intends.
    body.get_m_cfg().set_piterations(substeps);
    body.get_m_cfg().set_collisions(0);
    body.setActivationState(4); // the body never sleeps
    world.addSoftBody(body, 1, -1);
    const nodes = body.get_m_nodes();
    return {
      links: links.length,
      step: () => world.stepSimulation(1 / 60, 0),
      particles: () =>
        Array.from({ length: n * n }).flatMap((_, particle) => {
          const position = nodes.at(particle).get_m_x();
          return [position.x(), position.y(), position.z()];
        }),
    };
  },
};
