/** Carries an object on a particle of a cloth or a ghost. */
import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import type { Mesh } from '../sim/body.js';
import { checkNumber, indexBelow, quote } from '../sim/check.js';
import { Cloth } from '../sim/cloth.js';
import { Ghost } from '../sim/ghost.js';

export interface Particle {
  body: Cloth | Ghost;
  index: number;
}

const [normal, along, across] = [new Vector3(), new Vector3(), new Vector3()];
const [basis, turn, parentTurn] = [new Matrix4(), new Quaternion(), new Quaternion()];

/** The furthest vertex that shares a triangle with one, which is the steadiest to turn by. */
function findNeighbour({ indices, positions }: Mesh, vertex: number): number {
  const here = new Vector3().fromArray(positions, 3 * vertex);
  const gapTo = (other: number) => along.fromArray(positions, 3 * other).distanceTo(here);
  let furthest = vertex;
  for (let at = indices.indexOf(vertex); at >= 0; at = indices.indexOf(vertex, at + 1)) {
    const other = indices[at % 3 === 2 ? at - 2 : at + 1] ?? vertex;
    if (gapTo(other) > gapTo(furthest)) furthest = other;
  }
  return furthest;
}

/** How the surface is turned at a vertex. The next call overwrites it. */
function turnAt({ positions, normals }: Mesh, vertex: number, neighbour: number): Quaternion {
  normal.fromArray(normals, 3 * vertex).normalize();
  along.fromArray(positions, 3 * neighbour).sub(across.fromArray(positions, 3 * vertex));
  across.crossVectors(normal, along).normalize();
  if (across.lengthSq() === 0) return turn.identity();
  return turn.setFromRotationMatrix(
    basis.makeBasis(along.crossVectors(across, normal), across, normal),
  );
}

/** Puts an object so that its own `offset` is at its `position`, which is given in the world. */
export function placeInWorld(object: Object3D, offset: Vector3): void {
  object.parent?.updateWorldMatrix(true, false);
  object.parent?.worldToLocal(object.position);
  object.position.sub(along.copy(offset).multiply(object.scale).applyQuaternion(object.quaternion));
}

/** The object keeps the rotation that it has now, until the surface turns. Returns what ends it. */
export function carry(
  { body: given, index }: Particle,
  object: Object3D,
  offset: Vector3,
): () => void {
  if (!(given instanceof Cloth || given instanceof Ghost) || !given.unwrap().alive) {
    throw new TypeError(`target.body must be a live cloth or ghost, not ${quote(given)}.`);
  }
  const body = given.unwrap();
  checkNumber('target.index', index, indexBelow(body.pointCount));
  let [neighbour, revision] = [index, -1];
  const own = object.getWorldQuaternion(new Quaternion());
  const place = () => {
    const { mesh, meshRevision } = body;
    // A tear may have taken the neighbour away.
    if (meshRevision !== revision) {
      if (revision >= 0) object.getWorldQuaternion(own);
      [neighbour, revision] = [findNeighbour(mesh, index), meshRevision];
      own.premultiply(turnAt(mesh, index, neighbour).invert());
    }
    const inWorld = turnAt(mesh, index, neighbour).multiply(own);
    if (object.parent) inWorld.premultiply(object.parent.getWorldQuaternion(parentTurn).invert());
    object.quaternion.copy(inWorld);
    object.position.fromArray(mesh.positions, 3 * index).add(along.fromArray(mesh.origin));
    placeInWorld(object, offset);
  };
  place();
  const end = body.engine.listeners.add({ afterFrame: () => (body.alive ? place() : end()) });
  return end;
}
