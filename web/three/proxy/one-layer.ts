/**
 * Chooses the faces that are simulated. The back and the rim of a thick mesh are left out, and so are
 * pieces that lie on the cloth, such as a pocket, a button or a lining.
 */
import type { Vector3 } from 'three';
import { FaceSearch } from './face-search.js';
import {
  type Backing,
  findBackings,
  findClosed,
  findOpposites,
  findWaysToMiddle,
  thicknessOf,
} from './thickness.js';
import {
  append,
  areaOf,
  type Corners,
  type Edge,
  edgesOf,
  type Face,
  facesOf,
  isPinned,
  type Vertex,
  verticesOf,
} from './welded-mesh.js';

export interface Layer {
  faces: Face[];
  /** From each vertex to where its particle would be, if that is elsewhere. */
  waysToMiddle: ReadonlyMap<Vertex, Vector3>;
  /** For a vertex on the back of a thick mesh, one in front of it. The nearest may be on another fold. */
  opposites: ReadonlyMap<Vertex, Vertex>;
}

interface ThickPiece {
  /** In metres. */
  thickness: number;
  /** Whether a part of it is in the layer already. */
  isKept: boolean;
}

/**
 * How far a piece may stand off the cloth and still lie on it, over the side of a square with the
 * cloth's area. One that is pinned, or that is about as large, may be a layer of its own.
 */
const [SMALL_PIECE_REACH, LINING_REACH] = [0.05, 0.0125];
/** A thick piece's rim is within so many thicknesses of its front. */
const RIM_REACH = 2;
/** A piece with this share of its area on the cloth is carried as a whole. */
const MIN_COVERED = 0.8;
/** One side of a thick mesh ends at a sharper fold than this. */
const FOLD_COSINE = 0.3;

/** The connected sets of faces, with the largest first. A face's backing is never in its set. */
function findPatches(
  faces: readonly Face[],
  edges: readonly Edge[],
  backings: ReadonlyMap<Face, Backing>,
): Face[][] {
  const neighbours = new Map<Face, Face[]>();
  for (const edge of edges) {
    for (const [index, face] of edge.faces.entries()) {
      const other = edge.faces[index - 1];
      if (!other || backings.has(face) !== backings.has(other)) continue;
      if (backings.has(face) && face.normal.dot(other.normal) < FOLD_COSINE) continue;
      append(neighbours, face, other);
      append(neighbours, other, face);
    }
  }
  const patchOf = new Map<Face, Face[]>();
  const patches: { patch: Face[]; area: number }[] = [];
  for (const seed of faces) {
    if (patchOf.has(seed)) continue;
    const patch = [seed];
    patchOf.set(seed, patch);
    for (const face of patch) {
      for (const next of neighbours.get(face) ?? []) {
        const behind = backings.get(next)?.face;
        if (patchOf.has(next) || (behind && patchOf.get(behind) === patch)) continue;
        patchOf.set(next, patch);
        patch.push(next);
      }
    }
    patches.push({ patch, area: areaOf(patch) });
  }
  return patches.sort((a, b) => b.area - a.area).map(({ patch }) => patch);
}

const hasPins = (faces: readonly Face[]) => faces.some(({ corners }) => corners.some(isPinned));

/**
 * Gives nothing for a mesh that is one layer already. The pins of what is left out pass to the cloth
 * under them. A mesh that `isInflated` is never taken to be thick.
 */
export function findOneLayer(faces: readonly Face[], isInflated: boolean): Layer | undefined {
  const edges = edgesOf(faces);
  const backings = new Map<Face, Backing>();
  const pieces = findPatches(faces, edges, backings);
  const thickPieceOf = new Map<Face | undefined, ThickPiece>();
  for (const piece of isInflated ? [] : findClosed(pieces, edges)) {
    const own = findBackings(piece);
    for (const [face, backing] of own) backings.set(face, backing);
    const thick = { thickness: thicknessOf(own), isKept: false };
    for (const face of own.size > 0 ? piece : []) thickPieceOf.set(face, thick);
  }
  const [largest = [], ...others] =
    backings.size > 0 ? findPatches(faces, edges, backings) : pieces;
  if (others.length === 0) return undefined;

  const search = new FaceSearch(faces);
  const area = areaOf(largest);
  const kept = new Set<Face>();
  const isKept = (face: Face) => kept.has(face);
  const keep = (patch: readonly Face[]) => {
    for (const face of patch) kept.add(face);
    const piece = thickPieceOf.get(patch[0]);
    if (piece) piece.isKept = true;
  };
  keep(largest);
  const joinedTo = new Map<Vertex, Vertex>();
  let isHeld = hasPins(largest);
  for (const patch of others) {
    const piece = thickPieceOf.get(patch[0]);
    const mayBeLayer = hasPins(patch) || areaOf(patch) > area / 2;
    const reach = piece?.isKept
      ? RIM_REACH * piece.thickness
      : (mayBeLayer ? LINING_REACH : SMALL_PIECE_REACH) * Math.sqrt(area) +
        (thickPieceOf.get(largest[0])?.thickness ?? 0);
    const under = new Map<Vertex, Vertex>();
    for (const vertex of verticesOf(patch)) {
      const corner = search.nearestCorner(vertex.point, reach, isKept);
      if (corner) under.set(vertex, corner);
    }
    // Thin cloth that shares a vertex with the rest is held by that, and is no loose piece.
    if (!piece && [...under].some(([vertex, corner]) => vertex === corner)) under.clear();
    const isCovered = (face: Face) => {
      const behind = backings.get(face)?.face;
      return (behind && isKept(behind)) || face.corners.every((corner) => under.has(corner));
    };
    const sticksOut = patch.filter((face) => !isCovered(face));
    const isCarried = areaOf(sticksOut) <= (1 - MIN_COVERED) * areaOf(patch);
    // A piece such as an apron's tie is sewn on where it overlaps, unless each hangs by its own pins.
    const overlaps = sticksOut.length < patch.length;
    const isSewnOn = piece?.isKept || (overlaps && !(isHeld && hasPins(patch)));
    for (const [vertex, corner] of isCarried || isSewnOn ? under : []) {
      corner.pin = Math.max(corner.pin, vertex.pin);
      if (!isCarried && vertex !== corner) joinedTo.set(vertex, corner);
    }
    if (!isCarried) keep(isSewnOn ? sticksOut : patch);
    isHeld ||= hasPins(patch);
  }
  if (kept.size === faces.length) return undefined;

  const join = (vertex: Vertex) => joinedTo.get(vertex) ?? vertex;
  const layer = faces.filter(isKept);
  const opposites = findOpposites(backings, isKept);
  for (const [back, front] of opposites) back.pin = Math.max(back.pin, front.pin);
  return {
    faces: facesOf(layer.map(({ corners: [a, b, c] }): Corners => [join(a), join(b), join(c)])),
    waysToMiddle: findWaysToMiddle(layer, backings),
    opposites,
  };
}
