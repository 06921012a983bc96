/** Gathers what a body looks like in each frame. */
import { isDeepStrictEqual } from 'node:util';
import { Vector3 } from 'three';
import type { Body } from '../../web/sim/body.js';
import { Ghost } from '../../web/sim/ghost.js';
import { Rope } from '../../web/sim/rope.js';
import { EyeTrack } from './eye-track.js';
import { fixTopology, type Layout, segmentStarts } from './fixed-topology.js';
import type { Look } from './looks.js';
import { FLOATS_PER_VERTEX, type Frames, type Shape, type Span } from './model.js';
import { ShapeFile } from './shape-file.js';

/** Places are rounded to so many steps in a unit, because a tear rewrites UVs with new rounding errors. */
const PLACE_STEPS = 1024;

function layoutOf(body: Body<unknown>): Layout {
  const { indices, uvs } = body.mesh;
  // A rope that is rebuilt longer keeps the places that it had.
  const length = body instanceof Rope ? body.pointCount - 1 : 1;
  const places = Int32Array.from(uvs, (value, at) =>
    Math.round(value * PLACE_STEPS * (at % 2 ? length : 1)),
  );
  return { indices: indices.slice(), uvs: uvs.slice(), places };
}

function shapeOf({ mesh: { positions, normals } }: Body<unknown>): Shape {
  const shape = new Float32Array(2 * positions.length);
  for (let at = 0; at < positions.length; at++) {
    const slot = 2 * at - (at % 3);
    shape[slot] = positions[at] as number;
    shape[slot + 3] = normals[at] as number;
  }
  return shape;
}

function gather(shape: Shape, sources: Uint32Array): Shape {
  const gathered = new Float32Array(FLOATS_PER_VERTEX * sources.length);
  for (let vertex = 0; vertex < sources.length; vertex++) {
    const [from, to] = [
      (sources[vertex] as number) * FLOATS_PER_VERTEX,
      vertex * FLOATS_PER_VERTEX,
    ];
    for (let at = 0; at < FLOATS_PER_VERTEX; at++) gathered[to + at] = shape[from + at] as number;
  }
  return gathered;
}

export class Track {
  readonly look: Look;
  readonly span: Span;
  /** The place in the world that each frame's positions are measured from. */
  readonly origins: Vector3[] = [];
  /** Those of each ghost that the body has been, or has been worn by. */
  readonly eyes = new Map<Ghost, EyeTrack>();
  readonly #body: Body<unknown>;
  readonly #tempFolder: string;
  readonly #shapes: ShapeFile;
  readonly #layouts: Layout[] = [];
  #revision = -1;

  constructor(body: Body<unknown>, look: Look, firstFrame: number, tempFolder: string) {
    this.look = look;
    this.span = { first: firstFrame, count: 0 };
    this.#body = body;
    this.#tempFolder = tempFolder;
    this.#shapes = new ShapeFile(tempFolder);
  }

  get kind(): string {
    if (this.#body instanceof Ghost) return 'ghost';
    return this.#body instanceof Rope ? 'rope' : 'cloth';
  }

  /** Adds the moment that the body's mesh shows. */
  addFrame(): void {
    const body = this.#body;
    const last = this.#layouts.at(-1);
    const layout = last && body.meshRevision === this.#revision ? last : layoutOf(body);
    this.#revision = body.meshRevision;
    this.#layouts.push(last && isDeepStrictEqual(layout, last) ? last : layout);
    this.#shapes.push(shapeOf(body));
    this.origins.push(new Vector3().fromArray(body.mesh.origin));
    this.span.count++;
  }

  addFace(ghost: Ghost, frame: number): void {
    const eyes = this.eyes.get(ghost) ?? new EyeTrack(ghost, this.look, frame, this.#tempFolder);
    this.eyes.set(ghost, eyes);
    eyes.addFace(ghost.face);
  }

  /** One list of triangles for all the frames, each frame's shape on it, and where its segments start. */
  fixedMesh(): { indices: Uint32Array; uvs: Float32Array; frames: Frames; starts: number[] } {
    const layouts = this.#layouts;
    const { indices, uvs, sources } = fixTopology([...new Set(layouts)] as [Layout]);
    const at = (frame: number) =>
      gather(this.#shapes.at(frame), sources.get(layouts[frame] as Layout) as Uint32Array);
    return { indices, uvs, frames: { length: layouts.length, at }, starts: segmentStarts(layouts) };
  }
}
