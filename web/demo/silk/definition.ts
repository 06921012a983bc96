import { linearMotion } from '../../replay/route.js';
import { peakOf, type SceneDefinition } from '../../replay/scene-definition.js';
import { CG_MAX_GRABS } from '../../sim/bindings.js';
import { checkBoolean, checkVector } from '../../sim/check.js';
import { defaultsOf } from '../../sim/tunables.js';
import {
  checkBlade,
  checkGrab,
  checkKnife,
  checkRelease,
  SCENE_BOUNDS,
} from '../shared/actions.js';
import { booleanSetting, numberSetting } from '../shared/settings.js';
import type { SilkAction } from './action.js';
import { CLOTH, SilkScene, type SilkSettings } from './silk-scene.js';

const PARTICLES = CLOTH.columns * CLOTH.rows;
const HEM = 30 * CLOTH.columns + 42;

const TUNABLES = [
  { ...numberSetting('passes', 12, 1, 32), multipleOf: 1 },
  numberSetting('wind', 1.6, 0, 8, 'm/s'),
  numberSetting('windDirection', 25, -180, 180, '°'),
  numberSetting('open', 0, 0, 1),
  booleanSetting('tethers', true),
  booleanSetting('gravity', true),
  booleanSetting('tearing', true),
  booleanSetting('drop', false, { isLive: false }),
];

export const silkDefinition: SceneDefinition<SilkScene, SilkAction> = {
  name: 'silk',
  page: 'silk.html',
  // The ball goes through the curtain, a grab rips it, and a slash takes a corner off.
  defaultRoute: {
    version: 1,
    scene: 'silk',
    seed: 1,
    duration: 9,
    settings: {},
    events: [
      ...linearMotion<SilkAction>(0.8, 1.3, [0.85, 0.3, 0.6], [0.2, 1.3, 0.9], (ball) => ({
        ball,
      })),
      ...linearMotion<SilkAction>(1.3, 2.8, [0.2, 1.3, 0.9], [-0.2, 1.3, -1.5], (ball) => ({
        ball,
      })),
      ...linearMotion<SilkAction>(2.9, 3.6, [-0.2, 1.3, -1.5], [-1.9, 0.3, -0.9], (ball) => ({
        ball,
      })),
      ...linearMotion<SilkAction>(4.2, 5.2, [0.35, 1.05, 0.2], [0.9, 0.3, 1.1], (to) => ({
        grab: [HEM, ...to],
      })),
      { t: 5.5, release: true },
      {
        t: 6.5,
        cut: [
          [0, 1.4, 5],
          [-3, 2.2, -5],
          [0.6, -0.2, -5],
        ],
      },
    ],
  },
  highlights: [0.5, 2, 2.5, 4.8, 5.4, 6.4, 6.8, 9],
  actions: {
    grab: (value) => checkGrab(value, PARTICLES, SCENE_BOUNDS),
    release: (value) => checkRelease(value, PARTICLES),
    cut: checkBlade,
    knife: checkKnife,
    ball: (value) => checkVector('ball', value, SCENE_BOUNDS),
    letGo: (value) => checkBoolean('letGo', value),
  },
  maxGrabs: CG_MAX_GRABS,
  continuousActions: ['ball'],
  tunables: async () => TUNABLES,

  populate: (world, settings) =>
    new SilkScene(world, { ...defaultsOf(TUNABLES), ...settings } as unknown as SilkSettings),
  act(silk, action) {
    const { grab, release, ball, letGo, tune } = action;
    if (tune) silk.tune(tune);
    if (release === true) silk.sheet.release();
    if (typeof release === 'number') silk.sheet.release(release);
    if (grab) silk.sheet.grab(grab[0], [grab[1], grab[2], grab[3]]);
    silk.cut(action);
    if (ball) silk.moveBall(ball);
    if (letGo) silk.letGo();
  },
  measure: ({ sheet }) => ({ ...sheet.metrics() }),

  tabled: ['brokenLinks', 'stretchMean', 'stretchP99', 'stretchMax'],
  plotted: { stretchMean: '', stretchMax: '', brokenLinks: '' },
  summarise: (samples) => [peakOf('stretchMean', samples), peakOf('brokenLinks', samples)],
};
