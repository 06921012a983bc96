// The element's public types import this, so it must not lead to three.js's.
import type { Vector } from '../sim/index.js';

/** A point in the ghost's world, or a place in the window in CSS pixels. */
export type LookTarget = Vector | { clientX: number; clientY: number };
