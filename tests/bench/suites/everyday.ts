/** Ordinary scenes with default options: what they cost and what flaws they have, beside Jolt. */
import { tickAt } from '../../../web/replay/route.js';
import { measureCost } from '../cost.js';
import { JOLT_FABRICS, type JoltFabric } from '../engines/jolt-cloth.js';
import { joltDrape, joltOutfits } from '../engines/jolt-scenes.js';
import { measureFlaws } from '../flaws.js';
import { crowd } from '../scenes/crowd.js';
import { sheetOnCone, shirtOnMannequin, swingingCotton, tablecloth } from '../scenes/drapes.js';
import { CURTAIN_TIME, gathering, ghostOnRoute, playgroundAt } from '../scenes/ghosts.js';
import type { Scene } from '../scenes/scene.js';
import { walker } from '../scenes/walker.js';
import type { Table } from '../timing.js';

type Make<Made = Scene> = () => Promise<Made>;

const alone = (make: Make) => ({ 'Cloth Ghost': make });

function besideJolt<Ours extends Scene>(
  make: Make<Ours>,
  copy: (ours: Ours, fabric: JoltFabric) => Promise<Scene>,
  fabric: JoltFabric,
) {
  return { ...alone(make), Jolt: async () => copy(await make(), fabric) };
}

const WORKS: [work: string, seconds: number, engines: Record<string, Make>][] = [
  ['Skirt on a walking figure', 5, besideJolt(walker, joltOutfits, JOLT_FABRICS.skirt)],
  ['Tablecloth on 60,000 triangles', 3, besideJolt(tablecloth, joltDrape, JOLT_FABRICS.tablecloth)],
  ["T-shirt on a figure's mesh", 3, besideJolt(shirtOnMannequin, joltDrape, JOLT_FABRICS.shirt)],
  ['Sheet of 32² on a cone', 3, besideJolt(sheetOnCone, joltDrape, JOLT_FABRICS.cone)],
  ['Ten ghosts that gather', 4, alone(gathering)],
  ['Swinging cotton of 64²', 3, besideJolt(swingingCotton, joltDrape, JOLT_FABRICS.swing)],
  ['Default ghost on its route', 9, alone(ghostOnRoute)],
  ['Playground, at the curtain', 3, alone(() => playgroundAt(CURTAIN_TIME))],
  ['Twenty runners with capes', 4, besideJolt(() => crowd(20), joltOutfits, JOLT_FABRICS.cape)],
];

export async function everyday(): Promise<Table> {
  const rows: Table['rows'] = [];
  for (const [work, seconds, engines] of WORKS) {
    for (const [engine, make] of Object.entries(engines)) {
      // Counting has a run of its own, which keeps its garbage out of the times and warms the code.
      const flaws = measureFlaws(await make(), tickAt(seconds));
      rows.push({ work, engine, ...(await measureCost(await make(), tickAt(seconds))), ...flaws });
    }
  }
  return {
    title: 'Everyday scenes, with default options: the mean tick, crossings and stretch.',
    rows,
  };
}
