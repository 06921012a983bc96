/** Writes moving meshes as glTF with no extensions. */
import {
  type Accessor,
  type Animation,
  Document,
  type GLTF,
  type Node,
  NodeIO,
  type Primitive,
  type PrimitiveTarget,
} from '@gltf-transform/core';
import { Color } from 'three';
import {
  FLOATS_PER_VERTEX,
  type Model,
  type Part,
  type Pose,
  type Shape,
  type Span,
} from './model.js';

type Numbers = Float32Array | Uint16Array | Uint32Array;

/** A shape's positions, from `offset` 0, or its normals, from 3. */
function vectorsOf(shape: Shape, offset: number): Float32Array {
  const vectors = new Float32Array((3 * shape.length) / FLOATS_PER_VERTEX);
  for (let at = 0; at < vectors.length; at++)
    vectors[at] = shape[2 * at - (at % 3) + offset] as number;
  return vectors;
}

export class GlbWriter {
  readonly #document = new Document();
  readonly #buffer = this.#document.createBuffer();
  readonly #scene = this.#document.createScene();
  readonly #accessors = new WeakMap<Numbers, Accessor>();
  readonly #times = new Map<string, Float32Array>();
  readonly #frames: number;
  readonly #fps: number;
  /** glTF allows no empty one, so it is made with its first channel. */
  #animation: Animation | undefined;

  constructor(frames: number, fps: number) {
    this.#frames = frames;
    this.#fps = fps;
    this.#document.getRoot().setDefaultScene(this.#scene).getAsset().generator = 'Cloth Ghost';
  }

  add({ poses, parts }: Model): void {
    const [{ name, span }] = parts;
    const start = poses[0] as Pose;
    // A node's own translation is written in full, where keys are floats that a far place would blur.
    const base = this.#document.createNode(`${name}-start`);
    const path = this.#document.createNode(`${name}-path`).setRotation(start.rotation.toArray());
    this.#scene.addChild(base.setTranslation(start.position.toArray()).addChild(path));
    for (const part of parts) path.addChild(this.#nodeOf(part));

    const times = this.#timesOf(span);
    if (poses.some(({ position }) => !position.equals(start.position))) {
      const moves = poses.flatMap(({ position }) => position.clone().sub(start.position).toArray());
      this.#animate(path, 'translation', times, this.#store('VEC3', Float32Array.from(moves)));
    }
    if (poses.some(({ rotation }) => !rotation.equals(start.rotation))) {
      const turns = poses.flatMap(({ rotation }): number[] => rotation.toArray());
      this.#animate(path, 'rotation', times, this.#store('VEC4', Float32Array.from(turns)));
    }
  }

  toBytes(): Promise<Uint8Array> {
    return new NodeIO().writeBinary(this.#document);
  }

  /** An array that is given twice is stored once. */
  #store(type: GLTF.AccessorType, array: Numbers): Accessor {
    const accessor = this.#accessors.get(array) ?? this.#document.createAccessor('', this.#buffer);
    this.#accessors.set(array, accessor);
    return accessor.setType(type).setArray(array as Float32Array<ArrayBuffer>);
  }

  #storeShape(owner: Primitive | PrimitiveTarget, shape: Shape): void {
    owner.setAttribute('POSITION', this.#store('VEC3', vectorsOf(shape, 0)));
    owner.setAttribute('NORMAL', this.#store('VEC3', vectorsOf(shape, 3)));
  }

  #timesOf({ first, count }: Span): Float32Array {
    const key = `${first}+${count}`;
    const times =
      this.#times.get(key) ??
      Float32Array.from({ length: count }, (_, frame) => (first + frame) / this.#fps);
    this.#times.set(key, times);
    return times;
  }

  #animate(
    node: Node,
    path: GLTF.AnimationChannelTargetPath,
    times: Float32Array,
    values: Accessor,
  ) {
    const sampler = this.#document.createAnimationSampler();
    sampler.setInput(this.#store('SCALAR', times)).setOutput(values);
    const channel = this.#document.createAnimationChannel().setSampler(sampler);
    this.#animation ??= this.#document.createAnimation('route');
    this.#animation.addSampler(sampler).addChannel(channel.setTargetNode(node).setTargetPath(path));
    return sampler;
  }

  /** glTF cannot hide a node, so it is scaled to nothing, from half a frame outside its span. */
  #hideOutside(node: Node, { first, count }: Span): void {
    if (count === this.#frames) return;
    const keys = [{ frame: 0, scale: Number(first === 0) }];
    if (first > 0) keys.push({ frame: first - 0.5, scale: 1 });
    if (first + count < this.#frames) keys.push({ frame: first + count - 0.5, scale: 0 });
    if (first > 0) node.setScale([0, 0, 0]);
    const times = Float32Array.from(keys, ({ frame }) => frame / this.#fps);
    const scales = Float32Array.from(keys.flatMap(({ scale }) => [scale, scale, scale]));
    this.#animate(node, 'scale', times, this.#store('VEC3', scales)).setInterpolation('STEP');
  }

  #nodeOf({ name, colour, indices, uvs, span, base, targets, weights }: Part): Node {
    const document = this.#document;
    const { r, g, b } = new Color(colour);
    const material = document.createMaterial(name).setBaseColorFactor([r, g, b, 1]);
    const fitsShorts = base.length / FLOATS_PER_VERTEX < 2 ** 16;
    const primitive = document
      .createPrimitive()
      .setMaterial(material.setMetallicFactor(0).setRoughnessFactor(1).setDoubleSided(true))
      .setIndices(this.#store('SCALAR', fitsShorts ? Uint16Array.from(indices) : indices));
    this.#storeShape(primitive, base);
    // glTF's v runs down a picture.
    const flipped = uvs?.map((value, index) => (index % 2 ? 1 - value : value));
    if (flipped) primitive.setAttribute('TEXCOORD_0', this.#store('VEC2', flipped));
    for (const [index, shape] of targets.entries()) {
      const target = document.createPrimitiveTarget(`shape ${index + 1}`);
      this.#storeShape(target, shape);
      primitive.addTarget(target);
    }

    // These weights are the default ones, but Filament morphs no normals of a mesh that omits them.
    const mesh = document.createMesh(name).setWeights(targets.map(() => 0));
    const node = document.createNode(name).setMesh(mesh.addPrimitive(primitive));
    if (targets.length > 0)
      this.#animate(node, 'weights', this.#timesOf(span), this.#store('SCALAR', weights));
    this.#hideOutside(node, span);
    return node;
  }
}
