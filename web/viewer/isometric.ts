/** Maps directions on the screen to the floor, for a camera that looks along (-1, -1, -1). */

/** How much the isometric view shortens the floor's depth: the sine of its elevation. */
export const FORESHORTENING = 1 / Math.sqrt(3);
/** How much it shortens heights: the cosine of its elevation. */
export const UPRIGHT_FORESHORTENING = Math.sqrt(2 / 3);

/** The floor's x and z for a step `right` and `up` the screen, of the same length. */
export function screenToFloor(right: number, up: number): [x: number, z: number] {
  return [(right - up) * Math.SQRT1_2, (-right - up) * Math.SQRT1_2];
}

/** Like `screenToFloor`, but travel along the result appears to go exactly that way. */
export function aimAlongScreen(right: number, up: number): [x: number, z: number] {
  const depth = up / FORESHORTENING;
  const scale = Math.hypot(right, up) / (Math.hypot(right, depth) || 1);
  return screenToFloor(right * scale, depth * scale);
}
