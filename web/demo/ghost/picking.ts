import { Raycaster, type Vector2, Vector3 } from 'three';
import { Ghost } from '../../sim/ghost.js';
import { BodyMesh } from '../../three/index.js';
import type { GhostSceneView } from './ghost-scene-view.js';

/** A place on the cloth that a pointer has taken hold of. */
export interface Pick {
  /** A ghost that wears a cloth is held by that cloth. */
  body: BodyMesh['body'];
  particle: number;
  /** The grab's target in the world, for a pointer that has moved to `at`. */
  targetAt(at: Vector2): Vector3;
}

/**
 * Picks the nearest cloth under a point in CSS pixels. This walks the triangles, so call it
 * only on a press.
 */
export function pickCloth(
  { camera, scene, screen }: GhostSceneView,
  at: Vector2,
): Pick | undefined {
  const meshes: BodyMesh[] = [];
  scene.traverseVisible((object) => {
    if (object instanceof BodyMesh) meshes.push(object);
  });
  const raycaster = new Raycaster();
  raycaster.setFromCamera(screen.toClip(at), camera);
  const [hit] = raycaster.intersectObjects<BodyMesh>(meshes, false);
  if (!hit) return undefined;
  const { body } = hit.object;
  const particle = hit.object.particleAt(hit);
  const depth = hit.point.project(camera).z;
  return {
    body: (body instanceof Ghost && body.cloth) || body,
    particle,
    targetAt(pointer) {
      const { x, y } = screen.toClip(pointer);
      return new Vector3(x, y, depth).unproject(camera).add(camera.focus);
    },
  };
}
