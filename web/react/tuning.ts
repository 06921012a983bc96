import type { Engine } from '../sim/engine.js';
import { defaultsOf, namesUnder, tunablesOf } from '../sim/tunables.js';
import type { Made, Options } from './use-made.js';

/** The options that `tune` takes, each with its default if that is a fixed one. */
export function liveOptions(engine: Engine, kind: 'ghost' | 'cloth'): Options {
  const live = tunablesOf(engine, kind).filter(({ isLive }) => isLive);
  const defaults = defaultsOf(live);
  const names = namesUnder(
    '',
    live.map(({ name }) => name),
  );
  return Object.fromEntries(names.map((name) => [name, defaults[name]]));
}

const losesMember = (group: Options, before: Options) =>
  Object.keys(before).some((name) => before[name] !== undefined && group[name] === undefined);

/** Tunes a body. An option that is taken away goes back to its default. */
export function tuning(body: { tune(changes: object): void }, live: Options): Made['set'] {
  return (name, value = live[name], before) => {
    if (!(name in live) || value === undefined) return false;
    if (before?.constructor === Object && losesMember(Object(value), before as Options))
      return false;
    body.tune({ [name]: value });
    return true;
  };
}
