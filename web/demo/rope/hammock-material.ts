import {
  DataTexture,
  DoubleSide,
  LinearFilter,
  LinearMipmapLinearFilter,
  MeshStandardMaterial,
  SRGBColorSpace,
} from 'three';

const [CREAM, TEAL, CORAL, GOLD] = [0xf3ead6, 0x2f8f8b, 0xe2664c, 0xf0b43c];
/** From an edge to the middle, each with its width in texels. */
const STRIPES = [
  [TEAL, 7],
  [CREAM, 3],
  [CORAL, 3],
  [CREAM, 14],
  [GOLD, 3],
  [CREAM, 3],
  [TEAL, 12],
  [CREAM, 3],
  [CORAL, 3],
  [CREAM, 13],
] as const;

/** Canvas with stripes that run along its length. */
export function hammockMaterial(): MeshStandardMaterial {
  const half = STRIPES.flatMap(([colour, width]) => Array<number>(width).fill(colour));
  const texels = [...half, ...[...half].reverse()].flatMap((hex) => [
    hex >> 16,
    (hex >> 8) & 255,
    hex & 255,
    255,
  ]);
  const map = Object.assign(new DataTexture(Uint8Array.from(texels), 1, texels.length / 4), {
    colorSpace: SRGBColorSpace,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
  return new MeshStandardMaterial({ map, roughness: 0.9, side: DoubleSide });
}
