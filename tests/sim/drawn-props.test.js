// The wooden props are built apart from their colliders, so this holds the two together.
import { Mesh, Raycaster, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { buildDoorway, buildMast, buildStairs } from '../../web/demo/ghost/drawing/buildings.js';
import { buildFanStand } from '../../web/demo/ghost/drawing/fan-parts.js';
import { buildChair, buildTable } from '../../web/demo/ghost/drawing/furniture.js';
import { buildPoles } from '../../web/demo/ghost/drawing/lines.js';
import { buildToys } from '../../web/demo/ghost/drawing/toys.js';
import { SOLIDS } from '../../web/demo/ghost/playground/layout.js';
import { PROPS } from '../../web/demo/ghost/props.js';

/** In metres. A cloth is about as thick. */
const TOLERANCE = 0.035;

const DRAWN = {
  doorway: () => [buildDoorway()],
  washingPoles: buildPoles,
  buntingPoles: buildPoles,
  stairs: () => [buildStairs()],
  chairs: () => [buildChair(-1), buildChair(1)],
  table: () => [buildTable()],
  fan: () => [buildFanStand()],
  mast: () => [buildMast()],
  ball: () => buildToys(SOLIDS.ball),
  block: () => buildToys(SOLIDS.block),
  bar: () => buildToys(SOLIDS.bar),
};

function distanceTo({ shape, position, size, radius = 0, length = 0, axis = [0, 1, 0] }, point) {
  const half = (index) =>
    shape === 'box' ? size[index] / 2 - radius : (length / 2) * Math.abs(axis[index]);
  const beyond = position.map((middle, i) => Math.abs(point.getComponent(i) - middle) - half(i));
  return Math.hypot(...beyond.map((part) => Math.max(part, 0))) - radius;
}

/** The points of a collider's top and sides that face along the axes, and are not inside another. */
function* facesOf(prop, others) {
  for (const way of [
    [0, 1, 0],
    [1, 0, 0],
    [-1, 0, 0],
    [0, 0, 1],
    [0, 0, -1],
  ]) {
    const outwards = new Vector3(...way);
    const point = new Vector3(...prop.position);
    while (distanceTo(prop, point) < 0) point.addScaledVector(outwards, 0.002);
    const isOpen = (other) => other === prop || distanceTo(other, point) > 0.1;
    if (point.y > 0.1 && others.every(isOpen)) yield { point, outwards };
  }
}

/** Beads, caps and the gable sit on top of these, where no cloth lies. */
const isCapped = ({ point, outwards }, name) =>
  outwards.y > 0 && (name === 'doorway' || name.endsWith('Poles') || point.y > 4.5);

test.each([
  ...Object.entries(SOLIDS).map(([name, props]) => [name, props, DRAWN[name]]),
  ["the ghost scene's props", PROPS, () => buildToys(PROPS)],
])('%s: the wood is where the colliders are', (name, props, build) => {
  const meshes = build().map((work) => new Mesh(work.toGeometry()));
  const faces = props.flatMap((prop) => [...facesOf(prop, props)]);
  const gaps = faces
    .filter((face) => !isCapped(face, name))
    .map(({ point, outwards }) => {
      // A ray down an exact axis could slip between two triangles.
      const from = point
        .clone()
        .addScalar(0.0013)
        .addScaledVector(outwards, 2 * TOLERANCE);
      const [hit] = new Raycaster(from, outwards.clone().negate()).intersectObjects(meshes);
      return { at: point.toArray(), gap: Math.abs((hit?.distance ?? 1) - 2 * TOLERANCE) };
    });
  expect(gaps.length).toBeGreaterThan(3);
  expect(gaps.filter(({ gap }) => gap > TOLERANCE)).toEqual([]);
});
