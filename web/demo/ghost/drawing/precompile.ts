import { createWorld } from '../../../sim/index.js';
import { BodyMesh, GhostMesh } from '../../../three/index.js';
import type { Ambience } from './ambience.js';
import { Fader } from './fader.js';
import { createSheetMaterial } from './sheet-material.js';
import { CURTAIN_PRINT } from './wardrobe.js';

/**
 * Has `draw` show a speck of a ghost with a woken cloth's shader, so that the first waking does not
 * wait for the compiler. It lives in a world of its own, and its material is never disposed of,
 * which keeps the shader.
 */
export async function compileWokenCloth(
  ambience: Ambience,
  draw: (mesh: GhostMesh) => void,
): Promise<void> {
  const world = await createWorld();
  const cloth = world.addSheet({ columns: 7, rows: 7, orientation: 'horizontal' });
  // A fader changes a material's blending, which is part of its shader.
  new Fader([new BodyMesh(cloth, createSheetMaterial(CURTAIN_PRINT, [1, 1], ambience))]);
  const mesh = new GhostMesh(world.addGhost({ cloth }));
  mesh.scale.setScalar(1e-6);
  draw(mesh);
  mesh.removeFromParent();
  mesh.geometry.dispose();
  world.dispose();
}
