/** Checks a rope's shape, and has the module build it. */
import {
  CG_ERROR_DEGENERATE,
  CG_MAX_ROPE_POINTS,
  CG_MAX_ROPE_SUBDIVISIONS,
  CgPinDef,
  CgRopeDef,
} from './bindings.js';
import { checkNumber } from './check.js';
import { checked, type Engine } from './engine.js';
import type { CheckedPin } from './rope-pin.js';
import { type RopeSettings, sampleSettings } from './rope-settings.js';
import { packCap, packPath, packProfile, ROPE_SHAPE, type RopeShape } from './rope-shape.js';
import { type Pointer, pack } from './struct.js';
import { packOptions, tunablesOf } from './tunables.js';

/** Everything about a shape that can be wrong is found here. */
export function checkShape(engine: Engine, shape: RopeShape) {
  const { exports } = engine;
  const options = packOptions(tunablesOf(engine, 'rope'), "a rope's shape", shape, ROPE_SHAPE);
  const { subdivisions = engine.receive(CgRopeDef, exports.cgInitRopeDef).subdivisions } = shape;
  const path = packPath(shape);
  const points = engine.lend([path.bytes], (at) =>
    exports.cgCountRopePoints(at, path.count, options.get('spacing')),
  );
  if (points === CG_ERROR_DEGENERATE) {
    throw new RangeError('controlPoints must make a path of at least 0.001 m, and not coincide.');
  }
  if (checked(points, 'this rope') > CG_MAX_ROPE_POINTS) {
    const length = ((points - 1) * options.get('spacing')).toPrecision(4);
    throw new RangeError(
      `A rope has at most ${CG_MAX_ROPE_POINTS} points, but ${length} m at this spacing makes ${points}.`,
    );
  }
  checkNumber('subdivisions', subdivisions, {
    min: 1,
    max: CG_MAX_ROPE_SUBDIVISIONS,
    multipleOf: 1,
  });
  const [profile, cap] = [packProfile(shape, exports), packCap(shape, exports)];
  return { options, path, points, subdivisions, profile, cap };
}

/** What only a new rope is given. A rebuild keeps these as they are. */
interface Attachments {
  pins: readonly CheckedPin[];
  /** A function, because a curve is the caller's code and may dispose of a collider meanwhile. */
  ignored(): Int32Array;
}

const NO_ATTACHMENTS: Attachments = { pins: [], ignored: () => new Int32Array() };

/** Makes a `CgRopeDef`, and returns the checked result of `build` for it. */
export function buildRope(
  engine: Engine,
  shape: RopeShape,
  settings: RopeSettings,
  build: (def: Pointer) => number,
  attachments = NO_ATTACHMENTS,
): number {
  const { options, path, points, subdivisions, profile, cap } = checkShape(engine, shape);
  const sampled = sampleSettings(settings, points);
  const pins = pack(
    CgPinDef,
    attachments.pins.map(({ def }) => def),
  );
  const ignored = attachments.ignored();
  const arrays = [
    options.bytes,
    path.bytes,
    sampled.bytes,
    profile.bytes,
    cap.bytes,
    ignored,
    pins.bytes,
  ] as const;
  const result = engine.lend(
    arrays,
    (optionsAt, pathAt, settingsAt, profileAt, capAt, ignoredAt, pinsAt) => {
      const def = {
        options: optionsAt,
        optionCount: options.count,
        path: pathAt,
        pathCount: path.count,
        settings: settingsAt,
        pointCount: points,
        profile: profileAt,
        profileCount: profile.count,
        cap: capAt,
        capCount: cap.count,
        subdivisions,
        windScale: sampled.windScale,
        layers: sampled.layers,
        bodyCollision: sampled.bodyCollision,
        ignored: ignoredAt,
        ignoredCount: ignored.length,
        pins: pinsAt,
        pinCount: pins.count,
      };
      return engine.pass(CgRopeDef, def, build);
    },
  );
  return checked(result, 'this rope');
}
