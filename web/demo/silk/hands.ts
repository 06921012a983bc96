import type { Sheet, Vector } from '../../sim/index.js';

/** A hand pulls hard once it is this many metres ahead of the cloth that it holds. */
const HARD_PULL = 0.36;
/**
 * The cloth can then tear until this many ticks after the last hand lets go. A rip that was stopped
 * half way would stretch its last strands without limit, and they would shred the rest as they snap.
 */
const RIP_TICKS = 30;
/** After a gentle hand lets go, the cloth springs back for this many ticks before it can tear. */
const RELEASE_TICKS = 20;

/**
 * The hands on the silk. A grab is stiff, so on taut cloth the least tug would be a hard pull. These
 * tell the two apart by how far the hand has got ahead.
 */
export class Hands {
  readonly #sheet: Sheet;
  readonly #goals = new Map<number, Vector>();
  #ripTicks = 0;
  #gentleTicks = 0;

  constructor(sheet: Sheet) {
    this.#sheet = sheet;
  }

  /** Whether the cloth is being tugged, and so must not tear. */
  get areGentle(): boolean {
    return this.#gentleTicks > 0;
  }

  grab(particle: number, goal: Vector): void {
    this.#sheet.grab(particle, goal);
    this.#goals.set(particle, goal);
  }

  release(particle?: number): void {
    this.#sheet.release(particle);
    if (particle === undefined) this.#goals.clear();
    else this.#goals.delete(particle);
  }

  tick(): void {
    if (this.#ripTicks > 0 && this.#goals.size === 0) this.#ripTicks--;
    if (this.#gentleTicks > 0) this.#gentleTicks--;
    if (this.#goals.size === 0) return;
    const positions = this.#sheet.particles();
    for (const [particle, goal] of this.#goals) {
      const gaps = goal.map((part, axis) => part - (positions[3 * particle + axis] ?? 0));
      const squaredGap = gaps.reduce((sum, gap) => sum + gap * gap, 0);
      if (squaredGap > HARD_PULL * HARD_PULL) this.#ripTicks = RIP_TICKS;
    }
    this.#gentleTicks = this.#ripTicks > 0 ? 0 : RELEASE_TICKS;
  }
}
