import { COORDINATE, checkChoice, checkVector, type Vector } from './check.js';
import { Cloth, checkPins, type FabricOptions } from './cloth.js';
import { allocated, type Engine } from './engine.js';
import type { Pointer } from './exports.js';
import { fillDraft, readTunables } from './tunables.js';

export interface SheetOptions extends FabricOptions {
  /** Particles along +x. */
  columns?: number;
  /** Particles along −y, or along +z if it is horizontal. */
  rows?: number;
  /** In metres. */
  width?: number;
  height?: number;
  /** Of particle 0. */
  position?: Vector;
  orientation?: 'vertical' | 'horizontal';
  /** The numbers of the particles that stay where they start. */
  pins?: ArrayLike<number>;
}

function addSheet(engine: Engine, options: SheetOptions): Pointer {
  const { exports } = engine;
  const placing = ['position', 'orientation', 'pins'];
  const tunables = readTunables(engine, exports.sheet_draft());
  const option = fillDraft(engine, tunables, "a sheet's options", options, placing);
  // By default it hangs half a metre clear of a floor at 0.
  const {
    position = [0, option('height') + 0.5, 0],
    orientation = 'vertical',
    pins = [],
  } = options;
  const [x, y, z] = checkVector('position', position, COORDINATE);
  const flat = checkChoice('orientation', orientation, ['vertical', 'horizontal']) === 'horizontal';
  const pinned = Int32Array.from(checkPins(pins, option('columns') * option('rows')));
  return engine.lend([pinned], (memory) =>
    allocated(exports.sheet_add(x, y, z, Number(flat), memory, pinned.length), 'this sheet'),
  );
}

/** A rectangle of cloth. Its particles run row by row. */
export class Sheet extends Cloth {
  /** @internal */
  constructor(engine: Engine, options: SheetOptions) {
    super(engine, addSheet(engine, options), 1);
  }

  /**
   * @internal Writes xyz and a strain for both ends of each stretch and shear link, as the mesh
   * shows them, and returns how many ends it wrote.
   */
  writeLinkLines(ends: Pointer, room: number): number {
    return this.exports.sheet_link_lines(this.handle, ends, room);
  }
}
