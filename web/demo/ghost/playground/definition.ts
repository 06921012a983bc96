import type { SceneDefinition } from '../../../replay/scene-definition.js';
import { ghostDefinition, listGhostSettings } from '../definition.js';
import { PLAYGROUND_ACTIONS, type PlaygroundAction } from './action.js';
import { Playground } from './playground.js';

/** The playground has the ghost's page and settings, and adds to its actions and metrics. */
export const playgroundDefinition: SceneDefinition<Playground, PlaygroundAction> = {
  ...ghostDefinition,
  name: 'playground',
  defaultRoute: {
    ...ghostDefinition.defaultRoute,
    scene: 'playground',
    duration: 50,
    events: [
      // It pulls the cloth from the table, and brings down the bunting.
      { t: 1.6, goTo: [2.5, 0, 4.15] },
      { t: 3.7, goTo: [5, 0, 3.4] },
      { t: 6.2, goTo: [5.2, 0, 1.1] },
      { t: 7.6, goTo: [8.2, 0, 1.1] },
      // It climbs the steps, hops for the kerchief, and floats down.
      { t: 10.6, goTo: [3.5, 0, 0.5] },
      { t: 12.5, goTo: [3.5, 0, -4.35] },
      { t: 14.9, hop: true },
      { t: 17.6, goTo: [1.5, 0, -4.5] },
      // It comes through the curtain from behind, and goes between the chairs.
      { t: 19.2, goTo: [-0.7, 0, -4.7] },
      { t: 20.4, goTo: [-0.7, 0, -1.7] },
      { t: 22, goTo: [-3.5, 0, -2.35] },
      { t: 23.3, goTo: [-3.5, 0, -5.8] },
      { t: 24.8, goTo: [-6, 0, -4.6] },
      // It starts the fan.
      { t: 26, goTo: [-5.1, 0, 0.7] },
      { t: 31.5, goTo: [-5.6, 0, -0.5] },
      // It runs home with the sheet on its head, and they dance.
      { t: 33, goTo: [0.4, 0, -0.2] },
      { t: 46, hop: true },
    ],
  },
  highlights: [1.3, 4.4, 15.3, 22.4, 29.2, 34.6, 38.3, 43],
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
