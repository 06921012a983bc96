import { TICKS_PER_SECOND, tickAt } from '../../../replay/route.js';
import type { Vector, WindZone, World } from '../../../sim/index.js';
import { levelGap, plus, towards, wave } from './geometry.js';
import { FAN } from './layout.js';
import { BODY_RADIUS } from './navigator.js';

/** A ghost whose axis is this near to the hub, in metres, brushes the switch. */
const SWITCH_REACH = 1.05;
/** Two corners of the box within which a ghost's body would brush it. */
export const SWITCH_CORNERS = [-1, 1].map((side) =>
  plus(FAN.hub, [side, 0, side], SWITCH_REACH - BODY_RADIUS),
);
const RUN_TICKS = tickAt(5);
const SPIN = { turnsPerSecond: 4.5, upSeconds: 1.6, downSeconds: 2.5 };
/** Its wind is a ball, so many metres ahead of the hub. The speed is in m/s. */
const WIND = { ahead: 1.9, radius: 1.45, speed: 13 };
/** The wind swings up and down by this fraction of its speed, so many times in a turn of the rotor. */
const BUFFET = { share: 0.3, cycles: 0.5 };

/** The fan, which runs for a while when the ghost brushes it. */
export class Fan {
  readonly hub = FAN.hub;
  readonly direction = FAN.direction;
  /** The rotor's angle, in turns. */
  angle = 0;
  /** From 0 at rest to 1 at full speed. */
  power = 0;
  readonly #wind: WindZone;
  #ticksLeft = 0;

  constructor(world: World) {
    const position = plus(plus(FAN.hub, FAN.direction, WIND.ahead), [0, 0.3, 0.1]);
    this.#wind = world.addWindZone({ position, radius: WIND.radius, velocity: [0, 0, 0] });
  }

  /** `player` is the point on the ground beneath the player's ghost. */
  tick(player: Vector): void {
    const isBrushed = levelGap(player, FAN.hub) < SWITCH_REACH && player[1] < FAN.hub[1];
    this.#ticksLeft = isBrushed ? RUN_TICKS : Math.max(0, this.#ticksLeft - 1);
    const isOn = this.#ticksLeft > 0;
    if (!isOn && this.power === 0) return;
    const seconds = isOn ? SPIN.upSeconds : SPIN.downSeconds;
    this.power = towards(this.power, Number(isOn), 1 / tickAt(seconds));
    this.angle += (this.power * SPIN.turnsPerSecond) / TICKS_PER_SECOND;
    const buffet: Vector = [0, BUFFET.share * wave(BUFFET.cycles * this.angle), 0];
    const velocity = plus([0, 0, 0], plus(FAN.direction, buffet), this.power * WIND.speed);
    this.#wind.tune({ velocity });
  }
}
