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
      // It makes off with the sheet, and starts the fan.
      { t: 1.6, goTo: [-5.6, 0, -0.55] },
      { t: 4.6, goTo: [-5, 0, 0.65] },
      // It goes between the chairs, and comes through the curtain from behind.
      { t: 8, goTo: [-3.7, 0, -2.2] },
      { t: 9.2, goTo: [-3.5, 0, -6] },
      { t: 11.4, goTo: [-0.7, 0, -5] },
      { t: 14, goTo: [-0.7, 0, -0.8] },
      // It climbs the steps, hops for the kerchief, and floats down.
      { t: 15.5, goTo: [3.5, 0, 0.6] },
      { t: 17.3, goTo: [3.5, 0, -4.3] },
      { t: 20, hop: true },
      { t: 22.5, goTo: [3.5, 0, -3.6] },
      { t: 23, goTo: [5.4, 0, -3.3] },
      // It brings down the bunting, and pulls the cloth from the table.
      { t: 24.5, goTo: [5.2, 0, 0.8] },
      { t: 26.2, goTo: [8.3, 0, 1.2] },
      { t: 28.5, goTo: [7.4, 0, 4.6] },
      { t: 30, goTo: [3.6, 0, 5.3] },
      { t: 32, goTo: [4.6, 0, 3.6] },
      { t: 33.5, goTo: [2.2, 0, 3.2] },
      // It leads them home to dance.
      { t: 34.5, goTo: [0.3, 0, 0.5] },
      { t: 47, hop: true },
    ],
  },
  highlights: [3.2, 7, 10.8, 15.6, 22.4, 30.4, 43, 49],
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
