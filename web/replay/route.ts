/** A route is a recorded run of a scene: a seed, settings, and the player's timed actions. */

import { CG_TICKS_PER_SECOND } from '../sim/bindings.js';
import type { Vector } from '../sim/index.js';

export const TICKS_PER_SECOND = CG_TICKS_PER_SECOND;
export const ROUTE_VERSION = 1;
export const MAX_ROUTE_SECONDS = 600;
/** A route of the longest duration, with two actions in every tick, takes half of this. */
export const MAX_ROUTE_BYTES = 8 * 2 ** 20;

/** Options for a scene's body, and its styles, by name. */
export type Settings = Readonly<Record<string, number | boolean | string>>;

/** What a player can do in every scene. Each scene extends this with its own actions. */
export interface Action {
  /** Grabs a particle, or moves the grab that holds it, to a point in the world. */
  grab?: readonly [particle: number, x: number, y: number, z: number];
  /** Releases one particle, or with `true` all of them. */
  release?: boolean | number;
  tune?: Settings;
}

/** An action that applies once `tickAt(t)` ticks have run. */
export type RouteEvent<SceneAction extends Action = Action> = SceneAction & { t: number };

export interface Route<SceneAction extends Action = Action> {
  version: typeof ROUTE_VERSION;
  scene: string;
  seed: number;
  /** The route's length, in seconds. */
  duration: number;
  settings: Settings;
  /** The events, in order of time. */
  events: readonly RouteEvent<SceneAction>[];
}

export function tickAt(seconds: number): number {
  return Math.round(seconds * TICKS_PER_SECOND);
}

/** A tick's time in seconds. Four decimals are enough for `tickAt` to get the same tick back. */
export function timeOf(tick: number): number {
  return Number((tick / TICKS_PER_SECOND).toFixed(4));
}

/**
 * Rounds to three decimals, which is finer than any input device and keeps a recorded route short.
 */
export function quantize(value: number): number {
  return Math.round(value * 1000) / 1000 + 0;
}

/** Events that move something along a straight line, twenty to the second. */
export function linearMotion<SceneAction extends Action>(
  start: number,
  end: number,
  from: Vector,
  to: Vector,
  action: (point: Vector) => SceneAction,
): RouteEvent<SceneAction>[] {
  const steps = Math.round(20 * (end - start));
  return Array.from({ length: steps + 1 }, (_, step) => {
    const along = (a: number, b: number) => quantize(a + ((b - a) * step) / steps);
    const point = [along(from[0], to[0]), along(from[1], to[1]), along(from[2], to[2])] as const;
    return { t: along(start, end), ...action(point) };
  });
}

/** Writes a route as JSON, with one event to a line. */
export function formatRoute({ events, ...header }: Route): string {
  const lines = events.map((event) => `    ${JSON.stringify(event)}`).join(',\n');
  const fields = Object.entries(header).map(([key, value]) => {
    return `  ${JSON.stringify(key)}: ${JSON.stringify(value)},\n`;
  });
  return `{\n${fields.join('')}  "events": [\n${lines}\n  ]\n}\n`;
}
