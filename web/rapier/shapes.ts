/** Rapier's shapes as the module's colliders. */
import {
  CG_SHAPE_MESH,
  CG_SHAPE_PLANE,
  CG_SHAPE_ROUNDED_BOX,
  type Exports,
} from '../sim/bindings.js';
import {
  distance,
  minus,
  type Pose,
  plus,
  poseInWorld,
  rotationTowards,
  times,
  toVector,
  UPRIGHT,
  ZERO,
} from './algebra.js';
import type { Collider, Shape, Xyz } from './rapier-types.js';
import { heightField, hull, revolve, type Triangles, voxels } from './tessellate.js';

/** Rapier's `ShapeType`, which would take an import of Rapier itself. */
const TYPES = [
  'ball',
  'cuboid',
  'capsule',
  'segment',
  'polyline',
  'triangle',
  'mesh',
  'heightField',
  'compound',
  'hull',
  'cylinder',
  'cone',
  'roundCuboid',
  'roundTriangle',
  'roundCylinder',
  'roundCone',
  'roundHull',
  'halfSpace',
  'voxels',
] as const;

/** One collider of the module, in the axes of Rapier's. */
export interface Part {
  kind: number;
  core: Xyz;
  radius: number;
  pose: Pose;
  mesh?: Triangles;
}

const IN_PLACE: Pose = { position: ZERO, rotation: UPRIGHT };

const box = (core: Xyz, radius: number, pose = IN_PLACE): Part => ({
  kind: CG_SHAPE_ROUNDED_BOX,
  core,
  radius,
  pose,
});

const meshOf = (mesh: Triangles): Part => ({ ...box(ZERO, 0), kind: CG_SHAPE_MESH, mesh });

function segment(a: Xyz, b: Xyz): Part {
  const pose = { position: times(plus(a, b), 0.5), rotation: rotationTowards(minus(b, a)) };
  return box({ ...ZERO, y: distance(a, b) / 2 }, 0, pose);
}

function segmentsOf({ vertices = new Float32Array(), indices }: Shape): Part[] {
  const cornerAt = (end: number): Xyz => {
    const [x = 0, y = 0, z = 0] = vertices.subarray(
      3 * (indices?.length ? (indices[end] ?? 0) : (end + 1) >> 1),
    );
    return { x, y, z };
  };
  const count = indices?.length ? indices.length / 2 : vertices.length / 3 - 1;
  return Array.from({ length: count }, (_, each) =>
    segment(cornerAt(2 * each), cornerAt(2 * each + 1)),
  );
}

/** A rounded rim is cut off by one bevel. */
function revolved(
  { radius = 0, halfHeight = 0, borderRadius = 0 }: Shape,
  top: number,
  exports: Exports,
): Part {
  const end = halfHeight + borderRadius;
  const outline = [
    [0, -end],
    [radius, -end],
    [radius + borderRadius, -halfHeight],
    [top + borderRadius, halfHeight],
    [top, end],
    [0, end],
  ] as const;
  return meshOf(revolve(outline, exports));
}

function partsOfShape(shape: Shape, exports: Exports): Part[] {
  const { radius = 0, borderRadius = 0, halfHeight = 0, a = ZERO, b = ZERO, c = ZERO } = shape;
  switch (TYPES[shape.type]) {
    case 'ball':
    case 'capsule':
      return [box({ ...ZERO, y: halfHeight }, radius)];
    case 'cuboid':
    case 'roundCuboid':
      return [box(shape.halfExtents ?? ZERO, borderRadius)];
    case 'halfSpace':
      return [
        {
          ...box(ZERO, 0, { ...IN_PLACE, rotation: rotationTowards(shape.normal ?? ZERO) }),
          kind: CG_SHAPE_PLANE,
        },
      ];
    case 'segment':
      return [segment(a, b)];
    case 'polyline':
      return segmentsOf(shape);
    case 'triangle':
    case 'roundTriangle':
      return [meshOf({ positions: [a, b, c].flatMap(toVector), indices: [0, 1, 2] })];
    case 'mesh':
      return [meshOf({ positions: shape.vertices ?? [], indices: shape.indices ?? [] })];
    case 'hull':
    case 'roundHull':
      return [meshOf(hull(shape))];
    case 'cylinder':
    case 'roundCylinder':
      return [revolved(shape, radius, exports)];
    case 'cone':
    case 'roundCone':
      return [revolved(shape, 0, exports)];
    case 'heightField':
      return [meshOf(heightField(shape))];
    case 'voxels':
      return [meshOf(voxels(shape))];
    case 'compound':
      return (shape.shapes ?? []).flatMap((each, index) => {
        const frame = {
          position: shape.positions?.[index] ?? ZERO,
          rotation: shape.rotations?.[index] ?? UPRIGHT,
        };
        return partsOfShape(each, exports).map((part) => ({
          ...part,
          pose: poseInWorld(frame, part.pose),
        }));
      });
    default:
      return [];
  }
}

/** The sizes that can be set on a live collider. It is undefined for a shape that has none. */
function readSizes(collider: Collider): Shape | undefined {
  const type = collider.shapeType();
  const name = TYPES[type]?.toLowerCase() ?? '';
  if (name === 'ball') return { type, radius: collider.radius() };
  const isBox = name.endsWith('cuboid');
  if (!isBox && !/capsule|cylinder|cone/.test(name)) return undefined;
  const borderRadius = name.startsWith('round') ? collider.roundRadius() : 0;
  return isBox
    ? { type, borderRadius, halfExtents: collider.halfExtents() }
    : { type, borderRadius, radius: collider.radius(), halfHeight: collider.halfHeight() };
}

/** Something that is the same for as long as a collider's shape is. */
export function shapeKeyOf(collider: Collider): unknown {
  const sizes = readSizes(collider);
  return sizes ? JSON.stringify(sizes) : collider.shape;
}

export function partsOf(collider: Collider, exports: Exports): Part[] {
  const name = TYPES[collider.shapeType()];
  // These are kept as they were given, such as a hull's cloud of points, and not as they were built.
  if (name === 'compound' || name === 'voxels') collider.clearShapeCache?.();
  const built =
    name === 'hull' || name === 'roundHull'
      ? { vertices: collider.vertices(), indices: collider.indices() }
      : {};
  return partsOfShape(
    readSizes(collider) ?? { ...collider.shape, type: collider.shapeType(), ...built },
    exports,
  );
}
