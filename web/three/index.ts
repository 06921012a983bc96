/** `cloth-ghost/three`. Whatever is exported here stays supported, so it is kept short. */
export { BodyMesh } from './body-mesh.js';
export { ClothHelper } from './cloth-helper.js';
export { ClothMesh, type ClothMeshOptions } from './cloth-mesh.js';
export type { Distances, Pins } from './cloth-source.js';
export { type ColliderFromOptions, colliderFrom } from './collider-from.js';
export { dragCloth } from './drag-cloth.js';
export type { EyeOptions } from './eye-options.js';
export { type FitOptions, fitColliders } from './fit-colliders.js';
export { follow } from './follow.js';
export { GhostMesh, type GhostMeshOptions } from './ghost-mesh.js';
