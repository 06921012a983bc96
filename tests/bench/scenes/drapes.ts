/** Scenes of one cloth, which falls on a still mesh or swings. */
import { ConeGeometry } from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { type Cloth, createWorld, type World } from '../../../web/sim/index.js';
import { crossings, piercings, type Triangles, trianglesIn } from '../../crossings.js';
import { firstRow, level } from '../engines/ours.js';
import { mannequin, shirt } from './mannequin.js';
import { deformed, type Pattern, patternOf } from './pattern.js';
import type { Scene } from './scene.js';

export interface Drape extends Scene {
  pattern: Pattern;
}

function drape(world: World, pattern: Pattern): Drape {
  return {
    pattern,
    cloths: () => [deformed(pattern, pattern.ours())],
    step: () => world.step(),
    dispose: () => world.dispose(),
  };
}

async function dropOn(
  solid: Triangles,
  add: (world: World) => Cloth,
  isGrid = true,
): Promise<Drape> {
  const world = await createWorld();
  world.addCollider({ shape: 'mesh', ...solid });
  const cloth = add(world);
  return { ...drape(world, patternOf(cloth, { isGrid })), solids: () => [solid] };
}

export function tablecloth(): Promise<Drape> {
  const top = new RoundedBoxGeometry(1.4, 0.06, 0.9, 35, 0.02).translate(0, 0.75, 0);
  return dropOn(trianglesIn(top), (world) => world.addSheet(level(58, 1.9, 0.85)));
}

export function shirtOnMannequin(): Promise<Drape> {
  const [figure, cloth] = [mannequin(), shirt()];
  if (piercings(cloth) + crossings(cloth, figure) > 0) throw new Error('The shirt starts crossed.');
  return dropOn(figure, (world) => world.addCloth(cloth), false);
}

export function sheetOnCone(): Promise<Drape> {
  const cone = new ConeGeometry(0.3, 0.9, 24).translate(0, 0.45, 0);
  return dropOn(trianglesIn(cone), (world) => world.addSheet(level(32, 1.2, 1)));
}

export async function swingingCotton(): Promise<Drape> {
  const world = await createWorld({ floor: null });
  const cloth = world.addSheet(level(64, 1.5, 0, { pins: firstRow(64) }));
  return drape(world, patternOf(cloth, { pinned: 64 }));
}
