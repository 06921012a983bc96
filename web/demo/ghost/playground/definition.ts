import type { SceneDefinition } from '../../../replay/scene-definition.js';
import { ghostDefinition, listGhostSettings } from '../definition.js';
import { PLAYGROUND_ACTIONS, type PlaygroundAction } from './action.js';
import { Playground } from './playground.js';

/** The playground has the ghost's page and settings, and adds to its actions and metrics. */
export const playgroundDefinition: SceneDefinition<Playground, PlaygroundAction> = {
  ...ghostDefinition,
  name: 'playground',
  // The ghost meets its friend, climbs the steps and floats down, comes through the curtain from behind,
  // and then makes off with the washing.
  defaultRoute: {
    ...ghostDefinition.defaultRoute,
    scene: 'playground',
    duration: 23,
    events: [
      { t: 2.2, goTo: [3.5, 0, 0.4] },
      { t: 3.4, steer: [0, -0.75] },
      { t: 5, goTo: [3.5, 0, -4.3] },
      { t: 6.8, goTo: [1.7, 0, -4.4] },
      { t: 9.2, goTo: [-0.7, 0, -4.5] },
      { t: 10.5, steer: [0, 0.45] },
      { t: 12.8, goTo: [-0.7, 0, -2.1] },
      { t: 13.2, goTo: [-4.6, 0, -2.4] },
      { t: 14.8, goTo: [-4.8, 0, -0.4] },
      { t: 16, steer: [1, 0] },
      { t: 17.2, goTo: [-0.3, 0, 0.5] },
      { t: 20.5, hop: true },
    ],
  },
  highlights: [1.3, 4.4, 8, 11.9, 16.9, 17.5, 19.8, 23],
  actions: PLAYGROUND_ACTIONS,
  tunables: listGhostSettings,

  populate: (world, settings) => new Playground(world, settings),
  act: (playground, action) => playground.act(action),
  warningFor({ cloths }, { cloth = 0, grab }) {
    const last = (cloths[cloth]?.pointCount ?? 0) - 1;
    if (!grab || grab[0] <= last) return undefined;
    return `Cloth ${cloth} has no particle ${grab[0]}, so its last, ${last}, is grabbed.`;
  },
  measure: ({ ghost, left }) => ({ ...ghostDefinition.measure(ghost), left }),
  tabled: [...ghostDefinition.tabled, 'left'],
};
