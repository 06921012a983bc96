/** Spreads points evenly over a character's skin, and sorts them by the bone that moves each most. */
import { type Bone, Matrix4, type SkinnedMesh, Triangle, Vector3 } from 'three';
import { solidCornersOf } from './hidden-sources.js';
import { jointOf, readSkin, worldNow } from './pose-source.js';
import { readMorphed } from './read-attribute.js';

export const SAMPLES = 12_000;
/** Steps of these, modulo 1, cover a square evenly. They are from the plastic number. */
const SEQUENCE = [0.7548776662466927, 0.5698402909980532] as const;

/** A mesh's triangles, each vertex's heaviest bone, and that bone's skinning matrix. */
function readSurface(mesh: SkinnedMesh) {
  const { bones, weights } = readSkin(mesh);
  const joints = new Map<number, { bone: Bone; matrix: Matrix4 }>();
  const jointAt = (vertex: number) => {
    const own = weights.subarray(4 * vertex, 4 * vertex + 4);
    const index = bones[4 * vertex + own.indexOf(Math.max(...own))] ?? 0;
    let joint = joints.get(index);
    if (!joint) {
      const { bone, skinning } = jointOf(mesh, index);
      joint = { bone, matrix: skinning(worldNow, new Matrix4()) };
      joints.set(index, joint);
    }
    return joint;
  };
  const corners = solidCornersOf(mesh);
  const cornersOf = (triangle: number) => {
    const [a = 0, b = 0, c = 0] = corners.subarray(3 * triangle, 3 * triangle + 3);
    return [a, b, c] as const;
  };
  const shape = new Triangle();
  const positions = readMorphed(mesh.geometry, 'position', mesh.morphTargetInfluences) ?? [];
  const triangleAt = (triangle: number) => {
    const [a, b, c] = cornersOf(triangle);
    shape.a.fromArray(positions, 3 * a);
    shape.b.fromArray(positions, 3 * b);
    shape.c.fromArray(positions, 3 * c);
    return shape;
  };
  const areas = Float64Array.from({ length: corners.length / 3 }, (_, triangle) => {
    const { a, b, c } = triangleAt(triangle);
    for (const point of [a, b, c]) point.applyMatrix4(jointAt(cornersOf(triangle)[0]).matrix);
    return shape.getArea() || 0;
  });
  return { areas, cornersOf, triangleAt, jointAt };
}

/**
 * The points are in the world. Each is placed by its one bone, so that how they lie on it does not
 * depend on the pose.
 */
export function sampleSkin(meshes: readonly SkinnedMesh[]): Map<Bone, Vector3[]> {
  const surfaces = meshes.map(readSurface);
  const total = surfaces.reduce((sum, { areas }) => areas.reduce((a, b) => a + b, sum), 0);
  const samples = new Map<Bone, Vector3[]>();
  let [taken, covered] = [0, 0];
  for (const { areas, cornersOf, triangleAt, jointAt } of surfaces) {
    for (const [triangle, area] of areas.entries()) {
      for (covered += area; taken + 0.5 < (SAMPLES * covered) / total; taken++) {
        let [u, v] = [(taken * SEQUENCE[0]) % 1, (taken * SEQUENCE[1]) % 1];
        if (u + v > 1) [u, v] = [1 - u, 1 - v];
        const shares = [1 - u - v, u, v] as const;
        const nearest = cornersOf(triangle)[shares.indexOf(Math.max(...shares))] ?? 0;
        const { bone, matrix } = jointAt(nearest);
        const { a, b, c } = triangleAt(triangle);
        const point = new Vector3().addScaledVector(a, shares[0]);
        point.addScaledVector(b, u).addScaledVector(c, v).applyMatrix4(matrix);
        const points = samples.get(bone) ?? [];
        samples.set(bone, points);
        points.push(point);
      }
    }
  }
  return samples;
}
