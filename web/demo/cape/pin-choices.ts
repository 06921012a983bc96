/** The ways in which a visitor can pin a mesh of their model. */
import { Vector3 } from 'three';
import type { Pins } from '../../three/index.js';
import { readAttribute } from '../../three/read-attribute.js';
import type { Part } from './parts.js';

/** The direction in which each edge that can be pinned lies, in the model's own axes. */
const EDGES: Record<string, Vector3> = {
  'top edge': new Vector3(0, 1, 0),
  'back edge': new Vector3(0, 0, -1),
  'left edge': new Vector3(-1, 0, 0),
  'right edge': new Vector3(1, 0, 0),
  'front edge': new Vector3(0, 0, 1),
};
const NO_PINS = 'none';
/** A mesh has no edge in a direction in which it is thinner than this fraction of its greatest extent. */
const MIN_EXTENT = 0.1;
/** The name of an attribute that was painted for pinning, such as `_PIN` or `_CLOTH_PINS`. */
const MEANT_FOR_PINS = /_pin(s|ned|_?weights?)?(_\d+)?$/i;

/** A name with one of these words is of cloth. */
const NAMED_AS_CLOTH =
  /\b(apron|banner|cape|cloak|curtain|dress|kilt|mantle|poncho|robe|skirt|tabard|table ?cloth)s?\b/i;

/** Parts a name such as `Knight_Cape` or `redCloak01` into words. */
const wordsOf = (name: string) =>
  name.replace(/[^a-z]+/gi, ' ').replace(/([a-z])([A-Z])/g, '$1 $2');

/** Goes by a part's shape as the model was saved, so that no pose or turn changes a choice. */
export class PinChoices {
  /** The likeliest comes first. */
  readonly names: string[];
  /** Whether the model's maker painted pins on this mesh, and so meant it to be cloth. */
  readonly isPainted: boolean;
  /** Whether its name suggests as much. */
  readonly isNamedAsCloth: boolean;
  /** For each edge, how far each vertex is from it, as a fraction of the mesh's extent. */
  readonly #depths = new Map<string, number[]>();

  constructor({ name: partName, meshes, points, isSupported }: Part) {
    const point = new Vector3();
    const edges = Object.entries(EDGES).map(([name, towards]) => {
      const heights = Array.from({ length: points.length / 3 }, (_, vertex) =>
        point.fromArray(points, 3 * vertex).dot(towards),
      );
      const max = heights.reduce((a, b) => Math.max(a, b));
      return { name, heights, max, extent: max - heights.reduce((a, b) => Math.min(a, b)) };
    });
    const size = Math.max(...edges.map(({ extent }) => extent));
    for (const { name, heights, max, extent } of edges) {
      if (extent <= MIN_EXTENT * size) continue;
      this.#depths.set(
        name,
        heights.map((height) => (max - height) / extent),
      );
    }

    const isPaint = (name: string) => {
      // A mesh without the attribute gives NaN, which rules it out.
      const weights = meshes.flatMap(({ geometry }) => [
        ...(readAttribute(geometry, name, 1) ?? [Number.NaN]),
      ]);
      const varies = weights.some((weight) => weight !== weights[0]);
      return varies && weights.every((weight) => weight >= 0 && weight <= 1);
    };
    const painted = Object.keys(meshes[0]?.geometry.attributes ?? {}).filter(
      (name) => /^(_|color)/.test(name) && isPaint(name),
    );
    const meant = painted.filter((name) => MEANT_FOR_PINS.test(name));
    // A level sheet that is over something is meant to fall on it.
    const loose = isSupported && !this.isEdge('top edge') ? [NO_PINS] : [];
    this.names = [...new Set([...meant, ...loose, ...this.#depths.keys(), ...painted, NO_PINS])];
    this.isPainted = meant.length > 0;
    this.isNamedAsCloth = NAMED_AS_CLOTH.test(wordsOf(partName));
  }

  isEdge(name: string): boolean {
    return this.#depths.has(name);
  }

  /** `depth` is the fraction of the mesh's extent that a pinned edge takes in. */
  pinsFor(name: string, depth: number): Pins {
    const depths = this.#depths.get(name);
    if (!depths) return name === NO_PINS ? [] : name;
    return (_, vertex) => (depths[vertex] ?? 1) <= depth + 1e-6;
  }
}
