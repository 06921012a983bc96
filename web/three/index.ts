/** `cloth-ghost/three`. Whatever is exported here stays supported, so it is kept short. */
export { BodyMesh } from './body-mesh.js';
export { ClothMesh, type ClothMeshOptions } from './cloth-mesh.js';
export type { Pins } from './cloth-source.js';
export { follow } from './follow.js';
export { GhostMesh } from './ghost-mesh.js';
