/**
 * A preset is a route with settings and no events, so it has a route's version and reader. A share
 * link carries the same JSON in its fragment, in base64, which cannot be cut short unnoticed.
 */
import { InputError, NotJsonError } from './json-file.js';
import { readRoute } from './read-route.js';
import { ROUTE_VERSION, type Route, type Settings } from './route.js';
import type { SceneDefinition, SceneFinder } from './scene-definition.js';
import { defaultSettings } from './settings.js';

export const LINK_MARK = '#preset=';
/** Mail and chat programs escape a link's characters, sometimes more than once. */
const ESCAPE = /%(?:25)*([\da-f]{2})/gi;
/** What follows the base64, such as a sentence's full stop, is not part of the link. */
const LINK = /#preset=([\w+/=\s-]*)/i;
const DAMAGED = 'This link is damaged or cut short.';

export interface Preset {
  version: typeof ROUTE_VERSION;
  scene: string;
  settings: Settings;
}

/** A preset lists the defaults too, so that it keeps its meaning if they change. */
export async function presetOf(scene: SceneDefinition, settings: Settings): Promise<Preset> {
  return {
    version: ROUTE_VERSION,
    scene: scene.name,
    settings: { ...(await defaultSettings(scene)), ...settings },
  };
}

export function fragmentOf(preset: Preset): string {
  const base64 = btoa(JSON.stringify(preset));
  return LINK_MARK + base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function base64In(link: string): string | undefined {
  const plain = link.replace(ESCAPE, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  return LINK.exec(plain)?.[1];
}

export const isLink = (text: string): boolean => base64In(text) !== undefined;

/** Reads the preset in a link, or throws an InputError that speaks of the link and not of its JSON. */
export async function readLink(link: string, findScene: SceneFinder): Promise<Route> {
  let json: string;
  try {
    json = atob((base64In(link) ?? '').replaceAll('-', '+').replaceAll('_', '/'));
  } catch {
    throw new InputError(DAMAGED);
  }
  const bytes = Uint8Array.from(json, (character) => character.charCodeAt(0));
  return readRoute('The link', bytes, findScene).catch((error: Error) => {
    if (error instanceof NotJsonError) throw new InputError(DAMAGED);
    throw error.cause ? new InputError(`This link cannot be used: ${error.cause}`) : error;
  });
}
