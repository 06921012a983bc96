/** All that is drawn of a scene's cloth at one moment, so that two moments can be blended for a loop. */
import { MathUtils, Matrix4, Vector3 } from 'three';
import { Body } from '../../../sim/body.js';
import { Ghost } from '../../../sim/ghost.js';
import type { Face, World } from '../../../sim/index.js';
import { cottonOf } from '../../../three/cotton.js';
import { GhostMesh } from '../../../three/ghost-mesh.js';
import type { View } from './view.js';

/** Cloth that is further than this from its other self would be seen to slide there, in metres. */
const MAX_CLOTH_GAP = 0.5;
/** Solids are not blended, so they must all but coincide. */
const MAX_SOLID_GAP = 0.02;

interface DrawnBody {
  origin: Vector3;
  /** Where a ghost points, in radians. It is 0 for other bodies. */
  yaw: number;
  /** Both are from the origin and with the yaw undone, so that a blend turns a ghost and does not flatten it. */
  positions: Float32Array;
  normals: Float32Array;
  indices: Uint32Array;
  ghost?: { face: Face; foldOcclusion: Float32Array };
}

const bodiesOf = ({ engine }: World) =>
  [...engine.bodies.values()].filter((body): body is Body<unknown> => body instanceof Body);

function transform(vectors: Float32Array, matrix: Matrix4): Float32Array {
  const vector = new Vector3();
  for (let first = 0; first < vectors.length; first += 3)
    vector.fromArray(vectors, first).applyMatrix4(matrix).toArray(vectors, first);
  return vectors;
}

function mix(from: Float32Array, to: Float32Array, weight: number): Float32Array {
  return from.map((value, index) => MathUtils.lerp(value, to[index] ?? value, weight));
}

function readBody(body: Body<unknown>): DrawnBody {
  const isGhost = body instanceof Ghost;
  const [x, , z] = isGhost ? body.look.forward : [0, 0, 1];
  const yaw = Math.atan2(x, z);
  const undo = new Matrix4().makeRotationY(-yaw);
  const { positions, normals, indices, origin } = body.smoothMesh;
  return {
    origin: new Vector3().fromArray(origin),
    yaw,
    positions: transform(positions.slice(), undo),
    normals: transform(normals.slice(), undo),
    indices: indices.slice(),
    ghost: isGhost ? { face: body.face, foldOcclusion: body.foldOcclusion.slice() } : undefined,
  };
}

function centreOf({ origin, positions, ghost }: DrawnBody): Vector3 {
  const [sum, point] = [new Vector3(), new Vector3()];
  for (let first = 0; !ghost && first < positions.length; first += 3)
    sum.add(point.fromArray(positions, first));
  return sum.divideScalar(positions.length / 3).add(origin);
}

function haveSameTriangles(a: DrawnBody, b: DrawnBody): boolean {
  return (
    a.indices.length === b.indices.length &&
    a.indices.every((vertex, corner) => vertex === b.indices[corner])
  );
}

export class DrawnMoment {
  readonly #bodies: DrawnBody[];
  readonly #viewpoint: number[];
  readonly #solids: Vector3[];

  /** The world must be showing the moment `blend` of the way through its last tick. */
  constructor(world: World, view: View<unknown>, blend: number) {
    this.#bodies = bodiesOf(world).map(readBody);
    this.#viewpoint = view.viewpoint(blend);
    this.#solids = view.movingSolids?.() ?? [];
  }

  /** Says why this cannot be blended with another moment, if it cannot. */
  mismatchWith(other: DrawnMoment, checksPlaces: boolean): string | undefined {
    for (const [index, body] of this.#bodies.entries()) {
      const twin = other.#bodies[index];
      if (!twin || !haveSameTriangles(body, twin)) return 'cloth or rope is cut or torn on the way';
      const gap = centreOf(body).distanceTo(centreOf(twin));
      if (checksPlaces && gap > MAX_CLOTH_GAP)
        return `${body.ghost ? 'a ghost' : 'cloth'} ends ${gap.toFixed(1)} m from where it began`;
    }
    const gaps = this.#solids.map((place, index) =>
      place.distanceTo(other.#solids[index] ?? place),
    );
    const gap = Math.max(0, ...gaps);
    if (!checksPlaces || gap <= MAX_SOLID_GAP) return undefined;
    return `something solid ends ${gap.toFixed(2)} m from where it began`;
  }

  /**
   * Draws this moment with a `weight` of the other in it. It writes over the world's meshes, which
   * the world's next `present` mends.
   */
  drawBlended(other: DrawnMoment, weight: number, world: World, view: View<unknown>): void {
    const ghostMeshes = view.scene
      .getObjectsByProperty('isMesh', true)
      .filter((mesh) => mesh instanceof GhostMesh);
    for (const [index, body] of bodiesOf(world).entries()) {
      const [from, to] = [this.#bodies[index], other.#bodies[index]];
      if (!from || !to) continue;
      const turn = MathUtils.euclideanModulo(to.yaw - from.yaw + Math.PI, 2 * Math.PI) - Math.PI;
      const rotation = new Matrix4().makeRotationY(from.yaw + weight * turn);
      const shift = to.origin.clone().sub(from.origin).multiplyScalar(weight);
      const { positions, normals } = body.smoothMesh;
      normals.set(transform(mix(from.normals, to.normals, weight), rotation));
      positions.set(
        transform(mix(from.positions, to.positions, weight), rotation.setPosition(shift)),
      );

      const mesh = ghostMeshes.find((each) => each.body === body);
      const cotton = mesh && cottonOf(mesh.material);
      if (!cotton || !from.ghost || !to.ghost) continue;
      mesh.body.foldOcclusion.set(mix(from.ghost.foldOcclusion, to.ghost.foldOcclusion, weight));
      const face = { ...from.ghost.face };
      for (const key of Object.keys(face) as (keyof Face)[])
        face[key] = MathUtils.lerp(face[key], to.ghost.face[key], weight);
      cotton.eyes?.show(face);
    }
    const viewpoint = this.#viewpoint.map((value, index) =>
      MathUtils.lerp(value, other.#viewpoint[index] ?? value, weight),
    );
    view.draw(1, viewpoint);
  }
}
