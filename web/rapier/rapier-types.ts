/**
 * The parts of Rapier that the adapter uses. They are written out, and not imported, so that every
 * build of Rapier from 0.12 to 0.21 fits them.
 */

export interface Xyz {
  x: number;
  y: number;
  z: number;
}

export interface Rotation extends Xyz {
  w: number;
}

export type SymmetricMatrix = Readonly<
  Record<'m11' | 'm12' | 'm13' | 'm22' | 'm23' | 'm33', number>
>;

export interface RigidBody {
  readonly handle: number;
  isValid(): boolean;
  isEnabled(): boolean;
  isDynamic(): boolean;
  isFixed(): boolean;
  isSleeping(): boolean;
  bodyType(): number;
  translation(): Xyz;
  rotation(): Rotation;
  nextTranslation(): Xyz;
  nextRotation(): Rotation;
  linvel(): Xyz;
  angvel(): Xyz;
  localCom(): Xyz;
  mass(): number;
  gravityScale(): number;
  effectiveInvMass(): Xyz;
  /** From 0.18 on. */
  effectiveWorldInvInertia?(): SymmetricMatrix;
  /** Up to 0.17. */
  effectiveWorldInvInertiaSqrt?(): SymmetricMatrix;
  wakeUp(): void;
  applyImpulse(impulse: Xyz, wakeUp: boolean): void;
  applyTorqueImpulse(impulse: Xyz, wakeUp: boolean): void;
  addForce(force: Xyz, wakeUp: boolean): void;
  addTorque(torque: Xyz, wakeUp: boolean): void;
  setLinvel(velocity: Xyz, wakeUp: boolean): void;
  setTranslation(position: Xyz, wakeUp: boolean): void;
  setNextKinematicTranslation(position: Xyz): void;
  setNextKinematicRotation(rotation: Rotation): void;
}

/** Each kind of shape has some of these. */
export interface Shape {
  readonly type: number;
  radius?: number;
  borderRadius?: number;
  halfHeight?: number;
  halfExtents?: Xyz | null;
  normal?: Xyz;
  a?: Xyz;
  b?: Xyz;
  c?: Xyz;
  vertices?: Float32Array;
  indices?: Uint32Array | null;
  nrows?: number;
  ncols?: number;
  heights?: Float32Array;
  scale?: Xyz;
  data?: ArrayLike<number>;
  voxelSize?: Xyz;
  shapes?: Shape[];
  positions?: Xyz[];
  rotations?: Rotation[];
}

export interface Collider {
  /** A copy, which setting a size leaves as it was. */
  readonly shape: Shape;
  /** In the later versions. It has `shape` read anew. */
  clearShapeCache?(): void;
  vertices(): Float32Array;
  indices(): Uint32Array | undefined;
  isValid(): boolean;
  isEnabled(): boolean;
  isSensor(): boolean;
  parent(): RigidBody | null;
  translation(): Xyz;
  rotation(): Rotation;
  shapeType(): number;
  radius(): number;
  roundRadius(): number;
  halfHeight(): number;
  halfExtents(): Xyz | null;
  friction(): number;
  collisionGroups(): number;
  projectPoint(point: Xyz, solid: boolean): { point: Xyz; isInside: boolean } | null;
}

export interface RapierWorld {
  /** Undefined once the world has been freed. */
  readonly bodies: object | undefined;
  gravity: Xyz;
  timestep: number;
  readonly numSolverIterations: number;
  step(eventQueue?: object, hooks?: object): void;
  getRigidBody(handle: number): RigidBody | null;
  forEachCollider(visit: (collider: Collider) => void): void;
  propagateModifiedBodyPositionsToColliders(): void;
  collidersWithAabbIntersectingAabb(
    centre: Xyz,
    halfExtents: Xyz,
    visit: (collider: Collider) => boolean,
  ): void;
}
