// The ghost's colour and pattern, which settings carry and the simulation never sees.
import { expect, test } from 'vitest';
import { ghostDefinition } from '../../web/demo/ghost/definition.js';
import { sceneNamed } from '../../web/demo/scenes.js';
import { Playback } from '../../web/replay/playback.js';
import { fragmentOf, presetOf, readLink } from '../../web/replay/preset.js';
import { readRoute } from '../../web/replay/read-route.js';
import { Recorder } from '../../web/replay/recorder.js';
import { formatRoute } from '../../web/replay/route.js';
import { SMALL } from '../support.js';

const STYLE = { color: '#2f5d50', pattern: 'stars' };
const read = (text) => readRoute('mine.json', Buffer.from(text), sceneNamed);
const readSettings = async (settings, scene = 'ghost') =>
  (await read(JSON.stringify({ version: 1, scene, settings }))).settings;

test.each(['ghost', 'playground'])('a link to the %s scene carries them', async (name) => {
  const settingsBy = async (settings) =>
    (await readLink(fragmentOf(await presetOf(sceneNamed(name), settings)), sceneNamed)).settings;
  expect(await settingsBy(STYLE)).toMatchObject(STYLE);
  expect(await settingsBy({})).toMatchObject({ color: '#f9f8f5', pattern: 'plain' });
});

test('they are read in any case, and a wrong one is named with its line', async () => {
  expect(await readSettings({ Color: ' #2F5D50', pattern: 'Stars ' })).toEqual(STYLE);
  for (const [settings, message] of [
    [{ color: 'teal' }, /line 1: color must be a colour such as "#e8a598", not "teal"/],
    [{ color: 123456 }, /color must be a colour/],
    [{ pattern: 'paisley' }, /pattern must be "plain" or .* not "paisley"/],
    [{ colour: '#000000' }, /Did you mean "color"/],
  ]) {
    await expect(readSettings(settings)).rejects.toThrow(message);
  }
  await expect(readSettings(STYLE, 'silk')).rejects.toThrow(/Unknown key "color"/);
});

test('a recording keeps a change of style, which does not move the hash as a tuning does', async () => {
  const play = async (settings, tune) => {
    const route = { ...ghostDefinition.defaultRoute, settings, events: [] };
    const playback = await Playback.start(ghostDefinition, route);
    const recorder = new Recorder(playback);
    playback.world.step(5);
    if (tune) {
      playback.act({ tune });
      recorder.record({ tune });
    }
    playback.world.step(5);
    return { route: recorder.finish(), hash: playback.hash(), settings: playback.settings };
  };
  const plain = await play(SMALL);
  const styled = await play({ ...SMALL, pattern: 'dots' }, STYLE);
  expect(styled.hash).toBe(plain.hash);
  expect(styled.settings).toEqual({ ...SMALL, ...STYLE });
  const stored = await read(formatRoute(styled.route));
  expect([stored.settings.pattern, stored.events[0].tune]).toEqual(['dots', STYLE]);

  const mixed = await play(SMALL, { ...STYLE, drag: 3 });
  expect(mixed.hash).toBe((await play(SMALL, { drag: 3 })).hash);
  expect(mixed.hash).not.toBe(plain.hash);
});
