/** Takes the events of one body or stitch from the module, and queues them for its listeners. */
import { CG_EVENT_CONTACT, CG_EVENT_UNPIN, CgEvent } from './bindings.js';
import { checkChoice, type Vector } from './check.js';
import { checkListener } from './dispatcher.js';
import { checked, type Engine } from './engine.js';
import { ListenerList } from './listener-list.js';
import type { Pointer, ValueOf } from './struct.js';
import type { TickListener } from './tick-listener.js';

/** One kind of event: the module's `CgEventType`, and what listeners are given for it. */
interface EventKind<Event = unknown> {
  type: number;
  decode(event: ValueOf<typeof CgEvent>, engine: Engine): Event;
}

/** A body's kinds of event, by name. */
export type EventTable<Events> = { [Name in keyof Events]: EventKind<Events[Name]> };

export interface CollisionEvent {
  index: number;
  /** One of the world's colliders or of Rapier's, or another body. Null is the floor. */
  collider: object | null;
  position: Vector;
}

export const COLLISION: EventKind<CollisionEvent> = {
  type: CG_EVENT_CONTACT,
  decode: ({ particle, other, position }, { colliders, bodies }) => {
    return {
      index: particle,
      collider: colliders.get(other) ?? bodies.get(other) ?? null,
      position,
    };
  },
};

export const UNPIN: EventKind<{ index: number; position: Vector }> = {
  type: CG_EVENT_UNPIN,
  decode: ({ particle, position }) => ({ index: particle, position }),
};

/** The module's calls for one queue of events. Both return its result. */
export interface EventQueue {
  poll(out: Pointer): number;
  /** Takes the sum of the types that have listeners. */
  enable(types: number): number;
}

export class Events implements TickListener {
  readonly #engine: Engine;
  readonly #queue: EventQueue;
  readonly #channels: (EventKind & {
    name: string;
    listeners: ListenerList<(event: never) => void>;
  })[];
  /** Shared by the events that are queued, so that they can be dropped together. */
  #source = { stale: false };

  constructor(engine: Engine, queue: EventQueue, table: Record<string, EventKind>) {
    this.#engine = engine;
    this.#queue = queue;
    this.#channels = Object.entries(table).map(([name, kind]) => {
      return { ...kind, name, listeners: new ListenerList() };
    });
  }

  /** Returns what removes the listener. */
  add(name: unknown, listener: (event: never) => void): () => void {
    const names = this.#channels.map((channel) => channel.name);
    const index = names.indexOf(checkChoice('event', name, names));
    checkListener(listener);
    const remove = this.#channels[index]?.listeners.add(listener) as () => void;
    const result = this.#enableThoseHeard();
    if (result < 0) remove();
    checked(result, 'this listener');
    return () => {
      remove();
      if (this.#engine.running) this.#enableThoseHeard();
    };
  }

  /** Call it after anything that can make events. */
  collect(): void {
    this.#engine.borrow(CgEvent.size, this.#poll);
  }

  /** Drops the events that are queued, because the state that they speak of is gone. */
  discard(): void {
    this.#source.stale = true;
    this.#source = { stale: false };
  }

  /** For a body or a stitch that is disposed. */
  close(): void {
    for (const { listeners } of this.#channels) listeners.clear();
  }

  afterTick(): void {
    this.collect();
  }

  reset(): void {
    this.discard();
  }

  save(): () => void {
    return () => this.discard();
  }

  /** A field, so that a tick with no events makes no garbage. */
  readonly #poll = (out: Pointer): void => {
    while (this.#queue.poll(out) > 0) this.#enqueue(out);
  };

  #enqueue(address: Pointer): void {
    const engine = this.#engine;
    const raw = CgEvent.read(engine.view, address);
    for (const { type, decode, listeners } of this.#channels) {
      if (type !== raw.type) continue;
      engine.dispatcher.enqueue({ listeners, event: decode(raw, engine), source: this.#source });
    }
  }

  /** The module records only the events that have listeners. */
  #enableThoseHeard(): number {
    const heard = this.#channels.filter(({ listeners }) => listeners.size > 0);
    const types = heard.reduce((sum, { type }) => sum + type, 0);
    return this.#queue.enable(types);
  }
}
