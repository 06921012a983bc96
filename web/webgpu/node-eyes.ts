/** Paints eyes on any of three.js's own materials, under WebGPURenderer. */
import type { Material } from 'three';
import { attribute, diffuseColor, emissive, materialReference, vec4 } from 'three/tsl';
import type { LightsNode, Node, NodeBuilder, NodeMaterial } from 'three/webgpu';
import type { EyePaint } from '../three/eye-paint.js';
import { lightOnWhite, neverBlack, paintEyes } from '../three/shaders/eyes.glsl?tsl';

/** In the order of the parameters of `paintEyes`. */
const UNIFORM_TYPES = {
  faceAngle: 'float',
  eyeShape: 'vec3',
  eyeScale: 'vec2',
  eyeLook: 'vec2',
  eyeColour: 'color',
  eyeStyle: 'vec3',
} as const satisfies Record<keyof EyePaint['uniforms'], string>;

/** For a material's `setupDiffuseColor`. */
export function brightenBlack(): void {
  diffuseColor.rgb.assign(neverBlack(diffuseColor.rgb));
}

/**
 * For a material's `setupOutput`. `place` is a fragment's direction from the head's centre. Materials
 * that are alike share a shader, so it reads the `EyePaint` at `path` in the one that is being drawn.
 */
export function addEyes(
  builder: NodeBuilder,
  fabric: Node<'vec4'>,
  place: Node,
  path: string,
): Node<'vec4'> {
  const { material, lightsNode } = builder as NodeBuilder & {
    material: Material;
    lightsNode: LightsNode;
  };
  const colour = fabric.toVar();
  const lit = 'emissive' in material ? lightsNode.totalDiffuseNode : diffuseColor.rgb;
  const light = lightOnWhite(lit, diffuseColor.rgb, colour.rgb);
  const uniforms = Object.entries(UNIFORM_TYPES).map(([name, type]) =>
    materialReference(`${path}.uniforms.${name}.value`, type),
  );
  // A pass that blooms what shines reads this. With no light, only the eyes' own glow is painted.
  if (builder.renderer.getMRT())
    emissive.assign(paintEyes(emissive, diffuseColor.rgb, 0, place, ...uniforms));
  return vec4(paintEyes(colour.rgb, diffuseColor.rgb, light, place, ...uniforms), colour.a);
}

/**
 * A material that inherits from a worn cloth's own, and has eyes by the geometry's `faceMap`. If that
 * is no node material, the renderer copies these methods to the one that it makes of it.
 */
export function withEyes(own: Material, eyes: EyePaint): Material {
  const inherited = (material: NodeMaterial): NodeMaterial => Object.getPrototypeOf(material);
  return Object.assign(Object.create(own) as Material, {
    eyes,
    // A material that has a node of its own gets its uniforms anew in every frame.
    faceMap: attribute('faceMap', 'vec3'),
    // The renderer tells materials apart by their own properties, and this one has inherited those.
    customProgramCacheKey: () => `${own.uuid} ${own.version} ${own.customProgramCacheKey()}`,
    setupDiffuseColor(this: NodeMaterial, builder: NodeBuilder) {
      inherited(this).setupDiffuseColor.call(this, builder);
      brightenBlack();
    },
    setupOutput(
      this: NodeMaterial & { faceMap: Node },
      builder: NodeBuilder,
      fabric: Node<'vec4'>,
    ) {
      return inherited(this).setupOutput.call(
        this,
        builder,
        addEyes(builder, fabric, this.faceMap, 'eyes'),
      );
    },
  });
}
