import type { Engine } from '../sim/engine.js';
import type { Rope } from '../sim/index.js';
import { BodyMirror } from './body-mirror.js';
import { ColliderMirror } from './collider-mirror.js';
import type { Loads } from './loads.js';
import type { Collider, RigidBody, Xyz } from './rapier-types.js';
import { isSolid } from './search.js';

/** For how many ticks a collider that no body is near is kept, in case one comes back. */
const KEPT_TICKS = { plain: 30, mesh: 3600 };

/** Keeps in the module those of Rapier's bodies and colliders that cloth, ropes or ghosts are near. */
export class Mirrors {
  readonly #engine: Engine;
  readonly #bodies = new Map<RigidBody | Collider, BodyMirror>();
  readonly #colliders = new Map<Collider, { mirror: ColliderMirror; ticksFar: number }>();
  /** What each rope was last told to pass through. */
  #ignored = new WeakMap<Rope, string>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Brings all up to date for a tick, with these colliders and these tied bodies among them. */
  beforeTick(near: readonly Collider[], tied: readonly RigidBody[], gravity: Xyz): void {
    this.#dropStale(new Set(near));
    const wanted = [...near, ...this.#colliders.keys()].map((each) => this.#ownerOf(each));
    const inUse = new Set([...wanted, ...tied.map((body) => this.of(body))]);
    for (const [source, mirror] of this.#bodies) {
      if (inUse.has(mirror)) {
        mirror.beforeTick(gravity);
        continue;
      }
      mirror.dispose();
      this.#bodies.delete(source);
    }
    for (const collider of near) this.#add(collider);
  }

  /** Has the module hold these colliders where they are, for a rope to settle on. */
  holdStill(colliders: readonly Collider[]): void {
    this.#dropStale(new Set(colliders));
    for (const collider of [...colliders, ...this.#colliders.keys()])
      this.#ownerOf(collider).holdStill();
    for (const collider of colliders) this.#add(collider);
  }

  /** Rapier's step has so many `substeps`, each of which adds to a body's velocity and then moves it. */
  afterTick(loads: Loads, substeps: number): void {
    const carry = (substeps + 1) / (2 * substeps);
    for (const mirror of this.#bodies.values()) mirror.afterTick(loads, carry);
  }

  /** Has a rope pass through what it ignores, and through any of the `others`. */
  applyIgnored(rope: Rope, others?: ReadonlySet<Collider>): void {
    const { ignored } = rope;
    const handles = [...(ignored.isEmpty && !others ? [] : this.#colliders)].flatMap(
      ([collider, { mirror }]) => {
        const { body } = mirror.owner;
        return ignored.has(collider) || (body && ignored.has(body)) || others?.has(collider)
          ? mirror.handles
          : [];
      },
    );
    if (this.#ignored.get(rope) === String(handles)) return;
    ignored.coupled = handles;
    ignored.apply(this.#engine, rope.handle);
    this.#ignored.set(rope, String(handles));
  }

  /** For when the ropes have gone back to what they ignored at another time. */
  forgetIgnored(): void {
    this.#ignored = new WeakMap();
  }

  of(body: RigidBody): BodyMirror {
    return this.#mirrorOf(body, body);
  }

  dispose(): void {
    for (const { mirror } of this.#colliders.values()) mirror.dispose();
    for (const mirror of this.#bodies.values()) mirror.dispose();
  }

  #ownerOf(collider: Collider): BodyMirror {
    const body = collider.parent();
    return this.#mirrorOf(body, body ?? collider);
  }

  #mirrorOf(body: RigidBody | null, source: RigidBody | Collider): BodyMirror {
    const mirror = this.#bodies.get(source) ?? new BodyMirror(this.#engine, body, source);
    this.#bodies.set(source, mirror);
    return mirror;
  }

  #dropStale(near: ReadonlySet<Collider>): void {
    for (const [collider, kept] of this.#colliders) {
      kept.ticksFar = near.has(collider) ? 0 : kept.ticksFar + 1;
      const isDue = kept.ticksFar > KEPT_TICKS[kept.mirror.hasMesh ? 'mesh' : 'plain'];
      if (!isDue && collider.isValid() && isSolid(collider)) continue;
      kept.mirror.dispose();
      this.#colliders.delete(collider);
    }
  }

  #add(collider: Collider): void {
    const known = this.#colliders.get(collider)?.mirror;
    if (known?.isCurrent()) return;
    known?.dispose();
    this.#colliders.set(collider, {
      mirror: new ColliderMirror(this.#engine, collider, this.#ownerOf(collider)),
      ticksFar: 0,
    });
  }
}
