import { type Material, type Mesh, type Object3D, Texture } from 'three';

/** Takes an object out of its scene, and frees what its meshes hold on the GPU. */
export function disposeOf(object: Object3D): void {
  for (const mesh of object.removeFromParent().getObjectsByProperty('isMesh', true) as Mesh[]) {
    const materials: Material[] = [mesh.material].flat();
    const textures = materials.flatMap(Object.values).filter((value) => value instanceof Texture);
    for (const resource of [mesh.geometry, ...materials, ...textures]) resource.dispose();
  }
}
