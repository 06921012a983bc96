/** The functions of web/three/shaders, which scripts/lib/tsl-plugin.js turns into TSL. */
type ShaderFunction<Result> = (
  ...inputs: (import('three/webgpu').Node | number)[]
) => import('three/webgpu').Node<Result>;

declare module '*/eyes.glsl?tsl' {
  export const directionOfUv: ShaderFunction<'vec3'>;
  export const lightOnWhite: ShaderFunction<'float'>;
  export const neverBlack: ShaderFunction<'vec3'>;
  export const paintEyes: ShaderFunction<'vec3'>;
}

declare module '*/cotton.glsl?tsl' {
  export const creased: ShaderFunction<'vec3'>;
  export const crumpleUv: ShaderFunction<'vec2'>;
  export const flatPlace: ShaderFunction<'vec2'>;
  export const inHem: ShaderFunction<'float'>;
  export const weave: ShaderFunction<'float'>;
}

declare module '*/cotton-lighting.glsl?tsl' {
  export const bouncedOut: ShaderFunction<'vec3'>;
  export const insideAt: ShaderFunction<'float'>;
  export const scattered: ShaderFunction<'vec3'>;
  export const shareBesideShadows: ShaderFunction<'vec3'>;
  export const skyShare: ShaderFunction<'vec3'>;
}

declare module '*/shadow-offset.glsl?tsl' {
  export const cubeMapOffset: ShaderFunction<'float'>;
  export const entryPoint: ShaderFunction<'vec3'>;
  export const flatMapOffset: ShaderFunction<'float'>;
}
