import { MathUtils, type Scene, Vector3, type WebGLRenderer } from 'three';
import type { Action, Settings } from '../../../replay/route.js';

/** Scales of the pixel ratio and of the shadow's resolution, for each level of detail. */
export const LOD_SCALES = [1, 0.75, 0.5];
export const MAX_LOD = LOD_SCALES.length - 1;

/** Where a camera stands round its subject, in degrees. Yaw is 0 at +z and 90 at +x. */
export interface Orbit {
  yaw: number;
  pitch: number;
  zoom: number;
}

/** How a capture differs from the page. */
export interface Look {
  transparent?: boolean;
  /** Of the cloth, as #rrggbb. */
  colour?: string;
  orbit?: Orbit;
}

/** The unit vector from the subject to the camera. It is never quite upright, so that yaw still counts. */
export function towardsCamera({ yaw, pitch }: Orbit): Vector3 {
  const fromAbove = MathUtils.degToRad(90 - MathUtils.clamp(pitch, -89.9, 89.9));
  return new Vector3().setFromSphericalCoords(1, fromAbove, MathUtils.degToRad(yaw));
}

/** The CSS pixels at each edge of a canvas that buttons and text cover. */
export type Margins = Record<'top' | 'bottom' | 'left' | 'right', number>;

/** Draws a scene for a page. */
export interface View<Instance> {
  readonly renderer: WebGLRenderer;
  readonly scene: Scene;
  wireframe: boolean;
  /** When this is set, the camera neither eases nor leads. */
  reducedMotion: boolean;
  /**
   * The level of detail, from 0 to MAX_LOD. Each step gives up pixels and shadow detail for speed.
   */
  lod: number;
  /** Only a live page sets these. */
  margins?: Margins;
  /** Replaces what is drawn with a new playback's instance. */
  show(instance: Instance): void;
  /** Takes the settings in force before each picture, for the scene's styles among them. */
  restyle?(settings: Settings): void;
  /** Advances the camera by `seconds`. */
  follow(seconds: number): void;
  /** Fills the picture with the scene's finest detail, such as a face. */
  closeUp(): void;
  /** Holds for every later `show`. A transparent look needs a context with alpha. */
  setLook(look: Look): void;
  /** The camera's place at the moment `blend` of the way through the last `follow`, as numbers that can be mixed. */
  viewpoint(blend: number): number[];
  /** Draws that moment, from its own viewpoint or another. */
  draw(blend?: number, viewpoint?: readonly number[]): void;
  /** Where the things are that move and are not cloth, in the world. */
  movingSolids?(): Vector3[];
}

/** Reads a scene's controls for a page. */
export interface Input {
  /** Returns the player's actions since the last call. `instance` is the running scene. */
  poll(instance: unknown): readonly Action[];
  /** Makes the next poll report what is held, because a new playback has received none of it. */
  restart(): void;
}
