import type { ReactNode } from 'react';
import type { ColorRepresentation } from 'three';
import type { Expression, GhostOptions, Vector } from '../sim/index.js';
import { COTTON } from '../three/cotton.js';
import type { GhostMesh, GhostMeshOptions } from '../three/index.js';
import { type Provided, useProvided } from './cloth-world.js';
import { type DrawingProps, isDrawing, primitive, split } from './object-props.js';
import { liveOptions, tuning } from './tuning.js';
import { copyOf, madeOf, useMade } from './use-made.js';

/** Each is held for as long as it is given. */
interface Orders {
  goTo?: Vector | null;
  flyTo?: Vector | null;
  lookAt?: Vector | null;
  expression?: Expression | null;
  /** Dyes its own skirt. */
  color?: ColorRepresentation;
}

export interface GhostProps
  extends GhostOptions,
    GhostMeshOptions,
    Orders,
    DrawingProps<GhostMesh> {}

function makeGhost(
  { world, GhostMesh }: Provided,
  { eyes, goTo, flyTo, lookAt, expression, color, ...options }: GhostProps,
) {
  const ghost = world.addGhost(options);
  let mesh: GhostMesh | undefined;
  try {
    mesh = new GhostMesh(ghost, { eyes });
    const set = directing(mesh);
    for (const [name, value] of Object.entries({ goTo, flyTo, lookAt, expression, color }))
      if (value != null) set(name, value, undefined);
    return madeOf(mesh, set);
  } catch (error) {
    (mesh ?? ghost).dispose();
    throw error;
  }
}

function directing(mesh: GhostMesh) {
  const ghost = mesh.body;
  const tune = tuning(ghost, liveOptions(ghost.engine, 'ghost'));
  const setters: Record<string, (value: never) => unknown> = {
    goTo: (point?: Vector) => ghost.goTo(point ?? null),
    flyTo: (point?: Vector) => ghost.flyTo(point ?? null),
    lookAt: (point?: Vector) => ghost.lookAt(point ?? null),
    expression: (name?: Expression) => ghost.express(name ?? null),
    position: (point?: Vector) => ghost.place(point ?? ghost.position),
    yaw: (yaw?: number) => ghost.place(ghost.position, yaw),
    color: (dye?: ColorRepresentation) => {
      if (ghost.cloth)
        throw new TypeError("color is for a ghost's own skirt. Dye the cloth's material instead.");
      mesh.material.color.set(dye ?? COTTON.color);
    },
    eyes: (eyes: unknown) => mesh.restyleEyes(eyes),
  };
  return (name: string, value: unknown, before: unknown): boolean => {
    if (!ghost.alive) return name !== 'cloth'; // it has ended with the cloth that it wore
    const setter = setters[name];
    return setter ? setter(value as never) !== false : tune(name, value, before);
  };
}

/** A ghost. Its children go on its head. */
export function Ghost({ children, ...props }: GhostProps): ReactNode {
  const provided = useProvided('<Ghost>');
  const [drawing, given] = split(props, isDrawing);
  const options = copyOf(given);
  const made = useMade(options, () => makeGhost(provided, options));
  return made && primitive(made.mesh, drawing, primitive(made.mesh.head, {}, children));
}
