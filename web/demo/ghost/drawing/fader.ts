import { type BufferGeometry, type Material, MathUtils, Mesh } from 'three';

const FADED = 0.3;
const FADE_RATE = 7; // 1/s
/** Something may hide the ghost for so many seconds before it fades. */
const PATIENCE = 0.25;
/** An opacity above this cannot be told from 1. */
const SOLID = 0.995;

export type Part = Mesh<BufferGeometry, Material>;

/**
 * Fades meshes as one pane of glass. A twin of each draws its depth first, so that only the nearest
 * surface is blended, and none of the insides.
 */
export class Fader {
  readonly #pairs: { part: Part; twin: Part }[];
  #hiddenFor = 0;
  #opacity = 1;

  constructor(parts: readonly Part[]) {
    this.#pairs = parts.map((part) => {
      const { material } = part;
      // Switching this later would compile another shader in the middle of play.
      material.transparent = material.forceSinglePass = true;
      // With the part's own shader, the twin has exactly its depths.
      const { defines, onBeforeCompile } = material;
      const unseen = { defines, onBeforeCompile, colorWrite: false };
      const twin = new Mesh(part.geometry, Object.assign(material.clone(), unseen));
      Object.assign(twin, { visible: false, renderOrder: 1, raycast() {} });
      part.add(twin);
      return { part, twin };
    });
  }

  /** `hides` says whether the parts have been in the way for these last `seconds`. */
  update(hides: boolean, seconds: number): void {
    this.#hiddenFor = hides ? this.#hiddenFor + seconds : 0;
    const goal = this.#hiddenFor > PATIENCE ? FADED : 1;
    this.#opacity = MathUtils.damp(this.#opacity, goal, FADE_RATE, seconds);
    const isFaded = this.#opacity < SOLID;
    for (const { part, twin } of this.#pairs) {
      part.material.opacity = isFaded ? this.#opacity : 1;
      part.renderOrder = isFaded ? 2 : 0;
      twin.visible = isFaded;
    }
  }

  dispose(): void {
    for (const { twin } of this.#pairs) twin.material.dispose();
  }
}
