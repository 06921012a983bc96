import { linearMotion } from '../../replay/route.js';
import { peakOf, type SceneDefinition } from '../../replay/scene-definition.js';
import { CG_MAX_GRABS } from '../../sim/bindings.js';
import { checkNumber, indexBelow } from '../../sim/check.js';
import { defaultsOf } from '../../sim/tunables.js';
import {
  checkBlade,
  checkGrab,
  checkKnife,
  checkRelease,
  SCENE_BOUNDS,
} from '../shared/actions.js';
import { booleanSetting, numberSetting } from '../shared/settings.js';
import type { RopeAction } from './action.js';
import { SPAN } from './bridge.js';
import { RopeScene, type RopeSceneSettings } from './rope-scene.js';
import {
  checkShape,
  PARTS,
  SHAPE_TUNABLES,
  settingsOfShape,
  shapeOfSettings,
} from './shape-settings.js';

const MAX_POINTS = 65_536;
const BODIES = 9;
const TUNABLES = [
  numberSetting('cubeMass', 10, 1, 100, 'kg'),
  numberSetting('turnRate', 5, -9, 9, 'rad/s'),
  booleanSetting('rain', true),
  booleanSetting('snapping', true),
  ...SHAPE_TUNABLES,
];

export const ropeDefinition: SceneDefinition<RopeScene, RopeAction> = {
  name: 'rope',
  page: 'rope.html',
  // Cubes pile up, a grab plucks the line, and a slash takes one side of the bridge.
  defaultRoute: {
    version: 1,
    scene: 'rope',
    seed: 1,
    duration: 9,
    settings: {},
    events: [
      ...linearMotion<RopeAction>(2, 2.6, [-1.7, 0.6, 2.9], [-1.4, 1.7, 3.2], (to) => ({
        rope: 3,
        grab: [28, ...to],
      })),
      { t: 3, release: true },
      {
        t: 6.5,
        cut: [
          [-2.19, 3, 0.2],
          [-2.19, 0, 0.2],
          [-2.19, 1.5, 1.5],
        ],
      },
    ],
  },
  highlights: [0.4, 1.5, 2.8, 4.5, 6.4, 6.9, 7.5, 9],
  actions: {
    rope: (value) => checkNumber('rope', value, indexBelow(BODIES)),
    grab: (value) => checkGrab(value, MAX_POINTS, SCENE_BOUNDS),
    release: (value) => checkRelease(value, MAX_POINTS),
    cut: checkBlade,
    knife: checkKnife,
    shape: checkShape,
  },
  namesInActions: PARTS,
  maxGrabs: CG_MAX_GRABS,
  bodyKey: 'rope',
  continuousActions: ['shape'],
  tunables: async () => TUNABLES,
  checkSettings: (settings) => checkShape(shapeOfSettings(settings)),
  settingsIn: ({ shape }) => shape && settingsOfShape(shape),
  editedSettings: SHAPE_TUNABLES.map(({ name }) => name),

  populate(world, settings) {
    const all = { ...defaultsOf(TUNABLES), ...settings };
    return RopeScene.create(world, all as unknown as RopeSceneSettings, shapeOfSettings(all));
  },
  act(instance, action) {
    const { rope: number = 0, grab, release, shape, tune } = action;
    if (tune) instance.tune(tune);
    if (shape) instance.reshape(shape);
    instance.cut(action);
    for (const [index, rope] of instance.bodies.entries()) {
      // An edit changes how many points there are, so a number past the end means the last.
      const point = (wanted: number) => Math.min(wanted, rope.pointCount - 1);
      if (release === true) rope.release();
      if (index !== number) continue;
      if (typeof release === 'number') rope.release(point(release));
      if (grab) rope.grab(point(grab[0]), [grab[1], grab[2], grab[3]]);
    }
  },
  warningFor({ bodies }, { rope = 0, grab }) {
    const last = (bodies[rope]?.pointCount ?? 0) - 1;
    if (!grab || grab[0] <= last) return undefined;
    return `Rope ${rope} has no point ${grab[0]}, so its last, ${last}, is grabbed.`;
  },
  measure({ bodies, ropes, planks }) {
    const each = bodies.map((body) => body.metrics());
    const total = (name: 'particles' | 'brokenLinks') =>
      each.reduce((sum, metrics) => sum + metrics[name], 0);
    const speeds = planks
      .map((plank) => plank.linvel())
      .map(({ x, y, z }) => Math.sqrt(x * x + y * y + z * z));
    return {
      particles: total('particles'),
      brokenLinks: total('brokenLinks'),
      stretchMax: Math.max(...each.slice(0, ropes.length).map(({ stretchMax }) => stretchMax)),
      sag: SPAN.height - Math.min(...planks.map((plank) => plank.translation().y)),
      plankSpeed: Math.max(...speeds),
    };
  },
  hash: (instance) => instance.hash(),
  dispose: (instance) => instance.dispose(),

  tabled: ['sag', 'plankSpeed', 'stretchMax', 'brokenLinks'],
  plotted: { sag: 'm', plankSpeed: 'm/s' },
  summarise: (samples) => [peakOf('sag', samples, 'm'), peakOf('plankSpeed', samples, 'm/s')],
};
