/** Turns a body's frames into a pose and a few weights for each. */
import { Quaternion, type Vector3 } from 'three';
import { fitBasis } from './basis.js';
import { Deviation } from './deviation.js';
import type { Model, Part, Pose } from './model.js';
import { centreOf, fitPose, toLocal } from './rigid-fit.js';
import type { Track } from './track.js';

/** About the size of the smallest folds, so that their shading counts as much as their shape. */
const METRES_PER_RADIAN = 0.01;

/** `unique` numbers a name that has been used. `onFrame` is called as each frame is done. */
export async function modelOf(
  track: Track,
  tolerance: number,
  unique: (name: string) => string,
  onFrame: () => void,
): Promise<Model & { deviation: Deviation }> {
  const { look, span, origins } = track;
  const { indices, uvs, frames, starts } = track.fixedMesh();
  const first = frames.at(0);
  const poses: Pose[] = [{ position: centreOf(first), rotation: new Quaternion() }];
  const rest = toLocal(first, poses[0] as Pose);
  for (let frame = 1; frame < frames.length; frame++)
    poses.push(fitPose(rest, frames.at(frame), (poses[frame - 1] as Pose).rotation));

  const deviation = new Deviation();
  const at = (frame: number) => toLocal(frames.at(frame), poses[frame] as Pose);
  const morph = await fitBasis(
    { length: frames.length, at },
    {
      tolerance,
      metresPerRadian: METRES_PER_RADIAN,
      starts,
      onFrame(frame, played, original) {
        deviation.add(played, original);
        for (const eyes of track.eyes.values()) eyes.layOn(played, span.first + frame);
        onFrame();
      },
    },
  );
  const name = unique(track.kind);
  const parts: [Part, ...Part[]] = [{ name, colour: look.colour, indices, uvs, span, ...morph }];
  for (const eyes of track.eyes.values())
    parts.push(...(await eyes.parts((patch) => unique(`${name}-${patch}`))));
  for (const [frame, { position }] of poses.entries()) position.add(origins[frame] as Vector3);
  return { poses, parts, deviation };
}
