/** Joins cotton-lighting.glsl to WebGPURenderer's lighting. */
import { diffuseColor, normalView, property, uv, vec3 } from 'three/tsl';
import {
  type LightingModelDirectInput,
  type Node,
  type NodeBuilder,
  PhysicalLightingModel,
} from 'three/webgpu';
import {
  bouncedOut,
  scattered,
  shareBesideShadows,
  skyShare,
} from '../three/shaders/cotton-lighting.glsl?tsl';
import { ClothShadow, type ShadowedLightNode } from './cloth-shadow.js';
import { foldOcclusion, inside, layers } from './cotton-surface.js';

type Reflected = Record<'directDiffuse' | 'indirectDiffuse', Node<'vec3'>>;

const lambert = diffuseColor.rgb.div(Math.PI);
/** The light that reaches the ghost, on any side. */
const entering = property('vec3', 'cottonEntering');

const reflectedIn = (builder: NodeBuilder) =>
  (builder.context as { reflectedLight: Reflected }).reflectedLight;

export class CottonLightingModel extends PhysicalLightingModel {
  #hasShadows = false;

  override start(builder: NodeBuilder): void {
    entering.assign(vec3(0));
    super.start(builder);
  }

  override direct(input: LightingModelDirectInput, builder: NodeBuilder): void {
    const lightNode = input.lightNode as ShadowedLightNode;
    const { light } = lightNode;
    const isShadowed =
      builder.renderer.shadowMap.enabled && builder.object.receiveShadow && light.castShadow;
    const shadow = isShadowed ? new ClothShadow(lightNode) : undefined;
    this.#hasShadows ||= isShadowed;
    const lightColor = (input.lightColor as Node<'vec3'>).toVar();
    super.direct({ ...input, lightColor }, builder);
    const facing = normalView.dot(input.lightDirection as Node<'vec3'>);
    reflectedIn(builder).directDiffuse.addAssign(
      scattered(facing, layers).mul(lightColor).mul(lambert),
    );
    if ('isPointLight' in light) entering.addAssign(lightColor);
    if ('isDirectionalLight' in light || 'isSunLight' in light)
      entering.addAssign(shadow?.enteringColour() ?? lightColor);
  }

  /** Shades the folds and the inside, which see little of the sky. */
  override indirect(builder: NodeBuilder): void {
    super.indirect(builder);
    const { directDiffuse, indirectDiffuse } = reflectedIn(builder);
    const sky = skyShare(foldOcclusion, inside, uv().y).toVar();
    indirectDiffuse.assign(indirectDiffuse.add(bouncedOut(entering, layers).mul(lambert)).mul(sky));
    directDiffuse.mulAssign(this.#hasShadows ? shareBesideShadows(sky, inside) : sky);
  }
}
