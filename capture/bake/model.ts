/** What `bake` makes of a route, before it is glTF. */
import type { Quaternion, Vector3 } from 'three';

/** For each vertex, xyz of its position and then xyz of its normal. */
export type Shape = Float32Array;
export const FLOATS_PER_VERTEX = 6;

/** As `fromArray`, which is several times slower because all kinds of array pass through it. */
export const read = (shape: Shape, at: number, vector: Vector3) =>
  vector.set(shape[at] as number, shape[at + 1] as number, shape[at + 2] as number);

export function write(shape: Shape, at: number, { x, y, z }: Vector3): void {
  shape[at] = x;
  shape[at + 1] = y;
  shape[at + 2] = z;
}

export interface Frames {
  length: number;
  at(frame: number): Shape;
}

export interface Pose {
  position: Vector3;
  rotation: Quaternion;
}

/** The frames in which something exists. */
export interface Span {
  first: number;
  count: number;
}

/** A frame's shape is `base`, plus each target times its weight in that frame. */
export interface Morph {
  base: Shape;
  targets: readonly Shape[];
  /** Frame by frame, a weight for each target. */
  weights: Float32Array;
}

/** A mesh of one colour, whose triangles stay the same in every frame. */
export interface Part extends Morph {
  name: string;
  /** As #rrggbb. */
  colour: string;
  indices: Uint32Array;
  uvs?: Float32Array;
  span: Span;
}

/** Parts that move together. The first names them, and there is a pose for each frame of its span. */
export interface Model {
  poses: readonly Pose[];
  parts: readonly [Part, ...Part[]];
}
