/** A ghost's eyes as small meshes that lie just outside its cloth. */
import { MathUtils, type Vector2, Vector3 } from 'three';
import type { Ghost } from '../../web/sim/index.js';
import { EYE_HALF_SIZE, EYE_PLACE, eyeGrid, glintGrid } from './eye-shape.js';
import type { Shape } from './part.js';

const EQUATOR_V = 2 / 3;
const SIDES = [1, -1];
const UP = new Vector3(0, 1, 0);

export interface EyePatch {
  name: string;
  colour: string;
  columns: number;
  rows: number;
  /** Metres outside the cloth, for a ghost of scale 1. */
  lift: number;
}

export const EYES: EyePatch = {
  name: 'eyes',
  colour: '#1b1b22',
  columns: 21,
  rows: 7,
  lift: 0.002,
};
export const GLINTS: EyePatch = {
  name: 'glints',
  colour: '#ffffff',
  columns: 9,
  rows: 2,
  lift: 0.0035,
};

/** A grid for each eye. The second is the mirror of the first, so it is wound the other way. */
export function patchIndices({ columns, rows }: EyePatch): Uint32Array {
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

/** The place on the cloth of a point of an eye, as a fraction of a turn and as v. */
function uvOf(ghost: Ghost, face: Ghost['face'], side: number, { x, y }: Vector2) {
  const latitude = EYE_PLACE.y + face.lookUp;
  const centre = new Vector3().setFromSphericalCoords(1, Math.PI / 2 - latitude, EYE_PLACE.x);
  const inward = centre.clone().cross(UP).normalize();
  const upward = inward.clone().cross(centre);
  const point = inward.multiplyScalar(x * EYE_HALF_SIZE.x * face.width);
  point.addScaledVector(upward, y * EYE_HALF_SIZE.y * face.height);
  point.addScaledVector(centre, Math.sqrt(Math.max(0, 1 - point.lengthSq())));
  const longitude = side * Math.atan2(point.x, point.z) + face.angle + face.lookAcross;
  const v = EQUATOR_V + ((1 - EQUATOR_V) * Math.asin(point.y)) / (Math.PI / 2);
  return { column: (longitude / (2 * Math.PI) + 0.5) * ghost.segments, v };
}

/** Interpolates a list of the ghost's vectors between its rings and segments. */
function sampleAt(ghost: Ghost, vectors: Float32Array, column: number, v: number): Vector3 {
  const { segments, rings, mesh } = ghost;
  const vOf = (ring: number) => mesh.uvs[2 * ring * segments + 1] ?? 0;
  let ring = 0;
  while (ring < rings - 2 && vOf(ring + 1) > v) ring++;
  const left = Math.floor(column);
  const at = (row: number, step: number) =>
    new Vector3().fromArray(
      vectors,
      3 * (row * segments + MathUtils.euclideanModulo(left + step, segments)),
    );
  const along = (row: number) => at(row, 0).lerp(at(row, 1), column - left);
  return along(ring).lerp(along(ring + 1), MathUtils.inverseLerp(vOf(ring), vOf(ring + 1), v));
}

/** The patch at the moment that the ghost's mesh shows, from that mesh's origin. */
export function patchShape(ghost: Ghost, patch: EyePatch): Shape {
  const { face, mesh, scale } = ghost;
  const eye = patch === EYES ? eyeGrid(face, patch.columns, patch.rows) : undefined;
  const [positions, normals]: [number[], number[]] = [[], []];
  for (const side of SIDES) {
    for (const point of eye ?? glintGrid(face, side, patch.columns)) {
      const { column, v } = uvOf(ghost, face, side, point);
      const normal = sampleAt(ghost, mesh.normals, column, v).normalize();
      const place = sampleAt(ghost, mesh.positions, column, v);
      positions.push(...place.addScaledVector(normal, patch.lift * scale));
      normals.push(...normal);
    }
  }
  return { positions: Float32Array.from(positions), normals: Float32Array.from(normals) };
}
