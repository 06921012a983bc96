import {
  type BufferGeometry,
  Float32BufferAttribute,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import surroundings from '../../shared/view/surroundings.glsl?raw';
import { BUNTING, CHAIRS, DOOR, LINE, TABLE } from '../playground/layout.js';
import type { Ambience } from './ambience.js';
import mats from './mats.glsl?raw';

/** In metres, and in sRGB. */
interface Mat {
  x: number;
  z: number;
  size: readonly [x: number, z: number];
  radius: number;
  dye: number;
}

const LAWN = 0x9cae96;
/** A quad reaches this many metres past its mat, for the shadow. */
const MARGIN = 0.06;

const MATS: readonly Mat[] = [
  { x: LINE.x - 0.75, z: (LINE.from + LINE.to) / 2, size: [3.5, 5.2], radius: 1.1, dye: LAWN },
  { x: BUNTING.x, z: (BUNTING.from + BUNTING.to) / 2, size: [2.2, 5.2], radius: 1, dye: LAWN },
  { x: TABLE.x, z: TABLE.z, size: [2.7, 2.7], radius: 1.35, dye: 0x8fa3ba },
  { x: CHAIRS.x, z: CHAIRS.z, size: [3, 1.9], radius: 0.4, dye: 0xb9a1a2 },
  { x: DOOR.x, z: DOOR.z + 0.75, size: [1.6, 0.85], radius: 0.2, dye: 0xbfab8a },
];

const vertexShader = `attribute vec3 shape;
  attribute vec3 dye;
  varying vec3 fromFocus;
  varying vec2 vPlace;
  varying vec3 vShape;
  varying vec3 vDye;
  void main() {
    fromFocus = (modelMatrix * vec4(position, 1.0)).xyz;
    vPlace = (2.0 * uv - 1.0) * vec2(1.0, -1.0) * (shape.xy + ${MARGIN});
    vShape = shape;
    vDye = dye;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

function quadOf({ x, z, size: [width, depth], radius, dye }: Mat): BufferGeometry {
  const atEachCorner = (value: number[]) =>
    new Float32BufferAttribute(Array(4).fill(value).flat(), 3);
  return new PlaneGeometry(width + 2 * MARGIN, depth + 2 * MARGIN)
    .rotateX(-Math.PI / 2)
    .translate(x, 0, z)
    .setAttribute('shape', atEachCorner([width / 2, depth / 2, radius]))
    .setAttribute('dye', atEachCorner([16, 8, 0].map((shift) => ((dye >> shift) & 255) / 255)));
}

/** The yard's felt lawns and rugs. They are flat, and lit as the floor is, so nothing has to meet them. */
export function createMats({ uniforms }: Ambience): Mesh<BufferGeometry, ShaderMaterial> {
  const material = new ShaderMaterial({
    ...{ uniforms, vertexShader, fragmentShader: `#include <common>\n${surroundings}${mats}` },
    ...{ transparent: true, premultipliedAlpha: true, depthWrite: false },
  });
  // The key light's shadows on the floor are drawn over it.
  return Object.assign(new Mesh(mergeGeometries(MATS.map(quadOf)), material), { renderOrder: -2 });
}
