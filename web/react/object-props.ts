/** Parts a component's props into three.js's and the simulation's. */
import type { EventHandlers, ThreeElements } from '@react-three/fiber';
import { createElement, type ReactNode, type Ref } from 'react';
import type { Object3D } from 'three';

const DRAWING = [
  'castShadow',
  'receiveShadow',
  'visible',
  'name',
  'renderOrder',
  'userData',
] as const;
const PLACING = ['position', 'rotation', 'quaternion', 'scale'] as const;

export type PlacingProps = Pick<ThreeElements['mesh'], (typeof PLACING)[number]>;

type Handlers = Required<Omit<EventHandlers, 'onPointerMissed'>>;

/** A prop with a dash, such as `material-color`, is the mesh's too. */
export type DrawingProps<Mesh> = Pick<
  ThreeElements['mesh'],
  (typeof DRAWING)[number] | 'onPointerMissed'
> & {
  [Name in keyof Handlers]?: (event: Parameters<Handlers[Name]>[0] & { eventObject: Mesh }) => void;
} & { ref?: Ref<Mesh>; children?: ReactNode };

/** Such as `position`, or `position-x`. */
export function isPlacing(name: string): boolean {
  return PLACING.some((each) => each === name.split('-')[0]);
}

export function isDrawing(name: string): boolean {
  return (
    !isPlacing(name) && (/^(ref$|on[A-Z])|-/.test(name) || DRAWING.some((each) => each === name))
  );
}

/** Gives the props that pass a test of their name, and the rest. */
export function split(props: object, isPicked: (name: string) => boolean) {
  const entries = Object.entries(props);
  return [true, false].map((side) =>
    Object.fromEntries(entries.filter(([name]) => isPicked(name) === side)),
  ) as [Record<string, unknown>, Record<string, unknown>];
}

export function primitive(object: Object3D, props: object, children?: ReactNode): ReactNode {
  return createElement('primitive', { ...props, object, key: object.id }, children);
}
