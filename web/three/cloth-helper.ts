import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  LineBasicMaterial,
  LineSegments,
  Quaternion,
  Vector3,
} from 'three';
import { CG_SHAPE_PLANE, CG_SHAPE_ROUNDED_BOX } from '../sim/bindings.js';
import { Cloth } from '../sim/cloth.js';
import { Collider, type Outline } from '../sim/collider.js';
import type { Engine } from '../sim/engine.js';
import { Rope } from '../sim/rope.js';
import { Stitch } from '../sim/stitch.js';
import { WindZone } from '../sim/wind.js';
import { checkWorld, type World } from '../sim/world.js';

const COLLIDER_COLOUR = new Color(0x12c46a);
const PIN_COLOUR = new Color(0xff9500);
const STITCH_COLOUR = new Color(0xe0309c);
const WIND_COLOUR = new Color(0x2f9bff);
const PIN_SIZE = 0.012; // m from a cross's centre to its ends
const STEPS_PER_QUARTER = 6;
const PLANE_CORE = [1, 0, 1] as const; // m: the half size of the square that stands for a plane

/** The ends of a shape's lines in its own axes: a rounded rectangle round each face of its core. */
function linesOf({ kind, core, centre, radius, taper }: Omit<Outline, 'rotation'>): Vector3[] {
  const half = kind === CG_SHAPE_PLANE ? PLANE_CORE : core;
  const ends = kind === CG_SHAPE_PLANE ? [new Vector3(), new Vector3(0, 0.3, 0)] : [];
  for (const axis of [0, 1, 2]) {
    const [across, along] = [(axis + 1) % 3, (axis + 2) % 3];
    for (const side of half[axis] === 0 ? [1] : [1, -1]) {
      const loop = Array.from({ length: 4 * (STEPS_PER_QUARTER + 1) }, (_, index) => {
        const quarter = Math.floor(index / (STEPS_PER_QUARTER + 1));
        const angle = ((index - quarter) / STEPS_PER_QUARTER) * (Math.PI / 2);
        const corner = new Vector3().setComponent(axis, side);
        corner.setComponent(across, quarter % 3 === 0 ? 1 : -1);
        corner.setComponent(along, quarter < 2 ? 1 : -1);
        const reach = radius + (corner.y > 0 ? taper : 0);
        const outward = new Vector3().setComponent(across, Math.cos(angle));
        outward.setComponent(along, Math.sin(angle)).multiplyScalar(reach);
        return corner
          .multiply(new Vector3(...half))
          .add(outward)
          .add(new Vector3(...centre));
      });
      ends.push(...loop.flatMap((point, index) => [loop.at(index - 1) ?? point, point]));
    }
  }
  return ends;
}

function* pinsIn(engine: Engine): Generator<Vector3> {
  for (const body of engine.bodies.values()) {
    if (body instanceof Rope) yield* body.pins.map((pin) => new Vector3(...pin.position));
    if (!(body instanceof Cloth)) continue;
    const { positions, origin } = body.mesh;
    const shift = new Vector3().fromArray(origin);
    for (let particle = 0; particle < body.pointCount; particle++) {
      if (body.isPinned(particle))
        yield new Vector3().fromArray(positions, 3 * particle).add(shift);
    }
  }
}

function crossAt(centre: Vector3): Vector3[] {
  return Array.from({ length: 6 }, (_, end) =>
    new Vector3().setComponent(end >> 1, end % 2 ? PIN_SIZE : -PIN_SIZE).add(centre),
  );
}

/** A line for each whole pair, and a cross, which still shows once the pair is closed. */
function* linesOfStitch(stitch: Stitch): Generator<Vector3> {
  for (let pair = 0; pair < stitch.pairCount; pair++) {
    const { a, b, isWhole } = stitch.pairAt(pair);
    if (!isWhole) continue;
    const [from, to] = [new Vector3(...stitch.a.pointAt(a)), new Vector3(...stitch.b.pointAt(b))];
    yield* [from, to, ...crossAt(from.clone().lerp(to, 0.5))];
  }
}

/** Its rim, and an arrow from its middle along the wind. */
function linesOfZone({ options: { position, radius, velocity } }: WindZone): Vector3[] {
  const rim = linesOf({
    kind: CG_SHAPE_ROUNDED_BOX,
    core: [0, 0, 0],
    centre: position,
    radius,
    taper: 0,
  });
  const wind = new Vector3(...velocity);
  if (wind.lengthSq() === 0) return rim;
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), wind.normalize());
  const tails = [
    [0, 0, 0],
    [0.1, 0.8, 0],
    [-0.1, 0.8, 0],
    [0, 0.8, 0.1],
    [0, 0.8, -0.1],
  ];
  const arrow = tails.flatMap((tail) => [new Vector3(...tail), new Vector3(0, 1, 0)]);
  const centre = new Vector3(...position);
  return [
    ...rim,
    ...arrow.map((end) =>
      end
        .multiplyScalar(radius / 2)
        .applyQuaternion(turn)
        .add(centre),
    ),
  ];
}

/**
 * Draws a world's colliders in green, its pins in orange, its stitches in pink and its wind zones in
 * blue, over all else. Add it to the scene.
 */
export class ClothHelper extends LineSegments<BufferGeometry, LineBasicMaterial> {
  readonly #engine: Engine;
  readonly #lines = new WeakMap<Outline, Vector3[]>();

  constructor(world: World) {
    const { engine } = checkWorld(world);
    const style = { vertexColors: true, depthTest: false, toneMapped: false, transparent: true };
    super(new BufferGeometry(), new LineBasicMaterial(style));
    this.#engine = engine;
    this.frustumCulled = false;
    this.#update();
  }

  override updateMatrixWorld(force?: boolean): void {
    if (this.visible) this.#update();
    super.updateMatrixWorld(force);
  }

  /** It is no part of the scene, so rays pass through it. */
  override raycast(): void {}

  override clone(): this {
    return new LineSegments(this.geometry.clone(), this.material).copy(this) as unknown as this;
  }

  /** Leaves its scene, and frees its geometry and material. */
  override dispose(): void {
    this.removeFromParent();
    this.geometry.dispose();
    this.material.dispose();
  }

  #update(): void {
    const [positions, colours]: [number[], number[]] = [[], []];
    const add = ({ x, y, z }: Vector3, { r, g, b }: Color) => {
      positions.push(x, y, z);
      colours.push(r, g, b);
    };
    const point = new Vector3();
    for (const collider of this.#engine.colliders.values()) {
      if (!(collider instanceof Collider)) continue;
      const { outline, shownPose } = collider;
      const ends = this.#lines.get(outline) ?? linesOf(outline);
      this.#lines.set(outline, ends);
      const position = new Vector3(...shownPose.position);
      const rotation = new Quaternion(...shownPose.rotation);
      for (const end of ends)
        add(
          point
            .copy(end)
            .multiplyScalar(outline.scale ?? 1)
            .applyQuaternion(rotation)
            .add(position),
          COLLIDER_COLOUR,
        );
    }
    const addAll = (ends: Iterable<Vector3>, colour: Color) => {
      for (const end of ends) add(end, colour);
    };
    for (const pin of pinsIn(this.#engine)) addAll(crossAt(pin), PIN_COLOUR);
    for (const each of [...this.#engine.stitches, ...this.#engine.windZones]) {
      if (each instanceof Stitch) addAll(linesOfStitch(each), STITCH_COLOUR);
      if (each instanceof WindZone) addAll(linesOfZone(each), WIND_COLOUR);
    }
    this.#write({ position: positions, color: colours });
  }

  #write(attributes: Record<string, number[]>): void {
    const { geometry } = this;
    const isResized = geometry.attributes.position?.array.length !== attributes.position?.length;
    if (isResized) geometry.dispose(); // a buffer on the GPU cannot change its size
    for (const [name, values] of Object.entries(attributes)) {
      if (isResized) {
        const attribute = new BufferAttribute(new Float32Array(values.length), 3);
        geometry.setAttribute(name, attribute.setUsage(DynamicDrawUsage));
      }
      (geometry.getAttribute(name) as BufferAttribute).set(values).needsUpdate = true;
    }
  }
}
