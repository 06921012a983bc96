/** `cloth-ghost/webgpu`. The rest of `cloth-ghost/three` works under WebGPURenderer as it is. */
import type { Material, MeshPhysicalMaterial } from 'three';
import type { MeshPhysicalNodeMaterial } from 'three/webgpu';
import { type Shading, GhostMesh as WebGLGhostMesh } from '../three/ghost-mesh.js';
import { GhostNodeMaterial } from './ghost-node-material.js';
import { withEyes } from './node-eyes.js';

export type { EyeOptions, GhostMeshOptions } from '../three/index.js';

/** Draws a ghost as `cloth-ghost/three`'s does, for WebGPURenderer. */
export class GhostMesh extends WebGLGhostMesh {
  /** @internal */
  static override readonly shading: Shading = {
    isForWebGPU: true,
    cottonMaterial: (cotton) => new GhostNodeMaterial(cotton) as Material as GhostMesh['material'],
    withEyes,
  };

  declare material: MeshPhysicalMaterial & MeshPhysicalNodeMaterial;
}
