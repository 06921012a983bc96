/** A figure that sets off at a walk, in a skirt of 1,200 particles that reaches its shins. */
import { AnimationMixer, CylinderGeometry, Mesh } from 'three';
import { bareRunner, dress, type Outfits } from './outfit.js';

/** The radii, the length and the waist's height are in metres. */
const SKIRT = { waist: 0.19, hem: 0.42, length: 0.8, height: 1, around: 48, down: 24 };
const SPEED = 1.3; // m/s
/** The figure has no walk, so its run is played more slowly and blended with its standing pose. */
const WALK = { weight: 0.7, timeScale: 0.65, fadeSeconds: 0.7 };

export async function walker(): Promise<Outfits> {
  const { figure, run, stand } = await bareRunner();
  const { waist, hem, length, height, around, down } = SKIRT;
  const geometry = new CylinderGeometry(waist, hem, length, around, down, true);
  const garment = new Mesh(geometry.translate(0, -length / 2, 0));
  garment.position.y = height;
  figure.getObjectByName('hips')?.attach(garment);
  const mixer = new AnimationMixer(figure);
  const [running, standing] = [mixer.clipAction(run).play(), mixer.clipAction(stand).play()];
  const pose = (seconds: number) => {
    running.weight = WALK.weight * Math.min(seconds / WALK.fadeSeconds, 1);
    standing.weight = 1 - running.weight;
    mixer.setTime(WALK.timeScale * seconds);
    figure.position.z = SPEED * seconds;
  };
  pose(0);
  return dress([{ figure, garment, pinned: around, pose }]);
}
