/** Finds the damage that a loader lets through: a file's binary half has no checksum. */
import {
  Box3,
  type BufferAttribute,
  type KeyframeTrack,
  type Mesh,
  type SkinnedMesh,
  Vector3,
  Vector4,
} from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';

type Numbers = Pick<BufferAttribute, 'count' | 'itemSize' | 'getComponent'>;

function every(
  attribute: Numbers,
  holds: (value: number, item: number, part: number) => boolean,
): boolean {
  for (let item = 0; item < attribute.count; item++) {
    for (let part = 0; part < attribute.itemSize; part++)
      if (!holds(attribute.getComponent(item, part), item, part)) return false;
  }
  return true;
}

/** A file states each mesh's bounds, which the loader keeps. Exporters round them, so this is lenient. */
function fitsStatedBounds({ geometry: { attributes, boundingBox: stated } }: Mesh): boolean {
  const size = stated?.getSize(new Vector3()).length();
  if (!stated || !size || !attributes.position) return true;
  const found = new Box3().setFromBufferAttribute(attributes.position as BufferAttribute);
  return !found.min.equals(found.max) && stated.clone().expandByScalar(size).containsBox(found);
}

function hasSoundTriangles({ geometry: { index, attributes } }: Mesh): boolean {
  if (!index) return true;
  const vertices = attributes.position?.count ?? 0;
  const isZeroed = vertices > 3 && every(index, (vertex) => vertex === 0);
  return !isZeroed && every(index, (vertex) => vertex < vertices);
}

function hasSoundVertices(mesh: Mesh): boolean {
  const { attributes, morphAttributes } = mesh.geometry;
  const lists = [...Object.values(attributes), ...Object.values(morphAttributes).flat()];
  const { position, skinWeight } = attributes;
  // Exporters do write NaN for the normals and the tangents of triangles with no area.
  const shape = [position, skinWeight, ...(morphAttributes.position ?? [])];
  return (
    lists.every(({ count }) => count >= (position?.count ?? 0)) &&
    shape.every((list) => !list || every(list, Number.isFinite)) &&
    fitsStatedBounds(mesh)
  );
}

function hasSoundSkin(mesh: Mesh): boolean {
  const { skeleton, isSkinnedMesh } = mesh as SkinnedMesh;
  if (!isSkinnedMesh) return true;
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  if (!skeleton || !skinIndex || !skinWeight) return false;
  return (
    every(
      skinIndex,
      (bone, vertex, slot) =>
        bone < skeleton.bones.length || skinWeight.getComponent(vertex, slot) === 0,
    ) &&
    skeleton.boneInverses.every(
      ({ elements }) => elements.every(Number.isFinite) && Math.abs(elements[15] - 1) < 0.01,
    )
  );
}

function hasSoundKeys({ name, times, values }: KeyframeTrack): boolean {
  const inOrder = times.every((time, key) => time >= (times[key - 1] ?? time));
  const spansTime = times.length <= 2 || times.at(-1) !== times[0];
  if (!(inOrder && spansTime && times.every(Number.isFinite) && values.every(Number.isFinite)))
    return false;
  if (!name.endsWith('.quaternion')) return true;
  // A cubic spline has a tangent on each side of its value.
  const stride = values.length / times.length;
  const rotation = new Vector4();
  return times.every(
    (_, key) => Math.abs(rotation.fromArray(values, (key + 0.5) * stride - 2).length() - 1) < 0.1,
  );
}

/** An image that is in another file is missing, not damaged, and the model does without it. */
async function hasSoundImages({ parser }: GLTF): Promise<boolean> {
  const images: { uri?: string }[] = parser.json.images ?? [];
  if (images.some(({ uri }) => uri && !uri.startsWith('data:'))) return true;
  return (await parser.getDependencies('texture')).every(Boolean);
}

const MESH_CHECKS = {
  triangles: hasSoundTriangles,
  vertices: hasSoundVertices,
  bones: hasSoundSkin,
};

/** Names the first damaged part of a model, if it has one. */
export async function findDamage(model: GLTF): Promise<string | undefined> {
  for (const mesh of model.scene.getObjectsByProperty('isMesh', true) as Mesh[]) {
    for (const [part, isSound] of Object.entries(MESH_CHECKS))
      if (!isSound(mesh)) return `the ${part} of the mesh "${mesh.name}"`;
  }
  const clip = model.animations.find(({ tracks }) => !tracks.every(hasSoundKeys));
  if (clip) return `the animation "${clip.name}"`;
  return (await hasSoundImages(model)) ? undefined : 'a texture';
}
