import type { Blade, Cloth, Rope, World } from '../../sim/index.js';
import type { CutAction } from './actions.js';

/** Returns what plays a scene's `cut` and `knife` actions on its bodies. */
export function cuttingIn(
  world: World,
  bodies: readonly (Cloth | Rope)[],
): (action: CutAction) => void {
  const blades = new Map<number, Blade>();
  const putAway = (number: number) => {
    blades.get(number)?.dispose();
    blades.delete(number);
  };
  return ({ release, cut, knife }) => {
    if (release === true) for (const number of blades.keys()) putAway(number);
    if (cut) for (const body of bodies) body.cut(...cut);
    if (!knife) return;
    const [number, handle, tip] = knife;
    if (!handle || !tip) putAway(number);
    else if (blades.has(number)) blades.get(number)?.moveTo(handle, tip);
    else blades.set(number, world.addBlade({ handle, tip }));
  };
}
