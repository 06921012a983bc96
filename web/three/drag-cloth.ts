import { type Camera, Raycaster, Vector2, Vector3 } from 'three';
import { CG_MAX_GRABS } from '../sim/bindings.js';
import { quote } from '../sim/check.js';
import { Ghost } from '../sim/ghost.js';
import type { Cloth, Rope } from '../sim/index.js';
import { BodyMesh } from './body-mesh.js';
import { trackPresses } from './presses.js';

type Draggable = BodyMesh<Cloth | Ghost | Rope>;

interface Hold {
  mesh: Draggable;
  particle: number;
  /** The pointer, in normalised device coordinates. */
  pointer: Vector2;
  release(): void;
}

function checkMeshes(meshes: unknown): Draggable[] {
  const list: unknown[] = Array.isArray(meshes) ? meshes : [meshes];
  if (list.every((mesh) => mesh instanceof BodyMesh)) return list as Draggable[];
  throw new TypeError(
    `meshes must be this package's own, such as a ClothMesh, not ${quote(meshes)}.`,
  );
}

function isShown(mesh: Draggable): boolean {
  let shown = mesh.visible;
  mesh.traverseAncestors(({ visible }) => {
    shown &&= visible;
  });
  return shown;
}

/** Grabs a particle, and keeps it at its depth and its offset from the pointer, as the camera moves too. */
function hold(camera: Camera, mesh: Draggable, particle: number, pointer: Vector2): Hold {
  const { body } = mesh;
  const offset = mesh
    .drawnAt(particle)
    .project(camera)
    .sub(new Vector3(pointer.x, pointer.y, 0));
  const pull = () => {
    if (!body.alive) return;
    const goal = new Vector3(pointer.x, pointer.y, 0).add(offset).unproject(camera);
    body.grab(particle, mesh.worldToLocal(goal).add(mesh.origin).toArray());
  };
  pull();
  const removeListener = body.engine.listeners.add({ beforeTick: pull });
  const release = () => {
    removeListener();
    if (body.alive) body.release(particle);
  };
  return { mesh, particle, pointer, release };
}

/**
 * Lets the pointers on an element, usually the renderer's canvas, tug these meshes. A press on one
 * is kept from the element's other listeners, such as orbit controls, and does not scroll the page.
 * The list is read at each press, so it may change. Returns what ends all that.
 */
export function dragCloth(
  camera: Camera,
  element: HTMLElement,
  meshes: Draggable | readonly Draggable[],
): () => void {
  if (!camera?.isCamera) throw new TypeError(`camera must be a Camera, not ${quote(camera)}.`);
  if (typeof element?.setPointerCapture !== 'function') {
    throw new TypeError(`element must be a canvas or another element, not ${quote(element)}.`);
  }
  checkMeshes(meshes);
  const holds = new Map<number, Hold>();
  const raycaster = new Raycaster();
  const locate = ({ clientX, clientY }: PointerEvent, into: Vector2) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return into.set((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
  };
  const isFree = (mesh: Draggable, particle: number) => {
    const held = [...holds.values()].filter((each) => each.mesh.body === mesh.body);
    const limit = mesh.body instanceof Ghost ? 1 : CG_MAX_GRABS;
    return held.length < limit && held.every((each) => each.particle !== particle);
  };
  const down = (event: PointerEvent) => {
    if (event.button !== 0) return false;
    const pointer = locate(event, new Vector2());
    raycaster.layers.mask = camera.layers.mask;
    raycaster.setFromCamera(pointer, camera);
    const [hit] = raycaster.intersectObjects<Draggable>(checkMeshes(meshes).filter(isShown), false);
    if (!hit) return false;
    event.stopImmediatePropagation();
    const particle = hit.object.particleAt(hit);
    if (!isFree(hit.object, particle)) return false;
    holds.set(event.pointerId, hold(camera, hit.object, particle, pointer));
    return true;
  };
  const move = (event: PointerEvent) =>
    locate(event, holds.get(event.pointerId)?.pointer ?? new Vector2());
  const end = (pointerId: number) => {
    holds.get(pointerId)?.release();
    holds.delete(pointerId);
  };

  const listening = new AbortController();
  const { signal } = listening;
  trackPresses(element, { down, move, end }, signal);
  for (const type of ['touchstart', 'touchmove']) {
    const keepStill = (event: Event) =>
      holds.size > 0 && event.cancelable && event.preventDefault();
    element.addEventListener(type, keepStill, { signal, passive: false });
  }
  return () => {
    listening.abort();
    for (const pointerId of holds.keys()) end(pointerId);
  };
}
