import type { Cloth, Ghost, Vector } from '../../../sim/index.js';

export type SleeperName = 'sheet' | 'towel' | 'blanket' | 'tablecloth' | 'kerchief' | 'flag';

export interface Peg {
  /** Where it is now. The flag's pegs ride on the bunting. */
  readonly at: Vector;
  readonly holds: boolean;
}

/** A square cloth that wakes as a ghost once it is free. Its UVs run from 0 to 1. */
export class Sleeper {
  ghost: Ghost | undefined;

  constructor(
    readonly name: SleeperName,
    readonly cloth: Cloth,
    /** The length of its side, in metres. */
    readonly size: number,
    readonly pegs: readonly Peg[],
  ) {}
}
