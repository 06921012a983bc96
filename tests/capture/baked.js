// Bakes a route, and plays the file with three.js's own loader beside the simulation.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { AnimationMixer, LoopOnce } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, onTestFinished } from 'vitest';
import { sceneNamed } from '../../web/demo/scenes.js';
import { Playback } from '../../web/replay/playback.js';
import { readRoute } from '../../web/replay/read-route.js';
import { range } from '../support.js';
import { runDirectly } from './commands.js';

/** Every file must pass the Khronos validator, with no extension and at most 200 targets on a mesh. */
export async function bake(folder, route, { fps = 10, flags = [] } = {}) {
  const bytes = Buffer.from(JSON.stringify({ version: 1, ...route }));
  writeFileSync(join(folder, 'route.json'), bytes);
  const line = ['--route', 'route.json', '--fps', `${fps}`, '--out', 'a.glb', ...flags];
  const { status, stderr } = await runDirectly(folder, 'bake', line);
  expect(status, stderr).toBe(0);
  const glb = new Uint8Array(readFileSync(join(folder, 'a.glb')));
  const { issues, info } = await validateBytes(glb);
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
  expect(info.extensionsUsed).toBeUndefined();

  const { scene, animations, parser } = await new GLTFLoader().parseAsync(glb.buffer, '');
  const meshes = scene.getObjectsByProperty('isMesh', true);
  for (const { weights, primitives } of parser.json.meshes) {
    expect(primitives[0].targets?.length ?? 0).toBeLessThanOrEqual(200);
    expect(weights?.length).toBe(primitives[0].targets?.length); // or Filament shades it flat
  }
  const mixer = new AnimationMixer(scene);
  const action = mixer.clipAction(animations[0]).setLoop(LoopOnce).play();
  action.clampWhenFinished = true;

  /** Gives what `read` gives in each frame, with both the file and the simulation at that moment. */
  async function eachFrame(read) {
    const whole = await readRoute('route', bytes, sceneNamed);
    const playback = await Playback.start(sceneNamed(route.scene), whole);
    onTestFinished(() => playback.dispose());
    return range(Math.round(route.duration * fps) + 1).map((frame) => {
      const ticks = (60 * frame) / fps;
      while (playback.ticks < ticks) playback.step();
      playback.world.present(1 + ticks - playback.ticks);
      mixer.setTime(frame / fps);
      scene.updateMatrixWorld();
      return read(playback.instance, frame);
    });
  }
  const find = (name) => scene.getObjectByName(name);
  return { find, meshes, eachFrame, stderr, megabytes: glb.length / 1e6 };
}
