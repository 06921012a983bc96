/** The one reader of route files, for the page and the capture tools alike. */
import type { Node } from 'jsonc-parser';
import { checkNumber, type Limits, quote } from '../sim/check.js';
import { SEED } from '../sim/world.js';
import { InputError, JsonFile } from './json-file.js';
import {
  MAX_ROUTE_BYTES,
  MAX_ROUTE_SECONDS,
  ROUTE_VERSION,
  type Route,
  type RouteEvent,
  type Settings,
} from './route.js';
import type { SceneDefinition, SceneFinder } from './scene-definition.js';
import { defaultSettings, listSettings, type Setting } from './settings.js';
import { matchName } from './typed-text.js';

export const ROUTE_TIME: Limits = { min: 0, max: MAX_ROUTE_SECONDS, unit: 's' };
/** How long a route with no duration runs on after its last event, in seconds. */
const RUN_OUT = 3;

/** Refuses a huge route by its size alone, so that the file need not be read. */
export function checkRouteSize(name: string, bytes: number): void {
  if (bytes <= MAX_ROUTE_BYTES) return;
  throw new InputError(`${name} is too large: a route may take ${MAX_ROUTE_BYTES / 2 ** 20} MiB.`);
}

/**
 * The version is checked first, because a newer format may have keys that this reader does not
 * know.
 */
function checkVersion(file: JsonFile): void {
  const isVersion = ([key]: Node[]) => matchName(key?.value, ['version']) === 'version';
  const properties = file.root.type === 'object' ? file.root.children : [];
  const node = properties?.map(({ children = [] }) => children).find(isVersion)?.[1];
  if (!node) return;
  file.value(node, (version) => {
    if (version === ROUTE_VERSION) return;
    const newer = typeof version === 'number' && version > ROUTE_VERSION;
    const advice = newer ? ' This route needs a newer Cloth Ghost.' : '';
    throw new Error(`version must be ${ROUTE_VERSION}, not ${quote(version)}.${advice}`);
  });
}

function readSettings(file: JsonFile, node: Node, title: string, known: Setting[]): Settings {
  const names = known.map(({ name }) => name);
  const members = file.members(node, title, names);
  const settings: Record<string, Settings[string]> = {};
  for (const setting of known) {
    const member = members.get(setting.name);
    if (!member) continue;
    settings[setting.name] = file.value(member, (value) => {
      if (title === 'settings' || setting.isLive) return setting.check(value);
      throw new Error(`${setting.name} cannot change on the way. Put it in "settings".`);
    });
  }
  return settings;
}

function readEvent(
  file: JsonFile,
  node: Node,
  scene: SceneDefinition,
  known: Setting[],
  settings: Settings,
): RouteEvent {
  const actions = [...Object.keys(scene.actions), 'tune'];
  const members = file.members(node, `An event of the ${scene.name} scene`, ['t', ...actions]);
  const time = members.get('t');
  if (!time) throw file.errorAt(node, 'This event needs "t", its time in seconds.');
  if (members.size === 1)
    throw file.errorAt(node, `This event needs one of ${actions.join(', ')}.`);

  const event: RouteEvent = { t: file.value(time, (t) => checkNumber('t', t, ROUTE_TIME)) };
  for (const [name, check] of Object.entries(scene.actions)) {
    const member = members.get(name);
    if (!member) continue;
    const keep = (value: unknown) => {
      check(value, settings, event);
      Object.assign(event, { [name]: value });
    };
    file.value(member, keep, scene.namesInActions);
  }
  const tune = members.get('tune');
  if (tune) event.tune = readSettings(file, tune, 'tune', known);
  return event;
}

function checkGrabCount(
  file: JsonFile,
  events: { node: Node; event: RouteEvent }[],
  { maxGrabs, bodyKey }: SceneDefinition,
): void {
  if (!maxGrabs) return;
  const held = new Set<string>();
  for (const { node, event } of events) {
    const { grab, release } = event;
    const body = bodyKey ? (Reflect.get(event, bodyKey) ?? 0) : 0;
    if (release === true) held.clear();
    held.delete(`${body} ${release}`);
    if (grab && held.add(`${body} ${grab[0]}`).size > maxGrabs) {
      throw file.errorAt(
        node,
        `At most ${maxGrabs} particles can be held at once. Release some first.`,
      );
    }
  }
}

/** Reads a route, or throws an InputError that names the file, the line and the cause. */
export async function readRoute(
  name: string,
  bytes: Uint8Array,
  findScene: SceneFinder,
): Promise<Route> {
  checkRouteSize(name, bytes.length);
  const file = new JsonFile(name, bytes);
  checkVersion(file);
  const keys = ['version', 'scene', 'seed', 'duration', 'settings', 'events'];
  const members = file.members(file.root, 'A route', keys);
  if (!members.has('version')) {
    throw file.errorAt(file.root, `A route needs "version": ${ROUTE_VERSION}.`);
  }
  const optional = <Value>(key: string, check: (value: unknown) => Value) => {
    const node = members.get(key);
    return node && file.value(node, check);
  };

  const scene = optional('scene', findScene) ?? file.value(file.root, () => findScene(undefined));
  const known = await listSettings(scene);
  const given = members.get('settings');
  const settings = given ? readSettings(file, given, 'settings', known) : {};
  const inForce = { ...(await defaultSettings(scene)), ...settings };
  if (given) file.value(given, () => scene.checkSettings?.(inForce));
  const list = members.get('events');
  if (list && list.type !== 'array') throw file.errorAt(list, 'events must be an array.');
  const read = (list?.children ?? [])
    .map((node) => ({ node, event: readEvent(file, node, scene, known, inForce) }))
    .sort((a, b) => a.event.t - b.event.t); // stable: events of one moment keep their order
  checkGrabCount(file, read, scene);
  const events = read.map(({ event }) => event);
  const last = events.at(-1);
  return {
    version: ROUTE_VERSION,
    scene: scene.name,
    seed: optional('seed', (seed) => checkNumber('seed', seed, SEED)) ?? 1,
    duration:
      optional('duration', (duration) => checkNumber('duration', duration, ROUTE_TIME)) ??
      (last ? Math.min(last.t + RUN_OUT, MAX_ROUTE_SECONDS) : 0),
    settings,
    events,
  };
}
