/** Checks on the cloth that a ghost wears, and on the ghost's options that such a cloth replaces. */
import { checkBody } from './body.js';
import { quote } from './check.js';
import { Cloth, type FabricOptions } from './cloth.js';
import type { Engine } from './engine.js';

/** These mean the same for a cloth, and are passed on to it. */
const SHARED = ['selfCollision', 'bodyCollision', 'layers', 'windScale', 'substeps', 'iterations'];
const FOR_OWN_SKIRT = [
  'rings',
  'segments',
  'pressure',
  'shapeMemory',
  'shearCompliance',
  'bendCompliance',
  'creases',
  'hemRadius',
];

export function checkWornCloth(cloth: unknown, engine: Engine): Cloth {
  if (cloth instanceof Cloth) return checkBody('cloth', cloth, engine) as Cloth;
  const hint = Object(cloth).body instanceof Cloth ? " Give this mesh's body." : '';
  throw new TypeError(`cloth must be from addSheet or addCloth, not ${quote(cloth)}.${hint}`);
}

/** Those of a ghost's options that are for the cloth that it wears, if there are any. */
export function fabricIn(options: object): FabricOptions | undefined {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  for (const [name] of given) {
    if (name === 'position') {
      throw new TypeError('A ghost with a cloth starts where that is, so it takes no position.');
    }
    if (FOR_OWN_SKIRT.includes(name)) {
      throw new TypeError(`${name} is for a ghost's own skirt. Give the cloth its fabric instead.`);
    }
  }
  const fabric = given.filter(([name]) => SHARED.includes(name));
  return fabric.length > 0 ? Object.fromEntries(fabric) : undefined;
}
