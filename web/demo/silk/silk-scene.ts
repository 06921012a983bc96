/** The silk scene's simulation: a curtain on rings, or a sheet that falls, and a ball. */
import { STANDARD_GRAVITY, TICK_SECONDS } from '../../sim/engine.js';
import type { Collider, FabricOptions, Sheet, Vector, World } from '../../sim/index.js';
import type { CutAction } from '../shared/actions.js';
import { cuttingIn } from '../shared/cutting.js';

export interface SilkSettings {
  passes: number;
  wind: number;
  windDirection: number;
  open: number;
  tethers: boolean;
  gravity: boolean;
  tearing: boolean;
  drop: boolean;
}

export const CLOTH = { columns: 61, rows: 40, width: 2.4, height: 1.56 };
/** The rings' span is shorter than the cloth, which makes the pleats. */
export const RAIL = { height: 2.2, left: -0.9, span: 1.8, openSpan: 0.5 };
export const RINGS = Array.from({ length: 11 }, (_, ring) => 6 * ring);
export const BALL_RADIUS = 0.3;
const BALL_START = { curtain: [0.85, 0.3, 0.6], drop: [0, 0.85, 0] } as const;

const RING_SPEED = 1.4; // m/s, of the leading ring
const BALL = { rate: 14, maxSpeed: 7 }; // 1/s and m/s
/** The slider is followed by this fraction in each tick. All at once, the cloth would be jerked apart. */
const STIFFENING = 0.03;
/** A gust from behind while the curtain is gathered sends every pleat the same way. */
const GATHERING = { ticks: 30, settlingTicks: 120, wind: [0, 0, 1.5] } as const;

/** Derives the fabric from the number of passes, so that one slider goes from rubber to canvas. */
function fabricFor({ passes, tethers, tearing, drop }: SilkSettings): FabricOptions {
  // The compliance in each pass is constant up to silk, at 12 passes, and falls from there.
  const firming = Math.min(1, (44 - passes) / 32);
  const complianceScale = ((12 * firming) / passes) * ((12 * firming) / passes);
  // It tears well above the strain of hanging untethered in a 4 m/s wind, which falls as the passes rise.
  const tearStrain = 0.2 + (5 + 6 / passes) / passes;
  return {
    inextensible: false,
    substeps: Math.ceil(passes),
    compliance: { shear: 0.15 * complianceScale, bend: 0.6 * complianceScale },
    tethers,
    // Taut tethers would hide the difference that the number of passes makes.
    tetherSlack: 0.36 / (passes * Math.sqrt(passes)),
    tearStrain: tearing ? tearStrain : 0,
    damping: drop ? 1 : 0.5,
  };
}

export class SilkScene {
  readonly sheet: Sheet;
  readonly cut: (action: CutAction) => void;
  readonly drop: boolean;
  /** The ball's position, interpolated between ticks as the mesh is. */
  readonly ball: [number, number, number];
  /** The metres from the first ring to the last. The rings stay on the rail when they let go. */
  ringSpan = RAIL.span;
  hanging: boolean;
  readonly world: World;
  readonly #collider: Collider;
  #settings: SilkSettings;
  #ball: { before: Vector; now: Vector; goal: Vector };
  /** The passes that the cloth has now, which need not be whole. */
  #passes: number;

  constructor(world: World, settings: SilkSettings) {
    const { drop } = settings;
    const start = drop ? BALL_START.drop : BALL_START.curtain;
    this.world = world;
    this.#settings = settings;
    this.#passes = settings.passes;
    this.drop = drop;
    this.hanging = !drop;
    this.ball = [...start];
    this.#ball = { before: start, now: start, goal: start };
    const friction = drop ? 0.9 : 0.12;
    this.#collider = world.addCollider({
      shape: 'sphere',
      radius: BALL_RADIUS,
      position: start,
      friction,
    });
    this.sheet = world.addSheet({
      ...CLOTH,
      ...fabricFor(settings),
      aero: drop ? 0.3 : 0.7,
      gusts: 0.75,
      ...(drop
        ? { orientation: 'horizontal', position: [-CLOTH.width / 2, 1.6, -CLOTH.height / 2] }
        : { position: [-CLOTH.width / 2, RAIL.height, 0], pins: RINGS }),
    });
    this.cut = cuttingIn(world, [this.sheet]);
    world.on('tick', () => this.#tick());
    this.sheet.addTickListener({ beforeFrame: (blend) => this.#showBall(blend) });
    this.tune({});
    if (!drop) this.#gather();
  }

  tune(changes: Partial<SilkSettings>): void {
    this.#settings = { ...this.#settings, ...changes };
    const { wind, windDirection, gravity } = this.#settings;
    const { cgSin: sin, cgCos: cos } = this.world.engine.exports;
    const radians = (windDirection * Math.PI) / 180;
    // A loose sheet gets no wind, so that it can be seen coming to rest.
    const speed = this.hanging ? wind : 0;
    this.world.setWind([speed * sin(radians), 0, speed * cos(radians)]);
    this.world.setGravity([0, gravity ? -STANDARD_GRAVITY : 0, 0]);
    this.#applyFabric();
  }

  moveBall([x, y, z]: Vector): void {
    this.#ball.goal = [x, Math.max(y, BALL_RADIUS), z];
  }

  letGo(): void {
    for (const ring of RINGS) this.sheet.unpin(ring);
    this.hanging = false;
    this.tune({});
  }

  #applyFabric(): void {
    this.sheet.tune(fabricFor({ ...this.#settings, passes: this.#passes }));
  }

  #followSlider(): void {
    const gap = this.#settings.passes - this.#passes;
    if (gap === 0) return;
    const step = STIFFENING * this.#passes;
    this.#passes = gap <= step ? this.#settings.passes : this.#passes + step;
    this.#applyFabric();
  }

  /** Draws the flat cloth in to the rail's length before anyone sees it. */
  #gather(): void {
    this.ringSpan = CLOTH.width;
    this.world.setWind(GATHERING.wind);
    this.world.step(GATHERING.ticks);
    this.tune({});
    this.world.step(GATHERING.settlingTicks);
  }

  #tick(): void {
    this.#followSlider();
    this.#slideRings();
    this.#rollBall();
  }

  #slideRings(): void {
    const wanted = RAIL.span + (RAIL.openSpan - RAIL.span) * this.#settings.open;
    const gap = wanted - this.ringSpan;
    if (gap === 0) return;
    const step = Math.min(RING_SPEED, 0.02 + 5 * Math.abs(gap)) * TICK_SECONDS;
    this.ringSpan = Math.abs(gap) <= step ? wanted : this.ringSpan + Math.sign(gap) * step;
    if (!this.hanging) return;
    for (const [index, ring] of RINGS.entries()) this.sheet.pin(ring, this.ringAt(index));
  }

  ringAt(index: number): Vector {
    const left = Math.min(RAIL.left, -this.ringSpan / 2);
    return [left + (this.ringSpan * index) / (RINGS.length - 1), RAIL.height, 0];
  }

  #rollBall(): void {
    const { now, goal } = this.#ball;
    this.#ball.before = now;
    if (now === goal) return;
    const [x, y, z] = [goal[0] - now[0], goal[1] - now[1], goal[2] - now[2]];
    const distance = Math.sqrt(x * x + y * y + z * z);
    const fraction = Math.min(BALL.rate, BALL.maxSpeed / distance) * TICK_SECONDS;
    this.#ball.now =
      distance < 1e-4
        ? goal
        : [now[0] + x * fraction, now[1] + y * fraction, now[2] + z * fraction];
    this.#collider.moveTo(this.#ball.now);
  }

  #showBall(blend: number): void {
    const { before, now } = this.#ball;
    for (const axis of [0, 1, 2] as const) {
      this.ball[axis] = before[axis] + (now[axis] - before[axis]) * blend;
    }
  }
}
