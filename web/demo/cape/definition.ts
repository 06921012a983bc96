import { peakOf, type SceneDefinition } from '../../replay/scene-definition.js';
import { CG_MAX_GRABS } from '../../sim/bindings.js';
import { checkBoolean, checkNumber, indexBelow } from '../../sim/check.js';
import { defaultsOf } from '../../sim/tunables.js';
import { checkGrab, checkRelease, SCENE_BOUNDS } from '../shared/actions.js';
import { numberSetting } from '../shared/settings.js';
import type { CapeAction } from './action.js';
import { CapeScene, type CapeSettings } from './cape-scene.js';
import { loadRunner } from './models.js';

const TUNABLES = [
  numberSetting('speed', 3.4, 0, 5, 'm/s'),
  numberSetting('wind', 1.9, 0, 10, 'm/s'),
];
/** Each of the three cloths has this many vertices. */
const VERTICES = 25 * 27;

export const capeDefinition: SceneDefinition<CapeScene, CapeAction> = {
  name: 'cape',
  page: 'cape.html',
  // The figure runs a lap, is teleported across the track, and slows to a walk.
  defaultRoute: {
    version: 1,
    scene: 'cape',
    seed: 1,
    duration: 9,
    settings: {},
    events: [
      { t: 4.5, teleport: true },
      { t: 6.5, tune: { speed: 0.6 } },
    ],
  },
  highlights: [0.5, 1.4, 2.3, 3.2, 4.5, 4.55, 6, 9],
  actions: {
    cloth: (value) => checkNumber('cloth', value, indexBelow(3)),
    grab: (value) => checkGrab(value, VERTICES, SCENE_BOUNDS),
    release: (value) => checkRelease(value, VERTICES),
    teleport: (value) => checkBoolean('teleport', value),
  },
  maxGrabs: CG_MAX_GRABS,
  bodyKey: 'cloth',
  tunables: async () => TUNABLES,

  populate: async (world, settings) =>
    new CapeScene(world, await loadRunner(), {
      ...defaultsOf(TUNABLES),
      ...settings,
    } as unknown as CapeSettings),
  act(instance, { cloth = 0, grab, release, teleport, tune }) {
    if (tune) instance.tune(tune);
    if (teleport) instance.teleport();
    const body = instance.cloths[cloth]?.body;
    if (release === true) for (const each of instance.cloths) each?.body.release();
    if (typeof release === 'number') body?.release(release);
    if (grab) body?.grab(grab[0], [grab[1], grab[2], grab[3]]);
  },
  measure: ({ cloths: [cape] }) => ({ ...cape?.body.metrics() }),

  tabled: ['stretchMean', 'stretchP99', 'stretchMax'],
  plotted: { stretchMean: '', stretchMax: '' },
  summarise: (samples) => [peakOf('stretchMean', samples), peakOf('stretchMax', samples)],
};
