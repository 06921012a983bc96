import { faceDirection, frontFacing, select, uv, vec2, vec4 } from 'three/tsl';
import {
  MeshPhysicalNodeMaterial,
  type Node,
  type NodeBuilder,
  type PhysicalLightingModel,
} from 'three/webgpu';
import { COTTON, Cotton } from '../three/cotton.js';
import { weave } from '../three/shaders/cotton.glsl?tsl';
import { directionOfUv } from '../three/shaders/eyes.glsl?tsl';
import { shadowPlace } from './cloth-shadow.js';
import { CottonLightingModel } from './cotton-lighting-model.js';
import { clothNormal, creasedNormal, sheetPlace } from './cotton-surface.js';
import { addEyes, brightenBlack } from './node-eyes.js';

/** The weave's contrast is in sRGB, and the light here is linear. */
const GAMMA = 2.2;

/** The cotton of a ghost's own skirt under WebGPURenderer, with a weave, and the eyes painted on its outside. */
export class GhostNodeMaterial extends MeshPhysicalNodeMaterial {
  /** `NodeMaterial.copy` calls its `copy`. */
  readonly cotton: Cotton;

  constructor(cotton = new Cotton()) {
    super(COTTON);
    this.cotton = cotton;
    this.receivedShadowPositionNode = shadowPlace;
  }

  override customProgramCacheKey(): string {
    return `${super.customProgramCacheKey()} cotton${this.cotton.eyes ? ' with eyes' : ''}`;
  }

  override setupDiffuseColor(builder: NodeBuilder): void {
    super.setupDiffuseColor(builder);
    if (this.cotton.eyes) brightenBlack();
  }

  override setupNormal(): Node<'vec3'> {
    const isPlain = !(this.normalNode || this.normalMap || this.bumpMap || this.flatShading);
    return creasedNormal(
      isPlain ? clothNormal.mul(faceDirection) : (super.setupNormal() as Node<'vec3'>),
    );
  }

  override setupLightingModel(): PhysicalLightingModel {
    return Object.assign(new CottonLightingModel(), super.setupLightingModel());
  }

  override setupOutput(builder: NodeBuilder, lit: Node<'vec4'>): Node {
    const place = directionOfUv(select(frontFacing, uv(), vec2(0)));
    const { rgb, a } = this.cotton.eyes ? addEyes(builder, lit, place, 'cotton.eyes') : lit;
    return super.setupOutput(builder, vec4(rgb.mul(weave(sheetPlace).pow(GAMMA)), a));
  }

  override dispose(): void {
    this.cotton.dispose();
    super.dispose();
  }
}
