/** Hides the meshes that cloth stands in for, and leaves their children in view. */
import type { Mesh } from 'three';
import { readCorners } from './read-attribute.js';

/** Says which of a mesh's vertices are not cloth. */
export type IsSolid = (vertex: number) => boolean;

/** How many cloths stand in for each source, and what shows it again. */
const hidden = new WeakMap<Mesh, { cloths: number; show(): void; isSolid?: IsSolid }>();
const watchers = new WeakMap<Mesh, Set<() => void>>();
/** The layers that each source was in. */
const masks = new WeakMap<Mesh, number>();

export function isHidden(mesh: Mesh): boolean {
  return hidden.has(mesh);
}

/** The corners of a mesh's triangles that are not cloth. */
export function solidCornersOf(mesh: Mesh): Float64Array {
  const corners = readCorners(mesh.geometry);
  if (!isHidden(mesh)) return corners;
  const { isSolid } = hidden.get(mesh) ?? {};
  const triangleAt = (corner: number) => corners.subarray(corner - (corner % 3)).subarray(0, 3);
  return corners.filter((_, corner) => isSolid && triangleAt(corner).every(isSolid));
}

/** The layers of a mesh, as they were before it was hidden. */
function layersOf(mesh: Mesh): number {
  return masks.get(mesh) ?? mesh.layers.mask;
}

/** Has a mesh that stands in for a source take shadows as that did, in the same order and layers. */
export function drawLike(standIn: Mesh, source: Mesh): void {
  const { receiveShadow, renderOrder, customDepthMaterial, customDistanceMaterial } = source;
  Object.assign(standIn, { receiveShadow, renderOrder });
  Object.assign(standIn, { customDepthMaterial, customDistanceMaterial });
  standIn.layers.mask = layersOf(source);
}

/** Calls a listener when the mesh next becomes cloth. */
export function onceHidden(mesh: Mesh, listener: () => void): void {
  watchers.set(mesh, (watchers.get(mesh) ?? new Set()).add(listener));
}

/**
 * A mesh in no layer is neither drawn nor hit by a ray. One with no children is made invisible too,
 * which exporters go by. A clone of it is as it was before.
 */
function conceal(mesh: Mesh): () => void {
  const { visible } = mesh;
  masks.set(mesh, mesh.layers.mask);
  mesh.layers.disableAll();
  const showChildren = () => Object.assign(mesh, { visible });
  mesh.visible &&= mesh.children.length > 0;
  mesh.addEventListener('childadded', showChildren);
  const { clone } = mesh;
  mesh.clone = (recursive) => {
    const twin = clone.call(mesh, recursive);
    twin.layers.mask = layersOf(mesh);
    return Object.assign(twin, { visible });
  };
  return () => {
    Reflect.deleteProperty(mesh, 'clone');
    mesh.removeEventListener('childadded', showChildren);
    showChildren();
    mesh.layers.mask = layersOf(mesh);
    masks.delete(mesh);
  };
}

export function hide(mesh: Mesh, isSolid?: IsSolid): { dispose(): void } {
  const record = hidden.get(mesh) ?? { cloths: 0, show: conceal(mesh), isSolid };
  hidden.set(mesh, record);
  record.cloths++;
  const listeners = watchers.get(mesh) ?? [];
  watchers.delete(mesh);
  for (const listener of listeners) listener();
  return {
    dispose() {
      if (--record.cloths > 0) return;
      record.show();
      hidden.delete(mesh);
    },
  };
}
