import { CG_ERROR_LIMIT, CG_MAX_ROPE_PINS, CgPinDef } from './bindings.js';
import type { Body } from './body.js';
import { Collider } from './collider.js';
import { checked } from './engine.js';
import type { IgnoreSet } from './rope-ignore.js';
import { type CheckedPin, Pin, type PinHolder } from './rope-pin.js';

/** A rope's pins. The module knows which there are, and this has the object for each. */
export class PinSet<Rope extends Body<unknown>> implements PinHolder<Rope> {
  readonly rope: Rope;
  readonly #ignored: IgnoreSet;
  /** By handle, in the order that they were added. */
  #live = new Map<number, Pin<Rope>>();
  /** Those that have been disposed, and that a reset may bring back. */
  #removed = new Map<number, Pin<Rope>>();
  #list: readonly Pin<Rope>[] | undefined;

  /** The rope has just been made with these pins. */
  constructor(rope: Rope, ignored: IgnoreSet, pins: readonly CheckedPin[]) {
    this.rope = rope;
    this.#ignored = ignored;
    for (const [index, handle] of this.#handles().entries()) {
      this.#live.set(handle, new Pin(this, handle, pins[index] as CheckedPin));
    }
  }

  get list(): readonly Pin<Rope>[] {
    this.#list ??= [...this.#live.values()];
    return this.#list;
  }

  has(handle: number): boolean {
    return this.#live.has(handle);
  }

  add(options: CheckedPin): Pin<Rope> {
    const { engine, exports, handle: rope } = this.rope;
    const handle = engine.pass(CgPinDef, options.def, (def) => exports.cgRopeAddPin(rope, def));
    if (handle === CG_ERROR_LIMIT) {
      throw new RangeError(`A rope has at most ${CG_MAX_ROPE_PINS} pins.`);
    }
    const pin = new Pin(this, checked(handle, 'this pin'), options);
    this.#live.set(handle, pin);
    this.#list = undefined;
    this.onObjectChanged(undefined, pin.object);
    return pin;
  }

  /** Drops those that have let go in a tick. The loop is plain, so that a tick makes no garbage. */
  dropReleased(): void {
    const { list, rope } = this;
    for (let i = 0; i < list.length; i++) {
      const pin = list[i];
      if (
        pin?.breakForce &&
        rope.exports.cgRopeNextPin(rope.handle, pin.handle - 1) !== pin.handle
      ) {
        this.#drop(pin, true);
      }
    }
  }

  remove(pin: Pin<Rope>): void {
    this.#drop(pin, this.rope.exports.cgRopeRemovePin(this.rope.handle, pin.handle) > 0);
  }

  #drop(pin: Pin<Rope>, mayComeBack: boolean): void {
    if (mayComeBack) this.#removed.set(pin.handle, pin);
    this.#live.delete(pin.handle);
    this.#list = undefined;
    this.onObjectChanged(pin.object, undefined);
  }

  onObjectChanged(before: object | undefined, now: object | undefined): void {
    if (before === now) return;
    this.#ignored.countPin(before, -1);
    this.#ignored.countPin(now, 1);
    // The module knows only the world's own colliders. The Rapier adapter asks about the rest.
    if (before instanceof Collider || now instanceof Collider) {
      this.#ignored.apply(this.rope.engine, this.rope.handle);
    }
  }

  onRebuilt(): void {
    this.#removed.clear();
  }

  onReset(): void {
    const known = (handle: number) => this.#live.get(handle) ?? this.#removed.get(handle);
    const pins = this.#handles().flatMap((handle) => known(handle) ?? []);
    this.#adopt(new Map(pins.map((pin) => [pin.handle, pin])), new Map());
  }

  /** Returns what puts the present pins back. */
  save(): () => void {
    const [live, removed] = [new Map(this.#live), new Map(this.#removed)];
    return () => this.#adopt(new Map(live), new Map(removed));
  }

  #adopt(live: Map<number, Pin<Rope>>, removed: Map<number, Pin<Rope>>): void {
    this.#live = live;
    this.#removed = removed;
    this.#list = undefined;
    this.#ignored.recountPins(live.values());
  }

  #handles(): number[] {
    const { exports, handle: rope } = this.rope;
    const handles = [];
    for (
      let pin = exports.cgRopeNextPin(rope, 0);
      pin > 0;
      pin = exports.cgRopeNextPin(rope, pin)
    ) {
      handles.push(pin);
    }
    return handles;
  }
}
