import { type Engine, startingPoints } from '../sheet.js';
import { JoltWorld } from './jolt-world.js';

export const jolt: Engine = {
  name: 'Jolt',
  hasTethers: true,
  async sheet(n, settings) {
    const world = await JoltWorld.create();
    const { links, particles } = world.addSheet({ ...settings, n, points: startingPoints(n) });
    return { links, particles, step: () => world.step(), dispose: () => world.dispose() };
  },
};
