import { startPage } from '../page/start.js';
import { Gestures } from '../studio/gestures.js';
import { capeScene } from './cape-scene.js';
import { FittingRoom } from './fitting-room.js';
import { ParadeView } from './parade-view.js';

startPage({
  scene: capeScene,
  panel: {
    openWhenWide: true,
    sliders: { 'Pace (m/s)': 'speed', 'Wind (m/s)': 'wind' },
    viewSwitches: { Wireframe: 'wireframe' },
    actions: { Teleport: { teleport: true } },
  },
  calmSettings: { speed: 0.6, wind: 0.8 },
  createView: (canvas, parade) => new ParadeView(canvas, parade),
  createInput: (view) => new Gestures(view, (ray) => view.take(ray), { cuts: false }),
  extend: (live, panel) => void new FittingRoom(live, panel),
});
