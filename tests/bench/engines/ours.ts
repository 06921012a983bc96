import { PlaneGeometry } from 'three';
import {
  type Cloth,
  createWorld,
  type FabricOptions,
  type SheetOptions,
  type World,
} from '../../../web/sim/index.js';
import { trianglesIn } from '../../crossings.js';
import { Random } from '../../soak/random.js';
import { type Engine, type Settings, type SheetSimulation, startingPoints } from '../sheet.js';

export function plainFabric(settings: Settings): FabricOptions {
  return {
    ...{ inextensible: false, selfCollision: false, bodyCollision: false, ...settings },
    ...{ compliance: { stretch: 0, shear: 0, bend: 0 }, damping: 0, aero: 0 },
  };
}

export const firstRow = (n: number) => Array.from({ length: n }, (_, column) => column);

export function addCommonSheet(world: World, n: number, fabric: SheetOptions): Cloth {
  return world.addSheet({
    columns: n,
    rows: n,
    orientation: 'horizontal',
    position: [0, 0, 0],
    pins: firstRow(n),
    ...fabric,
  });
}

/** A level sheet at a height of `y`. It is a little off the origin, so that it lands unevenly. */
export function level(n: number, side: number, y: number, fabric: SheetOptions = {}): SheetOptions {
  const position = [0.01 - side / 2, y, -0.01 - side / 2] as const;
  return {
    columns: n,
    rows: n,
    width: side,
    height: side,
    orientation: 'horizontal',
    position,
    ...fabric,
  };
}

function simulation(world: World, cloth: Cloth): SheetSimulation {
  return {
    links: cloth.metrics().links,
    particles: () => cloth.particles(),
    step: () => world.step(),
    dispose: () => world.dispose(),
  };
}

export const ours: Engine = {
  name: 'Cloth Ghost',
  hasTethers: true,
  async sheet(n, settings) {
    const world = await createWorld({ floor: null });
    return simulation(world, addCommonSheet(world, n, plainFabric(settings)));
  },
};

/** The same sheet as a three.js geometry. `addCloth` finds the grid in it. */
export const oursAsMesh: Engine = {
  name: 'PlaneGeometry',
  hasTethers: true,
  async sheet(n, settings) {
    const world = await createWorld({ floor: null });
    const plane = new PlaneGeometry(1, 1, n - 1, n - 1)
      .rotateX(-Math.PI / 2)
      .translate(0.5, 0, 0.5);
    const options = { ...trianglesIn(plane), pins: firstRow(n), ...plainFabric(settings) };
    return simulation(world, world.addCloth(options));
  },
};

/** Its points are off the grid, and its cells are split either way at random, so it has no grid. */
export const oursIrregular: Engine = {
  name: 'Irregular mesh',
  hasTethers: true,
  async sheet(n, settings) {
    const world = await createWorld({ floor: null });
    const random = new Random(1);
    const positions = startingPoints(n).map((value, index) =>
      index % 3 === 1 ? value : value + random.between(-0.25, 0.25) / (n - 1),
    );
    const indices = firstRow(n * (n - 1))
      .filter((corner) => corner % n < n - 1)
      .flatMap((a) => {
        const [b, c, d] = [a + n, a + n + 1, a + 1];
        return random.chance(0.5) ? [a, b, c, a, c, d] : [a, b, d, d, b, c];
      });
    const cloth = world.addCloth({
      positions,
      indices,
      pins: firstRow(n),
      ...plainFabric(settings),
    });
    return { ...simulation(world, cloth), meanStretch: () => cloth.metrics().stretchMean };
  },
};

/** Every option is at its default, whatever the settings ask. */
export const oursByDefault: Engine = {
  name: 'Default fabric',
  hasTethers: true,
  async sheet(n) {
    const world = await createWorld({ floor: null });
    return simulation(world, addCommonSheet(world, n, {}));
  },
};
