/** What the shader knows of a pixel of a ghost's own skirt, before any light. */
import {
  attribute,
  cameraViewMatrix,
  faceDirection,
  frontFacing,
  materialReference,
  normalLocal,
  positionView,
  positionViewDirection,
  select,
  transformNormalToView,
  uv,
  varying,
  vec4,
} from 'three/tsl';
import { type Node, REVISION } from 'three/webgpu';
import type { Cotton } from '../three/cotton.js';
import { creased, crumpleUv, flatPlace, inHem } from '../three/shaders/cotton.glsl?tsl';
import { insideAt } from '../three/shaders/cotton-lighting.glsl?tsl';

if (Number.parseInt(REVISION, 10) < 177) {
  throw new Error(`cloth-ghost/webgpu needs three.js 0.177 or later, and this is 0.${REVISION}.`);
}

/** Materials that are alike share a shader, so it reads from the one that is being drawn. */
export const cottonUniform = <Type = unknown>(name: keyof Cotton['uniforms'], type: string) =>
  materialReference(`cotton.uniforms.${name}.value`, type) as Node as Node<Type>;

/** Otherwise a varying would be extrapolated from the slivers of the outline, and speckle it. */
const atCentroid = <Type>(node: Node<Type>) =>
  varying(node).setInterpolation('perspective', 'centroid');

const sheetScale = cottonUniform('sheetScale', 'float');
const hemWidth = cottonUniform('hemWidth', 'float');
const up = cameraViewMatrix.mul(vec4(0, 1, 0, 0)).xyz;

/** In view space, and outwards whichever side is seen. */
export const clothNormal = atCentroid(transformNormalToView(normalLocal)).normalize();
export const foldOcclusion = atCentroid(attribute('foldOcclusion', 'float'));
export const sheetPlace = flatPlace(uv(), sheetScale);
export const layers = inHem(uv().y, hemWidth).add(1);
export const inside = insideAt(clothNormal, positionViewDirection, up, uv().y).mul(
  faceDirection.negate().max(0),
);

/** `seen` is the normal of the side that is seen. */
export function creasedNormal(seen: Node<'vec3'>): Node<'vec3'> {
  const isSliver = frontFacing.not().and(inside.equal(0));
  const crumple = cottonUniform<'vec4'>('crumpleMap', 'texture').context({
    getUV: () => crumpleUv(sheetPlace),
  });
  return creased(
    seen.mul(select(isSliver, -1, 1)),
    positionView,
    uv(),
    crumple.xy,
    sheetScale,
    hemWidth,
  );
}
