import type { FabricOptions } from '../../../web/sim/index.js';
import { addCommonSheet, plainFabric } from '../engines/ours.js';
import { COMMON } from '../sheet.js';
import { type Table, timeInterleaved } from '../timing.js';
import { inWorld } from './bodies.js';

const SIZE = 64;
/** A pass's time is what a tick gains when that pass is turned on, or run twice. */
const ADDED: Record<string, FabricOptions> = {
  Links: { iterations: 2 },
  'Yarns, in place of stretch links': { inextensible: true },
  'Hinges, in place of bend links': { bendingLength: 0.02 },
  Air: { aero: 1 },
  Tethers: { tethers: true },
  'Watching for tears': { tearStrain: 100 },
  'Self-collision': { selfCollision: true },
};

export async function passes(): Promise<Table> {
  const sheet = (fabric: FabricOptions) =>
    inWorld((world) => addCommonSheet(world, SIZE, { ...plainFabric(COMMON), ...fabric }));
  const still = await sheet({});
  const draped = await sheet({});
  draped.addCollider({ shape: 'sphere', radius: 0.25, position: [0.5, -0.6, 0.1] });
  const variants = await Promise.all(Object.values(ADDED).map(sheet));
  const timings = timeInterleaved(
    [await sheet({}), { step: () => still.step(0) }, draped, ...variants],
    480,
  );
  const [plain = 0, surface = 0, withSphere = 0, ...added] = timings.map(({ median }) => median);
  const [links = 0, ...optional] = added.map((ms) => ms - plain);
  const times: [string, number][] = [
    ['Links', links],
    ['Surface', surface],
    ['Integration, and the rest', plain - links - surface],
    ...optional.map((ms, index): [string, number] => [`+ ${Object.keys(ADDED)[index + 1]}`, ms]),
    ['+ A sphere', withSphere - plain],
  ];
  const rows = times.map(([pass, ms]) => ({ pass, ms, shareOfPlainTick: ms / plain }));
  return { title: 'Time for each pass, in a tick of the common sheet at 64².', rows };
}
