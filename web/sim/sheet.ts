import { Body } from './body.js';
import {
  COORDINATE,
  checkChoice,
  checkNumber,
  checkVector,
  isList,
  quote,
  type Vector,
} from './check.js';
import { allocated, type Engine } from './engine.js';
import type { Pointer } from './exports.js';
import { type ClothMetrics, readClothMetrics } from './metrics.js';
import { fillDraft, readTunables } from './tunables.js';

/** What a cloth is made of and how it is solved. Defaults and ranges are in docs/api.md. */
export interface FabricOptions {
  /** Per tick. */
  substeps?: number;
  /** Link passes per substep. */
  iterations?: number;
  /** How far each kind of link gives, in m/N. Zero is rigid. */
  compliance?: { stretch?: number; shear?: number; bend?: number };
  /** The rate at which motion fades, in 1/s. */
  damping?: number;
  /** Air resistance along the surface normal. Wind acts through it. */
  aero?: number;
  /** Pushes the cloth towards its front, in pascals. */
  pressure?: number;
  /** Keeps each particle within reach of its nearest pin. */
  tethers?: boolean;
  /** Keeps the cloth from passing through itself. */
  selfCollision?: boolean;
}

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

function checkPins(pins: unknown, particles: number): number[] {
  if (!isList(pins)) {
    throw new TypeError(`pins must be an array of particle numbers, not ${quote(pins)}.`);
  }
  const limits = { min: 0, max: particles - 1, multipleOf: 1 };
  return Array.from(pins, (pin, index) => checkNumber(`pins[${index}]`, pin, limits));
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
  const pinned = checkPins(pins, option('columns') * option('rows'));
  return engine.borrow(pinned.length * Int32Array.BYTES_PER_ELEMENT, (memory) => {
    new Int32Array(engine.buffer, memory).set(pinned);
    return allocated(exports.sheet_add(x, y, z, Number(flat), memory, pinned.length), 'this sheet');
  });
}

/** A rectangle of cloth. Its particles run row by row. */
export class Sheet extends Body<ClothMetrics> {
  /** @internal */
  constructor(engine: Engine, options: SheetOptions) {
    super(engine, addSheet(engine, options));
  }

  metrics(): ClothMetrics {
    return readClothMetrics(this.exports.sheet_metrics(this.handle), this.engine.buffer);
  }
}
