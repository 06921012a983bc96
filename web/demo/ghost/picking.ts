import { Raycaster, type Vector2, Vector3 } from 'three';
import { BodyMesh } from '../../three/index.js';
import type { GhostSceneView } from './ghost-scene-view.js';

/** A place on the cloth that a pointer has taken hold of. */
export interface Pick {
  /** The body's number in a route. The player's ghost is 0. */
  cloth: number;
  particle: number;
  /** The grab's target in the world, for a pointer that has moved to `at`. */
  targetAt(at: Vector2): Vector3;
}

/** A ghost that wears a cloth is tugged by that cloth. */
const clothOf = ({ body }: BodyMesh): unknown => ('cloth' in body && body.cloth) || body;

/**
 * Picks the nearest of `cloths` under a point in CSS pixels. This walks the triangles, so call it
 * only on a press.
 */
export function pickCloth(
  { camera, scene, screen }: GhostSceneView,
  cloths: readonly unknown[],
  at: Vector2,
): Pick | undefined {
  const meshes: BodyMesh[] = [];
  scene.traverseVisible((object) => {
    if (object instanceof BodyMesh && cloths.includes(clothOf(object))) meshes.push(object);
  });
  const raycaster = new Raycaster();
  raycaster.setFromCamera(screen.toClip(at), camera);
  const [hit] = raycaster.intersectObjects<BodyMesh>(meshes, false);
  if (!hit) return undefined;
  const particle = hit.object.particleAt(hit);
  const depth = hit.point.project(camera).z;
  return {
    cloth: cloths.indexOf(clothOf(hit.object)),
    particle,
    targetAt(pointer) {
      const { x, y } = screen.toClip(pointer);
      return new Vector3(x, y, depth).unproject(camera).add(camera.focus);
    },
  };
}
