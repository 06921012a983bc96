/** A ghost's eyes as small meshes that lie just outside its cloth. */
import { type Vector2, Vector3 } from 'three';
import type { Face, Ghost } from '../../web/sim/index.js';
import { fitBasis } from './basis.js';
import { EYE_HALF_SIZE, EYE_PLACE, eyeGrid, glintGrid } from './eye-shape.js';
import { FaceMap } from './face-map.js';
import type { Look } from './looks.js';
import { FLOATS_PER_VERTEX, type Part, type Shape, type Span } from './model.js';
import { ShapeFile } from './shape-file.js';

const SIDES = [1, -1];
const UP = new Vector3(0, 1, 0);

interface Patch {
  name: string;
  colour: string;
  columns: number;
  rows: number;
  /** Metres outside the cloth, for a ghost of scale 1. */
  lift: number;
}

const EYES: Patch = { name: 'eyes', colour: '#1b1b22', columns: 21, rows: 7, lift: 0.002 };
const GLINTS: Patch = { name: 'glints', colour: '#ffffff', columns: 9, rows: 2, lift: 0.0035 };
const PATCHES = [EYES, GLINTS];
/** A worn cloth's triangles are large, and the ridges between them would show through. */
const WORN_LIFT = 2;
/** The error must be well under the lift. The eyes are matt, so their normals matter little. */
const ACCURACY = { tolerance: 0.0001, metresPerRadian: 0.0005 };

/** A grid for each eye. The second is the mirror of the first, so it is wound the other way. */
function indicesOf({ columns, rows }: Patch): Uint32Array {
  const indices = SIDES.flatMap((side, eye) =>
    Array.from({ length: (columns - 1) * rows }, (_, cell) => {
      const [a, b] = [eye * columns * rows + cell, eye * columns * rows + cell + rows];
      const quad = [a, a + 1, b, b, a + 1, b + 1];
      if (cell % rows === rows - 1) return [];
      return side > 0 ? quad : quad.reverse();
    }).flat(),
  );
  return Uint32Array.from(indices);
}

/** Returns what gives the direction from the head's centre of a point of the eye on a `side`. */
function projection(face: Face, side: number, { size = 1, spacing = 1 }: Look['eyes'] = {}) {
  const fromCrown = Math.PI / 2 - EYE_PLACE.y - face.lookUp;
  const centre = new Vector3().setFromSphericalCoords(1, fromCrown, EYE_PLACE.x * spacing);
  const inward = centre.clone().cross(UP).normalize();
  const upward = inward.clone().cross(centre);
  return ({ x, y }: Vector2) => {
    const point = inward.clone().multiplyScalar(x * EYE_HALF_SIZE.x * face.width * size);
    point.addScaledVector(upward, y * EYE_HALF_SIZE.y * face.height * size);
    point.addScaledVector(centre, Math.sqrt(Math.max(0, 1 - point.lengthSq())));
    return point.setX(side * point.x).applyAxisAngle(UP, face.angle + face.lookAcross);
  };
}

export class EyeTrack {
  readonly #span: Span;
  readonly #map: FaceMap;
  readonly #style: Look['eyes'];
  readonly #liftScale: number;
  readonly #faces: Face[] = [];
  /** The eyes' vertices, and then the glints'. They share a basis, so their errors go together. */
  readonly #shapes: ShapeFile;

  constructor(ghost: Ghost, { eyes }: Look, firstFrame: number, tempFolder: string) {
    this.#span = { first: firstFrame, count: 0 };
    this.#map = new FaceMap(ghost);
    this.#style = eyes;
    this.#liftScale = ghost.cloth ? WORN_LIFT : ghost.scale;
    this.#shapes = new ShapeFile(tempFolder);
  }

  addFace(face: Face): void {
    this.#span.count = this.#faces.push(face);
  }

  /** Takes each frame of the cloth as the file will play it, so that its error cannot hide the eyes. */
  layOn(cloth: Shape, frame: number): void {
    const face = this.#faces[frame - this.#span.first];
    if (!face) return;
    const eye = eyeGrid(face, EYES.columns, EYES.rows);
    const shape: number[] = [];
    let last = { position: new Vector3(), normal: UP };
    for (const patch of PATCHES) {
      const lift = patch.lift * this.#liftScale;
      for (const side of SIDES) {
        const directionOf = projection(face, side, this.#style);
        for (const point of patch === EYES ? eye : glintGrid(face, side, patch.columns)) {
          last = this.#map.pointOn(cloth, directionOf(point)) ?? last;
          shape.push(...last.position.clone().addScaledVector(last.normal, lift), ...last.normal);
        }
      }
    }
    this.#shapes.push(Float32Array.from(shape));
  }

  /** Call it once they have been laid on every frame. */
  async parts(nameOf: (patch: string) => string): Promise<Part[]> {
    const { base, targets, weights } = await fitBasis(this.#shapes, ACCURACY);
    let end = 0;
    return PATCHES.map((patch) => {
      const start = end;
      end += SIDES.length * patch.columns * patch.rows * FLOATS_PER_VERTEX;
      return {
        name: nameOf(patch.name),
        colour: patch.colour,
        indices: indicesOf(patch),
        span: this.#span,
        base: base.subarray(start, end),
        targets: targets.map((target) => target.subarray(start, end)),
        weights,
      };
    });
  }
}
