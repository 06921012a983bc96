/**
 * A matrix and its parts. These run for every bone in every frame, and V8 boxes any fraction that
 * passes through a call which it has not inlined. So none of them returns one.
 */
import { Matrix4, Quaternion, Vector3 } from 'three';

/** What is scaled to nothing has no rotation, and is given none. */
function normalise(rotation: Quaternion): void {
  const { x, y, z, w } = rotation;
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  if (!(length > 0)) {
    rotation.identity();
    return;
  }
  rotation.x = x / length;
  rotation.y = y / length;
  rotation.z = z / length;
  rotation.w = w / length;
}

export class Transform {
  readonly matrix = new Matrix4();
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  readonly scale = new Vector3(1, 1, 1);

  set(matrix: Matrix4): this {
    this.matrix.copy(matrix).decompose(this.position, this.rotation, this.scale);
    normalise(this.rotation);
    return this;
  }

  copy({ matrix, position, rotation, scale }: Transform): this {
    this.matrix.copy(matrix);
    this.position.copy(position);
    this.rotation.copy(rotation);
    this.scale.copy(scale);
    return this;
  }

  /** The rotation is a normalised blend, because a slerp's trigonometry differs between engines. */
  mix(from: Transform, to: Transform, fraction: number): this {
    const { rotation } = this;
    const { x, y, z, w } = from.rotation;
    const end = to.rotation;
    const back = x * end.x + y * end.y + z * end.z + w * end.w < 0 ? fraction - 1 : 1 - fraction;
    rotation.x = x * back + end.x * fraction;
    rotation.y = y * back + end.y * fraction;
    rotation.z = z * back + end.z * fraction;
    rotation.w = w * back + end.w * fraction;
    normalise(rotation);
    this.position.lerpVectors(from.position, to.position, fraction);
    this.scale.lerpVectors(from.scale, to.scale, fraction);
    this.matrix.compose(this.position, rotation, this.scale);
    return this;
  }

  toWorld(parent: Matrix4 | undefined, into: Matrix4): Matrix4 {
    return parent ? into.multiplyMatrices(parent, this.matrix) : into.copy(this.matrix);
  }
}
