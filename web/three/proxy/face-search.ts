import { BufferAttribute, BufferGeometry, DoubleSide, type Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { type Face, leastBy, type Vertex } from './welded-mesh.js';

const closest = new Vector3();

/** Finds a mesh's faces by place. */
export class FaceSearch {
  readonly #faces: readonly Face[];
  readonly #tree: MeshBVH;

  constructor(faces: readonly Face[]) {
    const positions = new Float32Array(9 * faces.length);
    let at = 0;
    for (const { corners } of faces) {
      for (const { point } of corners) point.toArray(positions, 3 * at++);
    }
    this.#faces = faces;
    this.#tree = new MeshBVH(
      new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3)),
    );
  }

  /** The first face that a ray meets, from `near` to `far` metres along it. */
  cast(ray: Ray, near: number, far: number): { face: Face; distance: number } | undefined {
    const hit = this.#tree.raycastFirst(ray, DoubleSide, near, far);
    const face = hit?.face && this.#faces[Math.floor(hit.face.a / 3)];
    return face ? { face, distance: hit.distance } : undefined;
  }

  /** The nearest corner of the nearest face that it `accepts`, within `reach` metres. */
  nearestCorner(
    point: Vector3,
    reach = Number.POSITIVE_INFINITY,
    accepts: (face: Face) => boolean = () => true,
  ): Vertex | undefined {
    const { index } = this.#tree.geometry;
    let nearest: Face | undefined;
    let least = reach;
    this.#tree.shapecast({
      boundsTraverseOrder: (box) => box.distanceToPoint(point),
      intersectsBounds: (_box, _isLeaf, distance = 0) => distance < least,
      intersectsTriangle: (triangle, rank) => {
        const face = this.#faces[Math.floor((index?.getX(3 * rank) ?? 0) / 3)];
        if (!face || !accepts(face)) return;
        const distance = triangle.closestPointToPoint(point, closest).distanceTo(point);
        if (distance < least) [nearest, least] = [face, distance];
      },
    });
    return nearest && leastBy(nearest.corners, (corner) => corner.point.distanceToSquared(point));
  }
}
