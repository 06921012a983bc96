/** A scene's settings of both kinds: the simulation's tunables, and the styles that only drawing reads. */
import { checkChoice, quote } from '../sim/check.js';
import { checkTunable, defaultsOf } from '../sim/tunables.js';
import type { Settings } from './route.js';
import type { SceneDefinition, Style } from './scene-definition.js';
import { matchName } from './typed-text.js';

export interface Setting {
  name: string;
  isLive: boolean;
  /** Returns the value as it is stored, or throws. */
  check(value: unknown): Settings[string];
}

function checkStyle({ name, choices }: Style, value: unknown): string {
  if (choices) return checkChoice(name, matchName(value, choices), choices);
  if (typeof value === 'string' && /^\s*#[\da-f]{6}\s*$/i.test(value))
    return value.trim().toLowerCase();
  throw new TypeError(`${name} must be a colour such as "#e8a598", not ${quote(value)}.`);
}

export async function listSettings(scene: SceneDefinition): Promise<Setting[]> {
  const tunables = (await scene.tunables()).map((tunable): Setting => {
    return { ...tunable, check: (value) => checkTunable(tunable, value) };
  });
  const styles = (scene.styles ?? []).map((style): Setting => {
    return { name: style.name, isLive: true, check: (value) => checkStyle(style, value) };
  });
  return [...tunables, ...styles];
}

export async function defaultSettings(scene: SceneDefinition): Promise<Settings> {
  const styles = (scene.styles ?? []).map(({ name, value }) => [name, value]);
  return { ...defaultsOf(await scene.tunables()), ...Object.fromEntries(styles) };
}

export function withoutStyles({ styles = [] }: SceneDefinition, settings: Settings): Settings {
  const isSimulated = ([name]: [string, unknown]) => styles.every((style) => style.name !== name);
  return Object.fromEntries(Object.entries(settings).filter(isSimulated));
}
