'use client';

/** `cloth-ghost/react`, for React Three Fiber. Whatever is exported here stays supported, so it is kept short. */
export { Cloth, type ClothProps } from './cloth.js';
export { ClothWorld, type ClothWorldProps, useWorld } from './cloth-world.js';
export { Ghost, type GhostProps } from './ghost.js';
export { Rope, type RopeProps } from './rope.js';
export { Solid, type SolidProps } from './solid.js';
