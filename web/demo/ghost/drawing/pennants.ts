import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  MathUtils,
  Mesh,
  type MeshLambertMaterial,
  Vector3,
} from 'three';
import type { Rope } from '../../../sim/index.js';
import type { Ambience } from './ambience.js';
import { printOf } from './print.js';
import { createSheetMaterial } from './sheet-material.js';

const DYES = [0xe8917f, 0xf5d07c, 0xa9cba6, 0xf6f1e6, 0x90b5de];
/** A pennant's width, its length and the gap to the next, in metres. */
const [WIDTH, LENGTH, GAP] = [0.24, 0.34, 0.06];
/** Each is a strip of so many rows, so that it can curl. */
const ROWS = 5;
/** A pennant curls by about `angle`. The curl travels down it by `gain` for each metre that the rope sways. */
const FLUTTER = { angle: 0.22, gain: 30 }; // rad
const FLOOR_CLEARANCE = 0.012; // m

/** The bunting's little flags, which are only drawn. They hang from a rope, and lie down with it. */
export class Pennants extends Mesh<BufferGeometry, MeshLambertMaterial> {
  readonly #rope: Rope;
  /** Where each begins and ends, as a fractional number of a point on the rope. */
  readonly #spans: [number, number][] = [];
  readonly #positions: BufferAttribute;
  #frame = -1;

  /** The rope is left bare between the two points that `bare` numbers. */
  constructor(rope: Rope, bare: readonly [number, number], ambience: Ambience) {
    super(
      new BufferGeometry(),
      createSheetMaterial(printOf('plain', 1, 0xffffff), [1, 1], ambience),
    );
    this.material.vertexColors = true;
    this.#rope = rope;
    const spacing = this.#pointAt(0).distanceTo(this.#pointAt(1));
    for (const [from, to] of [
      [0, bare[0]],
      [bare[1], rope.pointCount - 1],
    ] as const) {
      const count = Math.floor(((to - from) * spacing - GAP) / (WIDTH + GAP));
      for (let each = 0; each < count; each++) {
        const middle = (from + to) / 2 + ((each - (count - 1) / 2) * (WIDTH + GAP)) / spacing;
        this.#spans.push([middle - WIDTH / 2 / spacing, middle + WIDTH / 2 / spacing]);
      }
    }
    const colours = this.#spans.flatMap((_, pennant) =>
      Array.from({ length: 2 * ROWS }, () => new Color(DYES[pennant % DYES.length]).toArray()),
    );
    const corners = colours.flatMap((_, vertex) =>
      vertex % 2 || vertex % (2 * ROWS) === 0 ? [] : [0, -1, -2, 0, 1, -1].map((to) => vertex + to),
    );
    // Each is cut from the middle of a square metre, clear of its hem.
    const uvs = colours.flatMap((_, vertex) => {
      const part = ((vertex >> 1) % ROWS) / (ROWS - 1);
      return [0.5 + ((vertex % 2) - 0.5) * WIDTH * (1 - part), 0.5 - LENGTH * part];
    });
    this.#positions = new BufferAttribute(new Float32Array(3 * colours.length), 3);
    this.geometry.setAttribute('position', this.#positions.setUsage(DynamicDrawUsage));
    this.geometry.setAttribute('color', new BufferAttribute(new Float32Array(colours.flat()), 3));
    this.geometry.setAttribute('uv', new BufferAttribute(new Float32Array(uvs), 2));
    this.geometry.setIndex(corners);
  }

  update(): void {
    if (this.#frame === this.#rope.frame) return;
    this.#frame = this.#rope.frame;
    const [drop, point] = [new Vector3(), new Vector3()];
    for (const [pennant, span] of this.#spans.entries()) {
      const [left, right] = [this.#pointAt(span[0]), this.#pointAt(span[1])];
      const along = right.clone().sub(left).normalize();
      // On a rope that hangs straight down, it keeps facing x and droops along the rope.
      const steepness = Math.abs(along.y) ** 3;
      const sideways = new Vector3(along.z + steepness, 0, -along.x).normalize();
      const down = sideways.clone().cross(along);
      down.setY(down.y - steepness).normalize();
      const top = Math.min(left.y, right.y);
      // Near the floor it must swing out to the side, to keep its length.
      const lying = Math.acos(MathUtils.clamp((top - FLOOR_CLEARANCE) / LENGTH, 0, 1));
      drop.set(0, 0, 0);
      for (let row = 0; row < ROWS; row++) {
        const part = row / (ROWS - 1);
        for (const side of [0, 1]) {
          point.lerpVectors(left, right, MathUtils.lerp(side, 0.5, part)).add(drop);
          point.y = Math.max(point.y, FLOOR_CLEARANCE);
          point.toArray(this.#positions.array, 3 * (2 * (ROWS * pennant + row) + side));
        }
        const wave = 0.8 + Math.sin(FLUTTER.gain * (left.x + left.y) + 1.9 * pennant - 2.2 * part);
        const angle = lying + Math.cos(lying) * FLUTTER.angle * wave * (0.4 + part);
        drop.addScaledVector(down, (LENGTH / (ROWS - 1)) * Math.cos(angle));
        drop.addScaledVector(sideways, (LENGTH / (ROWS - 1)) * Math.sin(angle));
      }
    }
    this.#positions.needsUpdate = true;
    this.geometry.computeVertexNormals();
    this.geometry.computeBoundingSphere();
  }

  #pointAt(place: number): Vector3 {
    const index = Math.min(Math.floor(place), this.#rope.pointCount - 2);
    const [from, to] = [this.#rope.pointAt(index), this.#rope.pointAt(index + 1)];
    return new Vector3(...from).lerp(new Vector3(...to), place - index);
  }
}
