/** Running characters, each with a cape of 400 vertices and in its own lane of a round track. */
import { AnimationMixer, Mesh, PlaneGeometry, Vector3 } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import type { WorldOptions } from '../../../web/sim/index.js';
import { bareRunner, type Character, dress, type Outfits } from './outfit.js';

const CAPE = { side: 20, width: 0.5, length: 0.9 };
/** Where the middle of the cape's top edge is on the figure at rest, in metres. */
const COLLAR = new Vector3(0, 1.32, -0.19);
/** The cape starts this far back from hanging, in radians, so that no heel starts through it. */
const TILT = 0.6;
const TRACK_RADIUS = 6; // m
const SPEED = 3.4; // m/s
const LANE_WIDTH = 2; // m

export async function crowd(count: number, options?: WorldOptions): Promise<Outfits> {
  const runner = await bareRunner();
  const characters = Array.from({ length: count }, (_, lane): Character => {
    const figure = clone(runner.figure);
    const { side, width, length } = CAPE;
    const geometry = new PlaneGeometry(width, length, side - 1, side - 1);
    const garment = new Mesh(geometry.translate(0, -length / 2, 0).rotateX(TILT));
    garment.position.copy(COLLAR);
    figure.getObjectByName('chest')?.attach(garment);
    const mixer = new AnimationMixer(figure);
    mixer.clipAction(runner.run).play();
    const radius = TRACK_RADIUS + LANE_WIDTH * lane;
    const pose = (seconds: number) => {
      const angle = (SPEED * seconds) / radius;
      figure.position.set(radius * Math.sin(angle), 0, radius * Math.cos(angle));
      figure.rotation.y = angle + Math.PI / 2;
      mixer.setTime(seconds + 0.13 * lane);
    };
    pose(0);
    return { figure, garment, pinned: side, pose };
  });
  return dress(characters, options);
}
