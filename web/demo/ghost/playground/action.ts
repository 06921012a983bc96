/** What a route can do in the playground, besides all that it can have a ghost do. */
import type { SceneDefinition } from '../../../replay/scene-definition.js';
import { checkBoolean, checkNumber, indexBelow } from '../../../sim/check.js';
import { checkGrab } from '../../shared/actions.js';
import { GHOST_ACTIONS, type GhostAction } from '../action.js';

export interface PlaygroundAction extends GhostAction {
  /** What a `grab` is on, as an index into `Playground.cloths`. By default it is the player's ghost. */
  cloth?: number;
  /** Finds a way home that frees nothing. Held until the ghost is steered or sent elsewhere. */
  back?: boolean;
}

const CLOTHS = 11;
/** No other cloth has as many, at any quality. */
const MAX_PARTICLES = 4096;

export const PLAYGROUND_ACTIONS: SceneDefinition['actions'] = {
  cloth: (value) => checkNumber('cloth', value, indexBelow(CLOTHS)),
  ...GHOST_ACTIONS,
  grab: (value, settings, event) =>
    'cloth' in event && event.cloth
      ? checkGrab(value, MAX_PARTICLES)
      : GHOST_ACTIONS.grab?.(value, settings, event),
  back: (value) => checkBoolean('back', value),
};
