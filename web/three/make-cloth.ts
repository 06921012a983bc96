/** Makes the cloth that a `ClothMesh` draws. */
import { checkNumber, type Limits } from '../sim/check.js';
import type { Engine } from '../sim/engine.js';
import type { Cloth, FabricOptions } from '../sim/index.js';
import { checkMesh, createCloth, type MeshOptions, packFabric } from '../sim/mesh-cloth.js';
import { tunablesOf } from '../sim/tunables.js';
import type { Part } from './cloth-parts.js';
import { type Paint, readGeometry, readShading } from './cloth-source.js';
import { buildProxy } from './proxy/build-proxy.js';

export interface MakingOptions extends Omit<FabricOptions, keyof Paint>, Paint {
  /** Metres between the particles of a coarser cloth that carries the source's vertices. */
  spacing?: number;
}

export interface MadeCloth {
  cloth: Cloth;
  hasPins: boolean;
  /** For each vertex, whether it is pinned, if the wholly pinned triangles are only skinned. */
  isSkinned?: (vertex: number) => boolean;
}

/** Games start and turn a character faster than a body can, which would whip cloth through itself. */
const WORN_INERTIA = { maxAcceleration: 8, maxSpin: 3.5 };
/** Metres. Skin bulges a little beyond the colliders that are fitted to it. */
const WORN_THICKNESS = 0.006;
const SPACING: Limits = { min: 0.001, max: 100, unit: 'm' };

export function makeCloth(
  engine: Engine,
  parts: readonly Part[],
  { pins, maxDistance, backstop, spacing, ...fabric }: MakingOptions,
  { isWorn, skin }: { isWorn: boolean; skin: MeshOptions['skin'] },
): MadeCloth {
  const mesh = checkMesh({ ...readGeometry(parts, { pins, maxDistance, backstop }), skin });
  const proxy = buildProxy(mesh, {
    spacing: spacing === undefined ? undefined : checkNumber('spacing', spacing, SPACING),
    isInflated: Boolean(fabric.pressure),
  });
  if (isWorn && fabric.inertia === undefined) fabric.inertia = WORN_INERTIA;
  const usual = tunablesOf(engine, 'cloth').find(({ name }) => name === 'thickness');
  if (usual && fabric.thickness === undefined && (isWorn || proxy)) {
    const thickness = (isWorn ? WORN_THICKNESS : usual.value) + (proxy?.halfThickness ?? 0);
    fabric.thickness = Math.min(thickness, usual.max);
  }
  const shading = readShading(parts);
  shading.normals ??= proxy?.smoothNormals();
  const pinWeights = proxy?.vertexPins ?? mesh.pinWeights;
  return {
    cloth: createCloth(
      engine,
      packFabric(engine, fabric),
      { ...mesh, ...shading, pinWeights },
      proxy,
    ),
    hasPins: pinWeights.some((weight) => weight > 0),
    isSkinned: proxy?.skinsPinned ? (vertex) => pinWeights[vertex] === 1 : undefined,
  };
}
