/** What a route can have a ghost do, and the checks on those actions' values. */
import type { Action } from '../../replay/route.js';
import type { SceneDefinition } from '../../replay/scene-definition.js';
import {
  COORDINATE,
  checkBoolean,
  checkChoice,
  checkNumber,
  checkVector,
  FINITE,
  quote,
} from '../../sim/check.js';
import { EXPRESSIONS, YAW } from '../../sim/ghost.js';
import type { Expression, Ghost, Vector } from '../../sim/index.js';
import { checkGrab } from '../shared/actions.js';

export interface GhostAction extends Action {
  /** The direction to float in, on the floor. A length of 1 asks for full speed. */
  steer?: readonly [x: number, z: number];
  hop?: boolean;
  place?: readonly [x: number, y: number, z: number, yaw?: number];
  goTo?: Vector | null;
  /** Where the head's centre is to go. */
  flyTo?: Vector | null;
  lookAt?: Vector | null;
  express?: Expression | null;
}

function checkSteering(value: unknown): void {
  if (!Array.isArray(value) || value.length !== 2) {
    throw new TypeError(`steer must be [x, z], not ${quote(value)}.`);
  }
  for (const axis of [0, 1]) checkNumber(`steer[${axis}]`, value[axis], FINITE);
}

function checkPlace(value: unknown): void {
  if (!Array.isArray(value) || (value.length !== 3 && value.length !== 4)) {
    throw new TypeError(`place must be [x, y, z] or [x, y, z, yaw], not ${quote(value)}.`);
  }
  checkVector('place', value.slice(0, 3), COORDINATE);
  if (value.length === 4) checkNumber("place's yaw", value[3], YAW);
}

export const GHOST_ACTIONS: SceneDefinition['actions'] = {
  steer: checkSteering,
  hop: (value) => checkBoolean('hop', value),
  grab: (value, { rings, segments }) => checkGrab(value, Number(rings) * Number(segments)),
  release: (value) => checkBoolean('release', value),
  place: checkPlace,
  goTo: (value) => value === null || checkVector('goTo', value, COORDINATE),
  flyTo: (value) => value === null || checkVector('flyTo', value, COORDINATE),
  lookAt: (value) => value === null || checkVector('lookAt', value, COORDINATE),
  express: (value) => value === null || checkChoice('express', value, EXPRESSIONS),
};

export function direct(ghost: Ghost, action: GhostAction): void {
  const { tune, place, steer, goTo, flyTo, lookAt, express, hop, release, grab } = action;
  if (tune) ghost.tune(tune);
  if (place) ghost.place([place[0], place[1], place[2]], place[3]);
  if (steer) ghost.steer(...steer);
  if (goTo !== undefined) ghost.goTo(goTo);
  if (flyTo !== undefined) ghost.flyTo(flyTo);
  if (lookAt !== undefined) ghost.lookAt(lookAt);
  if (express !== undefined) ghost.express(express);
  if (hop) ghost.hop();
  if (release) ghost.release();
  if (grab) ghost.grab(grab[0], [grab[1], grab[2], grab[3]]);
}
