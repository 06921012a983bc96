/** The flags that several commands take, and reading their values. */

import { readFileSync, statSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import { SCENE_NAMES, sceneNamed } from '../../web/demo/scenes.js';
import { DEFAULT_SCENE } from '../../web/demo/shared/scene-finder.js';
import { InputError } from '../../web/replay/json-file.js';
import { isLink, readLink } from '../../web/replay/preset.js';
import { checkRouteSize, ROUTE_TIME, readRoute } from '../../web/replay/read-route.js';
import type { Route, Settings } from '../../web/replay/route.js';
import type { SceneDefinition } from '../../web/replay/scene-definition.js';
import { listSettings } from '../../web/replay/settings.js';
import { literal, matchName, unknownName } from '../../web/replay/typed-text.js';
import { checkNumber, type Limits } from '../../web/sim/check.js';
import { SEED } from '../../web/sim/world.js';
import { explain } from './output.js';

const SCENE_FLAG = {
  scene: {
    value: 'NAME',
    help: `One of: ${SCENE_NAMES.join(', ')}. Default: the route's or the preset's, or ${DEFAULT_SCENE}.`,
  },
} as const;

export const PRESET_FLAG = {
  preset: { value: 'FILE', help: 'Settings from a preset file, or from a share link.' },
} as const;

export const ROUTE_FLAGS = {
  ...SCENE_FLAG,
  route: { value: 'FILE', help: "The route to play. Default: the scene's own." },
  seed: { value: 'N', help: "Replaces the route's seed." },
  ...PRESET_FLAG,
  set: { value: 'NAME=VALUE', repeats: true, help: 'Replaces a setting. May be repeated.' },
} as const;

/** Turns the simulation's complaint about a value into one about the command line. */
function asInput<Value>(check: () => Value): Value {
  try {
    return check();
  } catch (error) {
    throw new InputError((error as Error).message);
  }
}

export function readNumber(flag: string, text: string, limits: Limits): number {
  return asInput(() => checkNumber(flag, literal(text), limits));
}

export const DURATION_FLAG = {
  duration: { value: 'S', help: `Seconds, up to ${ROUTE_TIME.max}. Default: the route's.` },
} as const;

export function readDuration(text: string | undefined, route: Route): number {
  return text ? readNumber('--duration', text, { ...ROUTE_TIME, min: 0.01 }) : route.duration;
}

export function readScene(name: string | undefined): SceneDefinition {
  return asInput(() => sceneNamed(name));
}

/** npm runs a script in the project's root, but a path is meant from where the user stands. */
export function userPath(path: string): string {
  return resolve(process.env.INIT_CWD ?? '.', path);
}

/** The full path for `--out`, whose ending must be one of `extensions`. */
export function outputFile(path: string, extensions: readonly string[]): string {
  if (extensions.includes(extname(path).toLowerCase())) return userPath(path);
  throw new InputError(`--out must end in ${extensions.join(' or ')}, unlike "${path}".`);
}

/** Reads `name=a,b,c`, and checks each value against the scene's setting of that name. */
export async function readAssignment(flag: string, text: string, scene: SceneDefinition) {
  const [, typed, list] = text.match(/^\s*([^=]+?)\s*=(.*)$/s) ?? [];
  if (!typed || !list) throw new InputError(`${flag} needs NAME=VALUE, not "${text}".`);
  const settings = await listSettings(scene);
  const names = settings.map((other) => other.name);
  const name = matchName(typed, names);
  const setting = settings.find((candidate) => candidate.name === name);
  if (!setting)
    throw new InputError(unknownName('setting', name, names, `The ${scene.name} scene`));
  const texts = flag === '--sweep' ? list.split(',') : [list];
  return {
    name,
    values: texts.map((value) => asInput(() => setting.check(literal(value)))),
  };
}

function readRouteFile(path: string): Promise<Route> {
  const bytes = explain(`Cannot read ${path}`, () => {
    const stats = statSync(userPath(path));
    if (!stats.isFile()) throw new InputError(`${path} is not a file.`);
    checkRouteSize(path, stats.size);
    return readFileSync(userPath(path));
  });
  return readRoute(path, bytes, sceneNamed);
}

export async function readPreset(
  fileOrLink: string | undefined,
  scene: SceneDefinition,
): Promise<Settings> {
  return fileOrLink ? settingsFor(scene, await openPreset(fileOrLink)) : {};
}

export function openPreset(fileOrLink: string): Promise<Route> {
  return isLink(fileOrLink) ? readLink(fileOrLink, sceneNamed) : readRouteFile(fileOrLink);
}

export function settingsFor(scene: SceneDefinition, preset: Route): Settings {
  if (preset.scene === scene.name) return preset.settings;
  throw new InputError(`The preset is for ${preset.scene}, not for ${scene.name}.`);
}

/** Changes a route's settings and checks it again, because an event may not suit the new ones. */
export async function withSettings(route: Route, changes: Settings): Promise<Route> {
  const changed = { ...route, settings: { ...route.settings, ...changes } };
  return readRoute(
    'The route with these settings',
    Buffer.from(JSON.stringify(changed)),
    sceneNamed,
  );
}

/** The route that ROUTE_FLAGS describe. */
export async function chooseRoute(given: {
  scene?: string;
  route?: string;
  seed?: string;
  preset?: string;
  set?: string[];
}): Promise<{ scene: SceneDefinition; route: Route }> {
  const preset = given.preset ? await openPreset(given.preset) : undefined;
  const asked = readScene(given.scene ?? preset?.scene);
  const route = given.route ? await readRouteFile(given.route) : asked.defaultRoute;
  if (given.scene && route.scene !== asked.name) {
    throw new InputError(`${given.route} is a route for ${route.scene}, not for ${asked.name}.`);
  }
  const scene = readScene(route.scene);
  const settings = { ...(preset && settingsFor(scene, preset)) };
  for (const text of given.set ?? []) {
    const { name, values } = await readAssignment('--set', text, scene);
    for (const value of values) settings[name] = value;
  }
  const seed = given.seed ? readNumber('--seed', given.seed, SEED) : route.seed;
  return { scene, route: await withSettings({ ...route, seed }, settings) };
}
