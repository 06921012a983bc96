/** The cape scene's simulation, made with `cloth-ghost/three` as any user of it would. It needs no DOM. */

import {
  Color,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
  Vector3,
} from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { TICK_SECONDS } from '../../sim/engine.js';
import type { Collider, World } from '../../sim/index.js';
import { ClothMesh } from '../../three/cloth-mesh.js';
import type { ImportedModel } from './imported-model.js';
import { Runner } from './runner.js';

export interface CapeSettings {
  speed: number;
  wind: number;
}

export const POLE = { x: -0.35, z: -0.3, height: 3.1, radius: 0.023 };
export const FLAG = { width: 1.35, height: 0.85, across: 26, down: 24 };
const WIND_DIRECTION = new Vector3(0.94, 0, 0.34);
const SETTLING_TICKS = 90;

/** A swallowtail flag in two colours, to show that any shape and any attribute will do. */
function flagMesh(): Mesh {
  const { width, height, across, down } = FLAG;
  const geometry = new PlaneGeometry(width, height, across, down).translate(width / 2, 0, 0);
  const position = geometry.getAttribute('position');
  const colours = [];
  for (let vertex = 0; vertex < position.count; vertex++) {
    const fromMiddle = Math.abs(position.getY(vertex)) / (height / 2);
    position.setX(vertex, position.getX(vertex) * (0.74 + 0.26 * fromMiddle));
    colours.push(...new Color(fromMiddle < 0.3 ? 0xf6f1e4 : 0x1f8f8a).toArray());
  }
  geometry.setAttribute('color', new Float32BufferAttribute(colours, 3));
  const flag = new Mesh(
    geometry,
    new MeshStandardMaterial({ vertexColors: true, roughness: 0.7, side: DoubleSide }),
  );
  flag.position.set(POLE.x + POLE.radius + 0.005, POLE.height - height / 2 - 0.08, POLE.z);
  return flag;
}

export class CapeScene extends Group {
  readonly world: World;
  /** It and its pole leave the stage with the runner. */
  readonly flag: ClothMesh;
  /** The runner, or a visitor's model in its place. */
  character: Runner | ImportedModel;
  readonly #pole: Collider;
  #settings: CapeSettings;

  constructor(world: World, model: GLTF, settings: CapeSettings) {
    super();
    // The figure is posed for each tick, so that a route gives the same state at any frame rate.
    world.on('tick', () => this.#tick());
    world.engine.listeners.add({
      beforeFrame: (blend) => this.#pose(blend),
    });
    this.world = world;
    this.#settings = settings;
    const runner = new Runner(world, model);
    this.character = runner;
    const { x, z, height, radius } = POLE;
    this.#pole = world.addCollider({
      shape: 'capsule',
      radius,
      length: height,
      position: [x, height / 2, z],
    });
    this.flag = new ClothMesh(world, flagMesh(), {
      pins: ({ x }) => x < 0.001,
      bendingLength: 0.03,
      aero: 5,
      gusts: 0.7,
      smooth: true,
    });
    this.add(runner, this.flag);
    this.tune({});
    world.step(SETTLING_TICKS);
  }

  get cloths(): readonly [cape: ClothMesh | undefined, flag?: ClothMesh, skirt?: ClothMesh] {
    const { character, flag } = this;
    return character instanceof Runner ? [character.cape, flag, character.skirt] : [character.cape];
  }

  tune(changes: Partial<CapeSettings>): void {
    this.#settings = { ...this.#settings, ...changes };
    if (this.character instanceof Runner) this.world.setWind(this.#wind().toArray());
  }

  teleport(): void {
    if (this.character instanceof Runner) this.character.teleport();
  }

  /** Gives the whole stage to a visitor's model, which has its own wind. */
  setCharacter(model: ImportedModel): void {
    this.character.destroy();
    this.flag.dispose();
    this.#pole.dispose();
    this.world.setWind([0, 0, 0]);
    this.character = model;
    this.add(model);
  }

  #wind(): Vector3 {
    return WIND_DIRECTION.clone().multiplyScalar(this.#settings.wind);
  }

  #tick(): void {
    if (this.character instanceof Runner) this.character.tick(this.#settings.speed);
    else this.character.tick(this.#wind());
    this.#pose(1);
  }

  #pose(blend: number): void {
    this.character.pose((1 - blend) * TICK_SECONDS);
  }
}
