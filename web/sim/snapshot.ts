import { CG_ERROR_STALE_SNAPSHOT } from './bindings.js';
import { quote } from './check.js';
import { checked, type Engine } from './engine.js';

/** All of a world's state at one moment. It is for that world alone, and is no stored format. */
export class Snapshot {
  readonly #engine: Engine;
  /** The module's state. It is kept outside the module, so that it is freed as any object is. */
  readonly #bytes: Uint8Array;
  readonly #restorers: (() => void)[];

  /** @internal */
  constructor(engine: Engine) {
    const { exports, world } = engine;
    const size = checked(exports.cgWorldSnapshot(world, 0, 0), 'a snapshot');
    this.#engine = engine;
    this.#bytes = engine.borrow(size, (out) => {
      exports.cgWorldSnapshot(world, out, size);
      return new Uint8Array(engine.buffer, out, size).slice();
    });
    this.#restorers = engine.stateListeners().flatMap((listener) => listener.save?.() ?? []);
  }

  /** @internal It changes nothing if it throws. */
  static restore(engine: Engine, snapshot: unknown): void {
    const { exports, world } = engine;
    if (!(snapshot instanceof Snapshot)) {
      throw new TypeError(`snapshot must be one from world.snapshot(), not ${quote(snapshot)}.`);
    }
    const own = snapshot.unwrap();
    if (own.#engine !== engine) {
      throw new TypeError('This snapshot is of another world, and can be restored only there.');
    }
    const bytes = own.#bytes;
    const result = engine.lend([bytes], (at) => exports.cgWorldRestore(world, at, bytes.length));
    if (result === CG_ERROR_STALE_SNAPSHOT) {
      throw new Error(
        'This snapshot cannot be restored: bodies, colliders, stitches, wind zones or blades have been added or removed since it was taken.',
      );
    }
    checked(result, 'this restore');
    for (const restore of own.#restorers) restore();
  }

  /** @internal Gives the object itself, even through a Proxy. */
  readonly unwrap = (): Snapshot => this;
}
