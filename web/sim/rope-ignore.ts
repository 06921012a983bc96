import { Collider } from './collider.js';
import { checked, type Engine } from './engine.js';

/** A collider that comes through a Proxy is still that collider. */
const identityOf = (object: object): object =>
  object instanceof Collider ? object.unwrap() : object;

/** What a rope passes through: a list of the caller's, and whatever its pins are on. */
export class IgnoreSet {
  #listed: ReadonlySet<object> = new Set();
  /** How many pins are on each object. */
  readonly #pinned = new Map<object, number>();
  readonly #includesPinned: boolean;
  /** The handles that stand for those of a coupled world's colliders that it passes through. */
  coupled: readonly number[] = [];

  constructor(includesPinned: boolean) {
    this.#includesPinned = includesPinned;
  }

  get listed(): Iterable<object> {
    return this.#listed;
  }

  set listed(objects: Iterable<object>) {
    this.#listed = new Set(Array.from(objects, identityOf));
  }

  get isEmpty(): boolean {
    return this.#listed.size + this.#pinned.size === 0;
  }

  has(object: object): boolean {
    return this.#listed.has(object) || (this.#includesPinned && this.#pinned.has(object));
  }

  /** Notes that one more pin, or one fewer, is on an object. */
  countPin(object: object | undefined, change: 1 | -1): void {
    if (!object) return;
    const key = identityOf(object);
    const count = (this.#pinned.get(key) ?? 0) + change;
    if (count > 0) this.#pinned.set(key, count);
    else this.#pinned.delete(key);
  }

  recountPins(pins: Iterable<{ object?: object }>): void {
    this.#pinned.clear();
    for (const { object } of pins) this.countPin(object, 1);
  }

  /** The handles of those that are this world's own colliders. Another world's mean nothing here. */
  handles(engine: Engine): Int32Array {
    const isIgnored = (object: object) => object instanceof Collider && this.has(object);
    const ignored = [...engine.colliders].filter(([, collider]) => isIgnored(collider));
    const coupled = this.coupled.filter((id) => engine.colliders.has(id));
    return Int32Array.from([...ignored.map(([id]) => id), ...coupled]);
  }

  /** Tells the module. */
  apply(engine: Engine, body: number): void {
    const handles = this.handles(engine);
    const send = (list: number) => engine.exports.cgBodySetIgnored(body, list, handles.length);
    checked(engine.lend([handles], send), 'this list');
  }
}
