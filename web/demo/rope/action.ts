import type { ControlPoint } from '../../sim/index.js';
import type { CutAction } from '../shared/actions.js';

export interface RopeAction extends CutAction {
  /** What a `grab` or a `release` is on, as an index into `RopeScene.bodies`. */
  rope?: number;
  /** New control points for the editable rope. */
  shape?: readonly ControlPoint[];
}
