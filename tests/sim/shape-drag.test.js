import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { TOWER } from '../../web/demo/rope/bridge.js';
import { ropeDefinition } from '../../web/demo/rope/definition.js';
import { editPointsOf } from '../../web/demo/rope/edit-points.js';
import { POLE, polesFor } from '../../web/demo/rope/poles.js';
import { dragEditPoint } from '../../web/demo/rope/shape-drag.js';
import { checkShape } from '../../web/demo/rope/shape-settings.js';
import { Playback } from '../../web/replay/playback.js';
import { distance, least, points, range } from '../support.js';

const start = (settings) =>
  Playback.start(ropeDefinition, {
    ...ropeDefinition.defaultRoute,
    events: [],
    settings: { rain: false, ...settings },
  });

/** Drags a numbered knob straight to a place, and returns the rope as it is built there. */
function drag(play, knob, to) {
  const { shape, ropes } = play.instance;
  play.act({ shape: dragEditPoint(shape, editPointsOf(shape)[knob])(shape, new Vector3(...to)) });
  return points(ropes[3].particles());
}

/** The scene's standing solids, as Rapier has them. */
function fixedSolids({ planks }) {
  const all = planks[0].collider(0).colliderSet.getAll();
  return all
    .filter((collider) => !collider.parent())
    .map((collider) => ({ collider, middle: collider.translation() }));
}

test.each([1, 2, 3])('no drag puts the rope or a pole in a solid (%i)', async (seed) => {
  const play = await start();
  const solids = fixedSolids(play.instance);
  expect(solids.length).toBeGreaterThan(10);
  let draws = 0;
  const random = () => play.world.engine.exports.cgRandom(seed, draws++);
  let arrivals = 0;
  for (const _ of range(50)) {
    const { shape } = play.instance;
    const knob = Math.floor(7 * random());
    // It aims at a pole, at another solid, or anywhere from under the floor to over the bridge.
    const targets = [
      polesFor(shape)[draws % 2].top,
      Object.values(solids[Math.floor(solids.length * random())].middle),
      [8 * random() - 4, 0, 6 * random() - 1],
    ];
    const [x, , z] = targets[Math.floor(3 * random())];
    const to = [x, 3.5 * random() - 1, z];
    const rope = drag(play, knob, to);
    const edited = play.instance.shape;
    checkShape(edited);
    if (distance(editPointsOf(edited)[knob].place.toArray(), to) < 0.01) arrivals++;

    expect(least(rope.map(([, y]) => y))).toBeGreaterThan(0.03);
    const tops = polesFor(edited).map(({ top }) => top);
    const feet = tops.map(([x, , z]) => [x, 0.01, z]);
    const isInSolid = ([x, y, z]) =>
      solids.some(
        ({ collider, middle }) =>
          Math.hypot(x - middle.x, z - middle.z) < 1 && collider.containsPoint({ x, y, z }),
      );
    expect([...rope, ...tops, ...feet].filter(isInSolid)).toEqual([]);
    for (const [x, top, z] of tops) {
      const gaps = rope.map((each) => distance(each, [x, Math.min(each[1], top), z]));
      expect(least(gaps)).toBeGreaterThan(POLE.radius + 0.03);
    }
  }
  expect(arrivals).toBeGreaterThan(5);
  play.dispose();
});

test('a stored shape that is under the floor and the bridge opens, and can be dragged out', async () => {
  const play = await start({ startX: -2.5, startZ: 0, middleY: -1 });
  const positions = () => play.instance.shape.map(({ position }) => position);
  expect(positions().slice(0, 2)).toEqual([
    [-2.5, 1.15, 0],
    [-1.7, -1, 2.9],
  ]);
  for (const z of [0.3, 3]) {
    drag(play, 0, [-2.5, 1.15, z]);
    expect(positions()[0]).toEqual([-2.5, 1.15, z]);
  }
  expect(least(drag(play, 2, [-1.7, 0.5, 2.9]).map(([, y]) => y))).toBeGreaterThan(0);
  drag(play, 0, [-3.5, 1.15, 0]);
  // Its pole leads, and stops just short of the tower's face.
  const gap = polesFor(play.instance.shape)[0].top[2] - POLE.radius - TOWER.size[2] / 2;
  expect(gap).toBeGreaterThan(0);
  expect(gap).toBeLessThan(0.15);
  play.dispose();
});
