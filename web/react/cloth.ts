import { type ThreeElements, useFrame } from '@react-three/fiber';
import { createElement, Fragment, type ReactNode, useRef } from 'react';
import type { Mesh, Object3D } from 'three';
import { showBothSides } from '../three/cloth-mesh.js';
import { ClothMesh, type ClothMeshOptions } from '../three/index.js';
import { useProvided } from './cloth-world.js';
import {
  type DrawingProps,
  isDrawing,
  isPlacing,
  type PlacingProps,
  primitive,
  split,
} from './object-props.js';
import { liveOptions, tuning } from './tuning.js';
import { madeOf, useMade, useWatched } from './use-made.js';

export interface ClothProps
  extends ClothMeshOptions,
    DrawingProps<ClothMesh>,
    PlacingProps,
    Pick<ThreeElements['mesh'], 'geometry'> {
  /** A mesh or a group that is in the scene already, in place of a geometry and a material as children. */
  source?: Object3D;
}

const isOwnMeshProp = (name: string) => isPlacing(name) || name === 'geometry';

/** Cloth of the geometry and the material that are its children. Its props and its parents place it. */
export function Cloth({ children, source, ...props }: ClothProps): ReactNode {
  const { world, stepLast } = useProvided('<Cloth>');
  const [drawing, others] = split(props, isDrawing);
  const [placing, options] = split(others, (name) => !source && isOwnMeshProp(name));
  const own = useRef<Mesh>(null);
  const geometry = useWatched(() => own.current?.geometry);

  const made = useMade({ ...options, source: source ?? geometry }, () => {
    const from = source ?? (geometry?.hasAttribute('position') && own.current);
    if (!from) return undefined;
    const mesh = new ClothMesh(world, from, options);
    // A ClothMesh chooses its own thickness.
    const tune = tuning(mesh.body, { ...liveOptions(world.engine, 'cloth'), thickness: undefined });
    stepLast();
    // A function in JSX is new in each render, and pins and limits are asked for only once.
    return madeOf(
      mesh,
      (name, value, before) =>
        [value, before].every((each) => typeof each === 'function') || tune(name, value, before),
    );
  });

  useFrame(() => {
    const material = own.current?.material;
    if (!made || !material || options.material || made.mesh.material === material) return;
    made.mesh.material = material;
    [material].flat().forEach(showBothSides);
  });

  // A mesh's own default material takes no light. One among the children replaces this.
  const plain = createElement('meshStandardMaterial');
  const ownMesh = !source && createElement('mesh', { ...placing, ref: own }, plain, children);
  return createElement(Fragment, null, ownMesh, made && primitive(made.mesh, drawing));
}
