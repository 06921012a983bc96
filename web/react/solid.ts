import { createElement, type ReactNode, useImperativeHandle, useRef } from 'react';
import { type Group, type Mesh, type Object3D, Vector3 } from 'three';
import type { ColliderOptions, World } from '../sim/index.js';
import { BodyMesh, type ColliderFromOptions, colliderFrom, follow } from '../three/index.js';
import { useProvided } from './cloth-world.js';
import {
  type DrawingProps,
  isDrawing,
  isPlacing,
  type PlacingProps,
  split,
} from './object-props.js';
import { useMade, useWatched } from './use-made.js';

/** The children give a mesh, and the group a place. */
type Unplaced<Shape> = Shape extends { shape: 'mesh' }
  ? never
  : Omit<Shape, 'position' | 'rotation'>;

export type SolidProps = DrawingProps<Group> &
  PlacingProps &
  (Unplaced<ColliderOptions> | (ColliderFromOptions & { shape?: undefined }));

const scratch = new Vector3();

/** In the scene. It is rounded, because a turn changes its last digits. */
function scaleOf(object: Object3D | null): number[] {
  const scale = object?.getWorldScale(scratch).toArray() ?? [];
  return scale.map((each) => Number(Math.abs(each).toPrecision(4)));
}

/** Changes whenever a mesh under an object, a geometry or a scale does. It is 0 if there is no mesh. */
function fingerprintOf(root: Object3D | null): number {
  let [meshes, scales] = [0, 0];
  root?.traverseVisible((each) => {
    if (each instanceof BodyMesh) return;
    const { geometry, isMesh, id, scale } = each as Mesh;
    if (isMesh && geometry.hasAttribute('position')) meshes += id * geometry.id + 1;
    scales += Math.abs(scale.x + 2 * scale.y + 3 * scale.z);
  });
  return meshes && meshes + scales;
}

function collidersOf(world: World, group: Group, options: object) {
  if (!('shape' in options && options.shape)) return colliderFrom(world, group, options);
  const [scale = 1, ...others] = scaleOf(group);
  if (others.some((each) => Math.abs(each / scale - 1) > 0.01)) {
    throw new RangeError(
      'A <Solid> with a shape needs the same scale on every axis. Give it meshes instead.',
    );
  }
  const collider = world.addCollider(options as ColliderOptions);
  collider.setScale(scale);
  follow(collider, group);
  return [collider];
}

/** A group that cloth, ropes and ghosts meet: by the meshes that are its children, or by a `shape`. */
export function Solid({ children, ref, ...props }: SolidProps): ReactNode {
  const { world, stepLast } = useProvided('<Solid>');
  const [own, options] = split(props, (name) => isDrawing(name) || isPlacing(name));
  const group = useRef<Group>(null);
  useImperativeHandle(ref, () => group.current as Group, []);
  const outline = useWatched(() => props.shape ?? fingerprintOf(group.current));
  const scale = useWatched(() => String(scaleOf(group.current)));

  useMade({ ...options, outline, scale }, () => {
    if (!outline || !group.current || scaleOf(group.current).includes(0)) return undefined;
    const colliders = collidersOf(world, group.current, options);
    stepLast();
    return {
      set: () => false, // a collider has no state to lose
      dispose: () => {
        for (const collider of colliders) collider.dispose();
      },
    };
  });
  return createElement('group', { ...own, ref: group }, children);
}
