/** Checks a rope's shape, and has the module build it. */
import { checkNumber } from './check.js';
import { allocated, type Engine } from './engine.js';
import type { Pointer } from './exports.js';
import { DOUBLES_PER_PIN } from './rope-pin.js';
import { type RopeSettings, sampleSettings } from './rope-settings.js';
import { packCap, packPath, packProfile, ROPE_SHAPE, type RopeShape } from './rope-shape.js';
import { fillDraft, readTunables } from './tunables.js';

const MOST_POINTS = 65_536;
const SHORTEST = 0.001; // m
const FLOATS_PER_CORNER = 5;

/** Everything about a shape that can be wrong is found here. It leaves the module's draft filled in. */
export function checkShape(engine: Engine, shape: RopeShape) {
  const { exports } = engine;
  const tunables = readTunables(engine, exports.rope_draft());
  const option = fillDraft(engine, tunables, "a rope's shape", shape, ROPE_SHAPE);
  const { subdivisions = 3 } = shape;
  const path = packPath(shape);
  const length = engine.lend([path], (memory) => exports.rope_path_length(memory, path.length / 9));
  if (length < SHORTEST) {
    throw new RangeError(
      `controlPoints must make a path of at least ${SHORTEST} m, and not coincide.`,
    );
  }
  const points = 1 + Math.max(1, Math.round(length / option('spacing')));
  if (points > MOST_POINTS) {
    throw new RangeError(
      `A rope has at most ${MOST_POINTS} points, but ${length.toPrecision(4)} m at this spacing makes ${points}.`,
    );
  }
  checkNumber('subdivisions', subdivisions, { min: 1, max: 16, multipleOf: 1 });
  return {
    path,
    points,
    subdivisions,
    profile: packProfile(shape, exports),
    cap: packCap(shape, exports),
  };
}

/** Builds `rope` anew or, if that is null, a new one with the packed `pins`. */
export function buildRope(
  engine: Engine,
  rope: Pointer,
  shape: RopeShape,
  settings: RopeSettings,
  ignored: Int32Array,
  pins = new Float64Array(),
): Pointer {
  const sampled = sampleSettings(settings, checkShape(engine, shape).points);
  // Again, because a curve is the caller's code, and may have made a rope of its own meanwhile.
  const { path, points, subdivisions, profile, cap } = checkShape(engine, shape);
  const built = engine.lend([path, sampled, profile, cap, ignored, pins], (...at) =>
    engine.exports.rope_build(
      rope,
      ...[at[0], path.length / 9],
      ...[at[1], points],
      ...[at[2], profile.length / FLOATS_PER_CORNER],
      ...[at[3], cap.length / FLOATS_PER_CORNER],
      subdivisions,
      ...[at[4], ignored.length],
      ...[at[5], pins.length / DOUBLES_PER_PIN],
    ),
  );
  return allocated(built, 'this rope');
}
