/** Joins shadow-offset.glsl to WebGPURenderer's shadows. */
import {
  BasicShadowMap,
  type Light,
  type LightShadow,
  Matrix4,
  type Object3D,
  type RenderTarget,
  Vector2,
  Vector3,
  VSMShadowMap,
} from 'three';
import { cameraViewMatrix, Fn, mix, positionWorld, property, uniform, vec4 } from 'three/tsl';
import { type AnalyticLightNode, type Node, type NodeBuilder, ShadowNode } from 'three/webgpu';
import { cubeMapOffset, entryPoint, flatMapOffset } from '../three/shaders/shadow-offset.glsl?tsl';
import { clothNormal, cottonUniform } from './cotton-surface.js';

/** A SunLight has its cascades in one shadow, and a CSMShadowNode has a light for each. */
interface Cascaded extends Omit<LightShadow, 'shadowNode'> {
  getMatrix?(cascade: number): Matrix4;
  getFrustum(cascade?: number): ReturnType<LightShadow['getFrustum']>;
  shadowNode?: { lights?: { shadow: Cascaded }[] } | null;
}

/** three.js documents these members, and its types leave them out. */
interface Lookup {
  shadowMap: RenderTarget;
  vsmShadowMapHorizontal: RenderTarget | null;
  depthLayer: number;
  getShadowFilterFn(type: number): unknown;
  setupShadowCoord(builder: NodeBuilder, inMap: Node): Node;
  setupShadowFilter(builder: NodeBuilder, inputs: object): Node<'float'>;
}

export interface ShadowedLightNode extends Omit<AnalyticLightNode<Light>, 'light'> {
  light: Light & { shadow: Cascaded };
  baseColorNode: Node<'vec3'>;
  shadowNode: Lookup;
}

/** Where the next shadow is looked up, in the scene's space. */
export const shadowPlace = property('vec3', 'cottonShadowPlace');

const centre = new Vector3();

/** The matrix of the finest cascade that holds an object. Most lights have only one. */
function matrixFor(shadow: Cascaded, object: Object3D): Matrix4 {
  centre.setFromMatrixPosition(object.matrixWorld);
  if (shadow.getMatrix) {
    let cascade = 0;
    while (
      cascade < shadow.getViewportCount() - 1 &&
      !shadow.getFrustum(cascade).containsPoint(centre)
    )
      cascade++;
    return shadow.getMatrix(cascade);
  }
  const holder = shadow.shadowNode?.lights?.find((each) =>
    each.shadow.getFrustum().containsPoint(centre),
  );
  return (holder?.shadow ?? shadow).matrix;
}

/** One light's shadow on the pixel that is being drawn. */
export class ClothShadow {
  readonly #lightNode: ShadowedLightNode;
  readonly #toMap: Node<'mat4'>;
  readonly #offset: Node<'float'>;

  /** Moves `shadowPlace` off the cloth, for this light. */
  constructor(lightNode: ShadowedLightNode) {
    const { light } = lightNode;
    const { shadow } = light;
    const texels = new Vector2();
    const size = uniform(texels).onObjectUpdate(() =>
      shadow.getMatrix
        ? texels.copy(shadow.mapSize).multiply(shadow.getFrameExtents())
        : shadow.mapSize,
    );
    const radius = uniform(0).onObjectUpdate(() => shadow.radius);
    const normal = vec4(clothNormal, 0).mul(cameraViewMatrix).xyz;
    const offsetIn = 'isPointLight' in light ? cubeMapOffset : flatMapOffset;
    this.#lightNode = lightNode;
    this.#toMap = uniform(new Matrix4()).onObjectUpdate(({ object }) =>
      matrixFor(shadow, object as Object3D),
    );
    this.#offset = offsetIn(this.#toMap, size, radius, positionWorld, normal).toVar();
    shadowPlace.assign(positionWorld.add(normal.mul(this.#offset)));
  }

  /** A directional light's colour where it enters the ghost's bounds. Undefined if it has a shadow node of another make. */
  enteringColour(): Node<'vec3'> | undefined {
    const {
      shadowNode,
      baseColorNode,
      light: { shadow },
    } = this.#lightNode;
    if (!(shadowNode instanceof ShadowNode)) return undefined;
    const bounds = [cottonUniform('boundsMin', 'vec3'), cottonUniform('boundsMax', 'vec3')];
    const entry = entryPoint(this.#toMap, positionWorld, this.#offset, ...bounds);
    // The map exists only once the light's own lookup is built, so this one waits in a function.
    const lit = Fn((builder: NodeBuilder) => {
      const blurred = shadowNode.vsmShadowMapHorizontal?.texture;
      return shadowNode.setupShadowFilter(builder, {
        filterFn: shadowNode.getShadowFilterFn(blurred ? VSMShadowMap : BasicShadowMap),
        depthTexture: blurred ?? shadowNode.shadowMap.depthTexture,
        shadowCoord: shadowNode.setupShadowCoord(builder, this.#toMap.mul(vec4(entry, 1))),
        shadow,
        depthLayer: shadowNode.depthLayer,
      });
    }, 'float')();
    return baseColorNode.mul(
      mix(
        1,
        lit,
        uniform(1).onObjectUpdate(() => shadow.intensity),
      ),
    );
  }
}
