import { FAN } from './layout.js';

/** The fan, which starts when the ghost brushes it. */
export class Fan {
  readonly hub = FAN.hub;
  readonly direction = FAN.direction;
  /** The rotor's angle, in turns. */
  angle = 0;
  /** From 0 at rest to 1 at full speed. */
  power = 0;
}
