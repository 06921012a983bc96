import { checkChoice, quote } from './check.js';

/** A body's events by name. They are queued during ticks, and told once the meshes are written. */
export class Listeners<Events extends object> {
  readonly #names: readonly (keyof Events & string)[];
  readonly #entries = new Set<{ name: keyof Events; listener: (event: never) => void }>();
  #heard = new Set<keyof Events>();
  readonly #queue: { name: keyof Events; event: unknown }[] = [];

  constructor(names: readonly (keyof Events & string)[]) {
    this.#names = names;
  }

  /** Returns what removes it. */
  add<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): () => void {
    checkChoice('event', name, this.#names);
    if (typeof listener !== 'function') {
      throw new TypeError(`listener must be a function, not ${quote(listener)}.`);
    }
    const entry = { name, listener };
    this.#entries.add(entry);
    this.#recount();
    return () => {
      this.#entries.delete(entry);
      this.#recount();
    };
  }

  /** With none, there is no need to make events at all. */
  hears(name: keyof Events): boolean {
    return this.#heard.has(name);
  }

  queue<Name extends keyof Events>(name: Name, event: Events[Name]): void {
    this.#queue.push({ name, event });
  }

  /** A listener that throws ends the call. The events after it are told at the next. */
  tell(): void {
    for (let next = this.#queue.shift(); next; next = this.#queue.shift()) {
      for (const { name, listener } of [...this.#entries]) {
        if (name === next.name) listener(next.event as never);
      }
    }
  }

  clearQueue(): void {
    this.#queue.length = 0;
  }

  #recount(): void {
    this.#heard = new Set([...this.#entries].map(({ name }) => name));
  }
}
