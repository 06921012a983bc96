import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import type { Ghost } from '../../web/sim/index.js';
import { EQUATOR_V } from './eye-shape.js';
import { FLOATS_PER_VERTEX, read, type Shape } from './model.js';

/** A ghost's own skirt has longitude and latitude on its dome for UVs. */
function directionsOfUvs(uvs: Float32Array): Float32Array {
  const [directions, direction] = [new Float32Array(1.5 * uvs.length), new Vector3()];
  for (let vertex = 0; vertex < uvs.length / 2; vertex++) {
    const [u = 0, v = 0] = uvs.subarray(2 * vertex);
    const fromCrown = Math.min((1 - v) / (1 - EQUATOR_V), 2) * (Math.PI / 2);
    direction.setFromSphericalCoords(1, fromCrown, (u - 0.5) * 2 * Math.PI);
    direction.toArray(directions, 3 * vertex);
  }
  return directions;
}

/** Finds the point of a ghost's cloth that the shader paints for a direction from the head's centre. */
export class FaceMap {
  /** The cloth's triangles, with each vertex at its direction. */
  readonly #sphere: MeshBVH;

  constructor(ghost: Ghost) {
    const directions = ghost.cloth ? ghost.findFaceMap() : directionsOfUvs(ghost.mesh.uvs);
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(directions, 3))
      .setIndex(new BufferAttribute(ghost.mesh.indices.slice(), 1));
    this.#sphere = new MeshBVH(geometry);
  }

  /** A direction that meets no cloth gives undefined. */
  pointOn(cloth: Shape, direction: Vector3): { position: Vector3; normal: Vector3 } | undefined {
    const hit = this.#sphere.raycastFirst(new Ray(new Vector3(), direction), DoubleSide);
    if (!hit?.face || !hit.barycoord) return undefined;
    const [position, normal, vector] = [new Vector3(), new Vector3(), new Vector3()];
    for (const [corner, vertex] of [hit.face.a, hit.face.b, hit.face.c].entries()) {
      const [at, share] = [vertex * FLOATS_PER_VERTEX, hit.barycoord.getComponent(corner)];
      position.addScaledVector(read(cloth, at, vector), share);
      normal.addScaledVector(read(cloth, at + 3, vector), share);
    }
    // A worn cloth may lie either way up.
    return { position, normal: normal.setLength(Math.sign(hit.face.normal.dot(direction))) };
  }
}
