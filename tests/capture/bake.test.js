import { Box3, MathUtils, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { sceneNamed } from '../../web/demo/scenes.js';
import { projectText } from '../examples.js';
import { drawnPoints, drawnTriangles } from '../sim/drawn.js';
import { areaOf, least, mean, most, range, SMALL, trianglesOf } from '../support.js';
import { bake } from './baked.js';
import { workFolder } from './commands.js';

const folder = workFolder();
const TINY = { rings: 16, segments: 32 };
const sum = (values) => values.reduce((a, b) => a + b);
const rms = (values) => Math.sqrt(mean(values.map((value) => value * value)));
const drawnArea = (mesh) => sum(drawnTriangles(mesh).map((triangle) => triangle.getArea()));
const areaOfBody = (body) => sum(trianglesOf(body).map((each) => Math.hypot(...areaOf(each))));
const boxOf = (mesh) => new Box3().setFromPoints(drawnPoints(mesh));
const solidsOf = ({ meshes }) => meshes.filter(({ name }) => name.startsWith('solid'));
const isShown = ({ scale }) => scale.x > 0;

function furthestFrom(body, mesh) {
  const [particles, points] = [body.particles(), drawnPoints(mesh)];
  const away = (particle) =>
    points[particle].distanceTo(new Vector3().fromArray(particles, 3 * particle));
  return most(range(particles.length / 3).map(away));
}

/** Filament adds each target's normal to the base's, and makes that a unit, before it weighs them. */
function normalAt({ geometry, morphTargetInfluences, matrixWorld }, vertex) {
  const base = new Vector3().fromBufferAttribute(geometry.attributes.normal, vertex);
  const [plain, filament, target] = [base.clone(), base.clone(), new Vector3()];
  for (const [index, weight] of morphTargetInfluences.entries()) {
    target.fromBufferAttribute(geometry.morphAttributes.normal[index], vertex);
    plain.addScaledVector(target, weight);
    filament.addScaledVector(target.add(base).normalize().sub(base), weight);
  }
  return [plain, filament].map((normal) => normal.transformDirection(matrixWorld));
}

/** The errors of every 29th vertex, from the `first`. */
function errorsOf(mesh, { mesh: { positions, normals, origin } }, first) {
  return range(Math.floor(positions.length / 3 / 29)).map((step) => {
    const vertex = 29 * step + (first % 29);
    const point = mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld);
    const wanted = new Vector3().fromArray(positions, 3 * vertex).add(new Vector3(...origin));
    const [degrees, inFilament] = normalAt(mesh, vertex).map((normal) =>
      MathUtils.radToDeg(normal.angleTo(new Vector3().fromArray(normals, 3 * vertex))),
    );
    return { millimetres: 1000 * point.distanceTo(wanted), degrees, inFilament };
  });
}

/** How far every 23rd vertex of the eyes is from the cloth, and negative on the side of `inside`. */
function eyeHeights(eyes, cloth, inside) {
  const [triangles, foot] = [drawnTriangles(cloth), new Vector3()];
  const points = drawnPoints(eyes).filter((_, vertex) => vertex % 23 === 3);
  return points.map((point) => {
    const near = triangles.filter(({ a }) => a.distanceTo(point) < 0.25);
    const gaps = near.map((triangle) =>
      triangle.closestPointToPoint(point, foot).distanceTo(point),
    );
    near[gaps.indexOf(least(gaps))].closestPointToPoint(point, foot);
    return least(gaps) * Math.sign(point.clone().sub(foot).dot(foot.sub(inside)));
  });
}
const headOf = ({ look, mesh }) => new Vector3(...look.centre).add(new Vector3(...mesh.origin));
const figuresIn = (text) => text.match(/\d+(\.\d)?/g).map(Number);

test("the default ghost's file has the error that is printed, and the figures of the manual", async () => {
  const { defaultRoute } = sceneNamed('ghost');
  const { find, eachFrame, stderr, megabytes } = await bake(folder, defaultRoute, { fps: 30 });
  const frames = await eachFrame((ghost, frame) => errorsOf(find('ghost'), ghost, frame));
  const [millimetres, degrees, inFilament] = ['millimetres', 'degrees', 'inFilament'].map((name) =>
    frames.flat().map((errors) => errors[name]),
  );
  const printed = figuresIn(stderr.match(/^ghost: .*/m)[0]);
  const [targets, rmsError, worstError, rmsAngle, worstAngle] = printed;
  expect(targets).toBe(find('ghost').morphTargetInfluences.length);
  expect(rms(millimetres)).toBeCloseTo(rmsError, 0.7);
  expect(rms(degrees)).toBeCloseTo(rmsAngle, 0.7);
  expect(rms(inFilament)).toBeCloseTo(rms(degrees), 2);
  expect(most(millimetres)).toBeLessThan(worstError + 0.1);
  expect(most(degrees)).toBeLessThan(worstAngle + 0.1);
  const rmsOfFrames = frames.map((errors) => rms(errors.map((each) => each.millimetres)));
  expect(most(rmsOfFrames)).toBeLessThan(4.4);

  const row = projectText('docs/capture.md').match(/^\| `ghost` \|.*/m)[0];
  const [seconds, ...stated] = figuresIn(row);
  expect(seconds).toBe(defaultRoute.duration);
  for (const [index, figure] of [megabytes, ...printed].entries())
    expect(figure / stated[index], row).toBeCloseTo(1, 0.7);
});

test('a route of over 900 frames fits in 200 targets, and the eyes stay on the cloth', async () => {
  const events = range(32).map((step) => ({
    t: step,
    steer: [(step % 3) - 1, (step % 5) / 2 - 1],
    hop: step % 2 === 0,
    express: ['happy', 'startled', 'sad', null][step % 4],
  }));
  const route = { duration: 32, settings: TINY, events };
  const { find, eachFrame } = await bake(folder, route, { fps: 30 });
  expect(find('ghost').morphTargetInfluences).toHaveLength(200);
  const frames = await eachFrame((ghost, frame) => ({
    errors: errorsOf(find('ghost'), ghost, frame).map(({ millimetres }) => millimetres),
    heights: frame % 24 ? [] : eyeHeights(find('ghost-eyes'), find('ghost'), headOf(ghost)),
  }));
  expect(rms(frames.flatMap(({ errors }) => errors))).toBeLessThan(8);
  const heights = frames.flatMap((frame) => frame.heights);
  expect(least(heights)).toBeGreaterThan(0.001);
  expect(most(heights)).toBeLessThan(0.003);
});

test('a short route is within a millimetre in each frame, and the eyes follow the face', async () => {
  const events = [
    { t: 0.2, steer: [1, 0], hop: true },
    { t: 1, steer: [0, 0], express: 'startled' },
    { t: 2, express: 'happy' },
  ];
  const settings = { ...SMALL, color: '#336699' };
  const { find, eachFrame } = await bake(folder, { duration: 3, settings, events });
  const frames = await eachFrame((ghost) => {
    const heights = eyeHeights(find('ghost-eyes'), find('ghost'), headOf(ghost));
    const [ink, glint] = ['ghost-eyes', 'ghost-glints'].map((name) => drawnArea(find(name)));
    return { error: furthestFrom(ghost, find('ghost')), gap: most(heights), ink, glint };
  });
  expect(most(frames.map(({ error }) => error))).toBeLessThan(0.001);
  expect(most(frames.map(({ gap }) => gap))).toBeLessThan(0.004);
  const [neutral, startled, happy] = [frames[0], frames[19], frames[30]];
  // Two ellipses, of half-axes 0.14 and 0.205 times the head's radius of 0.42 m.
  expect(neutral.ink / (2 * Math.PI * 0.14 * 0.205 * 0.42 ** 2)).toBeCloseTo(1, 0.7);
  expect(startled.ink).toBeGreaterThan(1.4 * neutral.ink);
  expect(happy.ink).toBeLessThan(0.7 * neutral.ink);
  expect([neutral.glint > 0, happy.glint < 1e-9]).toEqual([true, true]);
  expect(find('ghost').material.color.getHexString()).toBe('336699');
});

test('the ghost blinks, and --color overrides the route', async () => {
  const route = { duration: 6, settings: { ...TINY, color: '#336699' } };
  const { find, eachFrame } = await bake(folder, route, { flags: ['--color', 'teal'] });
  const inks = await eachFrame(() => drawnArea(find('ghost-eyes')));
  expect(least(inks)).toBeLessThan(0.5 * inks[0]);
  expect(find('ghost').material.color.getHexString()).toBe('008080');
});

test('a cloth has eyes from when it wakes as a ghost, and every prop is there', async () => {
  const events = [
    { t: 0, cloth: 5, grab: [0, 0, 1, 2] },
    { t: 1, release: true },
  ];
  const file = await bake(folder, { scene: 'playground', duration: 3.5, settings: TINY, events });
  const [eyes, ...others] = file.meshes.filter(({ name }) => /^cloth.*eyes/.test(name));
  const cloth = file.find(eyes.name.replace('-eyes', ''));
  expect(others).toEqual([]);
  const heights = await file.eachFrame(({ sleepers: [, { ghost }], ghost: { engine } }) => {
    expect(solidsOf(file)).toHaveLength(engine.colliders.size);
    expect(isShown(eyes)).toBe(ghost !== undefined);
    return ghost && eyeHeights(eyes, cloth, headOf(ghost));
  });
  expect(heights[0]).toBeUndefined();
  expect(least(heights.at(-1))).toBeGreaterThan(0.002);
  expect(most(heights.at(-1))).toBeLessThan(0.005);
});

const cutAt = (y) => [
  [-9, y, -9],
  [9, y + 0.3, -9],
  [0, y, 9],
];

test('cut silk parts, with just the triangles that the page draws', async () => {
  const events = [
    { t: 0.3, cut: cutAt(0.9) },
    { t: 0.6, cut: cutAt(1.5) },
  ];
  const { find, eachFrame } = await bake(folder, { scene: 'silk', duration: 1.2, events });
  const frames = await eachFrame(({ sheet }) => {
    const sides = drawnTriangles(find('cloth')).map(({ a, b, c }) =>
      most([a.distanceTo(b), b.distanceTo(c), c.distanceTo(a)]),
    );
    expect(drawnArea(find('cloth')) / areaOfBody(sheet)).toBeCloseTo(1, 3);
    expect(most(sides)).toBeLessThan(0.12);
    expect(furthestFrom(sheet, find('cloth'))).toBeLessThan(0.001);
    return sheet.metrics().brokenLinks;
  });
  expect([frames[0], frames.at(-1) > 200]).toEqual([0, true]);
});

test('silk shows no crack before it is cut, and its ball moves between ticks too', async () => {
  const events = [
    { t: 0.2, ball: [0, 1, -0.5] },
    { t: 2, cut: cutAt(1.2) },
  ];
  const file = await bake(folder, { scene: 'silk', duration: 3, events }, { fps: 50 });
  expect(file.find('cloth').morphTargetInfluences.length).toBeLessThan(75);
  await file.eachFrame(({ sheet, ball }, frame) => {
    const box = boxOf(file.find('solid'));
    expect(box.getCenter(new Vector3()).distanceTo(new Vector3(...ball))).toBeLessThan(0.001);
    expect(box.max.x - box.min.x).toBeCloseTo(2 * (0.3 - 0.004), 2.5);
    if (frame > 99 || frame % 33 > 0) return;
    const points = drawnPoints(file.find('cloth'));
    const particles = points.splice(0, sheet.pointCount);
    const gaps = points.map((copy) => least(particles.map((each) => each.distanceTo(copy))));
    expect(most(gaps)).toBeLessThan(1e-5);
  });
});

test("ropes that are cut or rebuilt stay small, and Rapier's solids come with them", async () => {
  const shapeAt = (step) => [
    { position: [-2.9, 1.15, 2.6], handleOut: [0.3, -0.7, 0] },
    { position: [-1.7, 0.75, 2.9], handleIn: [-0.45, -0.3, 0], handleOut: [0.45, 0.3, 0] },
    { position: [-0.5 + step / 10, 1.15, 3.2], handleIn: [-0.3, -0.6, 0] },
  ];
  const { cut } = sceneNamed('rope').defaultRoute.events.findLast((event) => event.cut);
  const events = [{ t: 0.5, cut }, ...range(8).map((at) => ({ t: at / 10, shape: shapeAt(at) }))];
  const file = await bake(folder, { scene: 'rope', duration: 1, events });
  const frames = await file.eachFrame(({ ropes, planks, cubes }) => {
    for (const index of [1, 3]) {
      const mesh = file.find(`rope-${index + 1}`);
      expect(drawnArea(mesh) / areaOfBody(ropes[index])).toBeCloseTo(1, 2);
      expect(mesh.geometry.attributes.position.count).toBeLessThan(6000);
    }
    const boxes = solidsOf(file).filter(isShown).map(boxOf);
    const falling = cubes.bodies.filter((cube) => cube.isEnabled());
    for (const body of [...planks, ...falling]) {
      const gaps = boxes.map((box) => box.getCenter(new Vector3()).distanceTo(body.translation()));
      expect(least(gaps)).toBeLessThan(0.001);
    }
    expect(least(boxes.map(({ min }) => min.y))).toBeGreaterThan(-0.01);
    return {
      cubes: falling.length,
      others: boxes.length - falling.length,
      cut: ropes[1].metrics(),
    };
  });
  const [first, last] = [frames[0], frames.at(-1)];
  expect([last.cubes - first.cubes, last.others - first.others]).toEqual([2, 0]);
  expect(last.cut.brokenLinks).toBeGreaterThan(0);
});

test("the runner's tapered capsules follow its bones", async () => {
  const file = await bake(
    folder,
    { scene: 'cape', duration: 0.5 },
    { flags: ['--tolerance', '0'] },
  );
  await file.eachFrame(({ world }) => {
    const colliders = [...world.engine.colliders.values()];
    expect(colliders.some(({ outline }) => Math.abs(outline.taper) > 0.02)).toBe(true);
    for (const [index, { outline, shownPose }] of colliders.entries()) {
      const [wanted, [x, y, z, w]] = [new Box3(), shownPose.rotation];
      for (const end of [-1, 1]) {
        const side = 2 * (outline.radius + (end > 0 ? outline.taper : 0));
        const centre = new Vector3(0, end * outline.core[1], 0).applyQuaternion({ x, y, z, w });
        centre.add(new Vector3(...shownPose.position));
        wanted.union(new Box3().setFromCenterAndSize(centre, new Vector3().setScalar(side)));
      }
      const { min, max } = boxOf(solidsOf(file)[index]);
      expect(max.distanceTo(wanted.max)).toBeLessThan(0.002);
      expect(min.setY(0).distanceTo(wanted.min.setY(0))).toBeLessThan(0.002); // the floor trims some
    }
  });
});
