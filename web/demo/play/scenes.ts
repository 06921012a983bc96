import { checkChoice } from '../../sim/check.js';
import { capeScene } from '../cape/cape-scene.js';
import { ropeScene } from '../rope/rope-scene.js';
import { silkScene } from '../silk/silk-scene.js';
import { ghostScene } from './ghost-scene.js';
import type { Scene } from './scene.js';

const SCENES = { ghost: ghostScene, silk: silkScene, rope: ropeScene, cape: capeScene };

export const SCENE_NAMES = Object.keys(SCENES) as (keyof typeof SCENES)[];

export function sceneNamed(name: unknown): Scene {
  return SCENES[checkChoice('scene', name, SCENE_NAMES)];
}
