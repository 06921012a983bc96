import type { WebGLRenderer } from 'three';
import type { Action } from '../play/route.js';

/** What a page needs of a scene's picture. */
export interface View<Cast> {
  readonly renderer: WebGLRenderer;
  /** Starts afresh with a new play's cast. */
  show(cast: Cast): void;
  /** Lets the camera catch up with `seconds` of play. */
  follow(seconds: number): void;
  /** Fills the picture with the scene's finest detail, such as a face. */
  closeUp(): void;
  /** Draws the moment that is `blend` of the way through the last `follow`. */
  draw(blend?: number): void;
}

/** What a page needs of a scene's controls. */
export interface Input {
  /** What the player has done since the last call. */
  poll(): Action | undefined;
  /** Makes the next poll report what is held, as a new play has heard none of it. */
  restart(): void;
}
