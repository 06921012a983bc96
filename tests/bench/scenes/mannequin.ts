/** A stout figure of 1.8 m that faces +z with its arms out, and a T-shirt that starts clear of it. */
import { Box3, Line3, MathUtils, Vector3 } from 'three';
import type { Vector } from '../../../web/sim/index.js';
import type { Triangles } from '../../crossings.js';
import { type Field, isosurface } from './isosurface.js';

/** A tapered capsule and its mirror image in x. `depth` scales it along z. All lengths are metres. */
function limb(from: Vector, to: Vector, radius: number, endRadius: number, depth = 1): Field {
  const axis = new Line3(new Vector3(...from), new Vector3(...to));
  const [mirrored, nearest] = [new Vector3(), new Vector3()];
  return ({ x, y, z }) => {
    const along = axis.closestPointToPointParameter(mirrored.set(Math.abs(x), y, z / depth), true);
    return axis.at(along, nearest).distanceTo(mirrored) - MathUtils.lerp(radius, endRadius, along);
  };
}

/** The union of the parts, with its creases rounded over `blend` metres. */
function union(blend: number, parts: Field[]): Field {
  return (point) =>
    parts.reduce((least, part) => {
      const value = part(point);
      const overlap = Math.max(blend - Math.abs(least - value), 0);
      return Math.min(least, value) - overlap ** 2 / (4 * blend);
    }, Infinity);
}

const BOUNDS = new Box3(new Vector3(-1.01, -0.05, -0.31), new Vector3(1.01, 1.9, 0.31));

export function mannequin(): Triangles {
  const body = union(0.03, [
    limb([0, 1.69, 0.01], [0, 1.73, 0], 0.085, 0.095), // head
    limb([0, 1.5, 0], [0, 1.64, 0], 0.055, 0.05), // neck
    limb([0, 1.12, 0], [0, 1.35, 0], 0.2, 0.2, 0.87), // chest
    limb([0, 0.96, 0], [0, 1.1, 0], 0.235, 0.21, 0.85), // hips
    limb([0.1, 1.45, 0], [0.47, 1.44, 0], 0.08, 0.055), // upper arms
    limb([0.47, 1.44, 0], [0.93, 1.44, 0], 0.05, 0.028), // forearms
    limb([0.09, 0.92, 0], [0.1, 0.52, 0], 0.1, 0.06), // thighs
    limb([0.1, 0.46, 0], [0.1, 0.07, 0], 0.06, 0.038), // shins
    limb([0.1, 0.045, -0.02], [0.1, 0.035, 0.16], 0.045, 0.035), // feet
  ]);
  return isosurface(body, BOUNDS, 0.018);
}

const SHIRT = { hem: 0.67, cuff: 0.55, neckRadius: 0.07, spacing: 0.034 }; // m

export function shirt(): Triangles {
  const cloth = union(0.06, [
    limb([0, 0.3, 0], [0, 1.35, 0], 0.27, 0.235, 0.82), // trunk
    limb([0.1, 1.455, 0], [0.7, 1.42, 0], 0.11, 0.08), // sleeves
  ]);
  const { hem, cuff, neckRadius, spacing } = SHIRT;
  const isCloth = ({ x, y, z }: Vector3) =>
    y > hem && Math.abs(x) < cuff && Math.hypot(x, z) > neckRadius;
  return isosurface(cloth, BOUNDS, spacing, isCloth);
}
