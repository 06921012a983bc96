// The field's hard cases for contact. Each fills a world, and gives its bodies, how many ticks it
// lasts, and what to do before each tick.
import { MathUtils, Quaternion, Vector3 } from 'three';
import { line, range } from './support.js';

const { lerp, smoothstep } = MathUtils;

/** A strip a metre long, whose lower end is turned three times and drawn up as it shortens. */
export function wrungStrip(world, { columns = 10, rows = 50, width = 0.2 } = {}) {
  const lower = range(columns).map((column) => (rows - 1) * columns + column);
  const pins = [...range(columns), ...lower];
  const shape = { columns, rows, width, position: [-width / 2, 1.2, 0], pins };
  const strip = world.addSheet({ ...shape, selfCollision: true, damping: 1 });
  const act = (tick) => {
    const done = smoothstep(tick, 0, 360);
    const angle = 6 * Math.PI * done;
    for (const [column, vertex] of lower.entries()) {
      const arm = width * (column / (columns - 1) - 0.5);
      strip.pin(vertex, [arm * Math.cos(angle), 0.2 + 1.25 * width * done, arm * Math.sin(angle)]);
    }
  };
  return { bodies: [strip], ticks: 420, act };
}

export const ROLLERS = { radius: 0.08, height: 1, speed: 0.15, startTick: 40 };

/** Two rollers close on the top of a hanging sheet, and draw it upwards. */
export function rollers(world, { n = 24, opening = 0.002 } = {}) {
  const { radius, height, speed, startTick } = ROLLERS;
  const shape = { columns: n, rows: n, width: 0.5, height: 0.5, pins: [0, n - 1] };
  const sheet = world.addSheet({ ...shape, position: [-0.25, height + 0.05, 0] });
  const [x, z] = [new Vector3(1, 0, 0), new Vector3(0, 0, 1)];
  const lying = new Quaternion().setFromAxisAngle(z, -Math.PI / 2);
  const poseOf = (side, tick) => {
    const angle = (side * speed * Math.max(0, tick - startTick)) / 60 / radius;
    const across = radius + lerp(0.03, opening / 2, Math.min(1, tick / 30));
    const turn = new Quaternion().setFromAxisAngle(x, angle).multiply(lying);
    return [[0, height, side * across], turn.toArray()];
  };
  const solids = [-1, 1].map((side) => {
    const roller = { shape: 'capsule', radius, length: 1, friction: 1 };
    return world.addCollider({ ...roller, position: poseOf(side, 0)[0], axis: [1, 0, 0] });
  });
  const act = (tick) => {
    for (const [index, solid] of solids.entries()) solid.moveTo(...poseOf(2 * index - 1, tick));
    if (tick === 35) for (const corner of shape.pins) sheet.unpin(corner);
  };
  return { bodies: [sheet], solids, ticks: startTick + 120, act };
}

/** Flat jaws close on a hanging sheet, and lift it 0.3 m. */
export function gripper(world, { n = 32, side = 0.06 } = {}) {
  const shape = { columns: n, rows: n, width: 0.5, height: 0.5, pins: [0, n - 1] };
  const sheet = world.addSheet({ ...shape, position: [-0.25, 1, 0] });
  const placeOf = (way, tick) => [
    0,
    0.95 + 0.3 * smoothstep(tick, 90, 180),
    way * lerp(0.06, 0.011, Math.min(1, tick / 60)),
  ];
  const solids = [-1, 1].map((way) =>
    world.addCollider({
      shape: 'box',
      size: [side, side, 0.02],
      friction: 1,
      position: placeOf(way, 0),
    }),
  );
  const act = (tick) => {
    for (const [index, solid] of solids.entries()) solid.moveTo(placeOf(2 * index - 1, tick));
    if (tick === 70) for (const corner of shape.pins) sheet.unpin(corner);
  };
  return { bodies: [sheet], solids, ticks: 200, act };
}

/** Eight ropes 3 cm thick fall across each other. */
export function ropePile(world, { seed = 0 } = {}) {
  const bodies = range(8).map((rope) => {
    const [x, z] = [Math.cos, Math.sin].map((part) => 0.5 * part(1.1 * rope + seed));
    const [u, y, w] = [0.03 * Math.sin(3 * rope), 0.1 + 0.08 * rope, 0.03 * Math.cos(5 * rope)];
    const controlPoints = line([u - x, y, w - z], [u + x, y, w + z]);
    const shape = { controlPoints, taper: 0.03, spacing: 0.03, prewarm: false };
    return world.addRope({ ...shape, bodyCollision: true });
  });
  return { bodies, ticks: 300, act() {} };
}

/** An overhand knot is drawn tight by `load` kg, as gravity comes on. */
export function knot(world, { load = 5, taper = 0.02 } = {}) {
  const loop = range(41).map((step) => {
    const turn = lerp(2 * Math.PI - 0.35, 0.35, step / 40);
    const arm = 2 + Math.cos(3 * turn);
    return [arm * Math.cos(2 * turn), -arm * Math.sin(2 * turn), Math.sin(3 * turn)];
  });
  const path = [[4.4, 8, -1.2], [4, 2, -1.2], ...loop, [4, -2, 1.2], [4.4, -8, 1.2]];
  const size = 1.5 * taper;
  const rope = world.addRope({
    controlPoints: path.map(([x, y, z]) => ({ position: [size * x, 2 + size * y, size * z] })),
    ...{ taper, spacing: taper, stretchiness: 0, damping: 5, prewarm: false, bodyCollision: true },
    pins: [{ at: 0 }, { at: 1, mode: 'kinematic', load }],
  });
  const act = (tick) => world.setGravity([0, -0.05 - 9.76 * smoothstep(tick, 300, 540), 0]);
  return { bodies: [rope], ticks: 720, act };
}
