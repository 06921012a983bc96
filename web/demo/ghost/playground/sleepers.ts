/** The yard's six cloths: their sizes, their fabrics and what holds them. */
import type { FabricOptions, Sheet, Vector, World } from '../../../sim/index.js';
import type { Bunting } from './bunting.js';
import { SWITCH_CORNERS } from './fan.js';
import { BUNTING, CHAIRS, LINE, MAST, TABLE } from './layout.js';
import { Clinging, Draped, Pegged } from './mounts.js';
import { type Mount, Sleeper, type SleeperName } from './sleeper.js';

/** The directions of a sheet's own x, y and z. One that hangs faces the camera's side. */
const AXES = {
  alongX: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0],
  alongZ: [0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0],
  level: [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0],
};

interface Plan {
  name: SleeperName;
  size: number; // m
  /** Particles along a side, at medium quality. */
  grid: number;
  axes: keyof typeof AXES;
  /** The middle of a level cloth, or of the top edge of one that hangs. */
  at: Vector;
  trigger?: Vector[];
  fabric: FabricOptions;
  mount(sheet: Sheet): Mount;
}

const plans = (world: World, bunting: Bunting): Plan[] => [
  {
    ...{ name: 'sheet', size: 1.75, grid: 23, axes: 'alongZ', at: [LINE.x, LINE.height, -0.45] },
    fabric: { friction: 2 },
    mount: (sheet) => new Pegged(sheet, 4),
  },
  {
    ...{ name: 'towel', size: 1.2, grid: 17, axes: 'alongZ', at: [LINE.x, LINE.height, 1.65] },
    trigger: SWITCH_CORNERS,
    fabric: {},
    mount: (sheet) => new Pegged(sheet, 3.6),
  },
  {
    ...{ name: 'blanket', size: 2, grid: 25, axes: 'level' },
    at: [CHAIRS.x, CHAIRS.back + 0.02, CHAIRS.z],
    fabric: { friction: 1 },
    mount: (sheet) => new Draped(sheet, 0.6),
  },
  {
    ...{ name: 'tablecloth', size: 1.6, grid: 21, axes: 'level' },
    at: [TABLE.x, TABLE.height + 0.02, TABLE.z],
    fabric: { friction: 0.3 },
    mount: (sheet) => new Clinging(world, sheet, 0.7),
  },
  {
    ...{ name: 'kerchief', size: 1.1, grid: 17, axes: 'alongX', at: [3.5, MAST.height, MAST.z] },
    fabric: { friction: 2 },
    mount: (sheet) => new Pegged(sheet, 1.35),
  },
  {
    ...{ name: 'flag', size: 1.3, grid: 19, axes: 'alongZ' },
    at: [BUNTING.x, BUNTING.height - 0.62, (BUNTING.from + BUNTING.to) / 2],
    fabric: { friction: 2, windScale: 0.4 },
    trigger: [BUNTING.from + 0.4, BUNTING.to - 0.4].map((z) => [BUNTING.x, 2, z]),
    mount: (sheet) => bunting.hang(sheet),
  },
];

/** Loose in shear, so that it hangs in folds. */
const COTTON: FabricOptions = { compliance: { shear: 3 }, damping: 0.8 };
/** The cloths settle for so many ticks, damped at this rate in 1/s. */
const SETTLING = { ticks: 45, damping: 6 };

function addSheet(world: World, { size, grid, axes, at, fabric }: Plan, detail: number): Sheet {
  // An odd count puts a particle in the middle, on the crown.
  const columns = 2 * Math.round((detail * (grid - 1)) / 2) + 1;
  const sheet = world.addSheet({
    ...{ columns, rows: columns, width: size, height: size, ...COTTON, ...fabric },
    position: [-size / 2, axes === 'level' ? size / 2 : 0, 0],
    damping: SETTLING.damping,
  });
  sheet.pose([...AXES[axes], ...at, 1]);
  sheet.teleport();
  return sheet;
}

/** Puts the cloths in their places, and runs the ticks in which they settle. `detail` scales their grids. */
export function addSleepers(world: World, bunting: Bunting, detail: number): Sleeper[] {
  const made = plans(world, bunting).map((plan) => ({
    plan,
    cloth: addSheet(world, plan, detail),
  }));
  world.step();
  const sleepers = made.map(({ plan: { name, size, trigger = [], mount }, cloth }) => {
    return new Sleeper({ name, size, trigger, cloth, mount: mount(cloth) });
  });
  world.step(SETTLING.ticks);
  for (const { cloth, mount } of sleepers) {
    cloth.tune(COTTON);
    mount.arm();
  }
  return sleepers;
}
