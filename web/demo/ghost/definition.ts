import type { SceneDefinition } from '../../replay/scene-definition.js';
import { EXPRESSIONS } from '../../sim/ghost.js';
import type { Ghost } from '../../sim/index.js';
import { listTunables } from '../../sim/tunables.js';
import { direct, GHOST_ACTIONS, type GhostAction } from './action.js';
import { summariseHem } from './hem-summary.js';
import { PROPS } from './props.js';
import { GHOST_STYLES } from './styles.js';

/** Everything in a ghost's scene meets everything else. */
export const listGhostSettings = async () =>
  (await listTunables('ghost')).filter(({ name }) => name !== 'layers' && name !== 'bodyCollision');

export const ghostDefinition: Omit<
  SceneDefinition<Ghost, GhostAction>,
  'hash' | 'dispose' | 'warningFor'
> = {
  name: 'ghost',
  page: 'index.html',
  // The ghost sets off, stops, hops, then floats away from the camera and stops again.
  defaultRoute: {
    version: 1,
    scene: 'ghost',
    seed: 1,
    duration: 9,
    settings: {},
    events: [
      { t: 0.8, steer: [1, 0] },
      { t: 2.2, steer: [0, 0] },
      { t: 2.9, hop: true },
      { t: 4.2, steer: [-0.7, -0.7] },
      { t: 5.6, steer: [0, 0] },
    ],
  },
  highlights: [0.6, 1.2, 1.8, 2.8, 3.3, 3.8, 5.2, 9],
  actions: GHOST_ACTIONS,
  namesInActions: EXPRESSIONS,
  continuousActions: ['steer'],
  releaseAll: { release: true, steer: [0, 0], lookAt: null, express: null },
  // The routes that people have stored lead this ghost through the props, so it is not solid.
  tunables: async () =>
    (await listGhostSettings()).map((each) =>
      each.name === 'solid' ? { ...each, value: 0 } : each,
    ),
  styles: GHOST_STYLES,

  populate(world, settings) {
    for (const prop of PROPS) world.addCollider(prop);
    return world.addGhost({ solid: false, ...settings });
  },
  act: direct,
  measure: (ghost) => ({ ...ghost.metrics() }),

  tabled: ['position', 'hemLag', 'hemSpread', 'stretchMean', 'stretchP99'],
  plotted: { hemLag: 'm', hemSpread: 'm' },
  actionLabel: (name, { steer }) =>
    name === 'steer' && steer?.every((part) => part === 0) ? 'stop' : name,
  summarise: summariseHem,
};
