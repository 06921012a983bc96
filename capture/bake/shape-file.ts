import { mkdtempSync, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Shape } from './model.js';

/** A list of shapes that is kept on disk, because a long route has more than memory holds. */
export class ShapeFile {
  readonly #file: number;
  /** The byte at which each shape starts, and then the file's length. */
  readonly #offsets = [0];

  constructor(tempFolder: string) {
    this.#file = openSync(join(mkdtempSync(join(tempFolder, 'shapes-')), 'floats'), 'a+');
  }

  get length(): number {
    return this.#offsets.length - 1;
  }

  push(shape: Shape): void {
    writeFileSync(this.#file, shape);
    this.#offsets.push((this.#offsets.at(-1) as number) + shape.byteLength);
  }

  at(index: number): Shape {
    const [start, end] = this.#offsets.slice(index, index + 2) as [number, number];
    const shape = new Float32Array((end - start) / Float32Array.BYTES_PER_ELEMENT);
    readSync(this.#file, shape, 0, shape.byteLength, start);
    return shape;
  }
}
