// Generated from wasm/api/cloth_ghost.h, which documents it all, by `npm run build:wasm`.
import {
  asQuaternion,
  asVector,
  bool,
  f32,
  f64,
  i32,
  type Pointer,
  pointer,
  struct,
  u32,
} from './struct.js';

export const CG_TICKS_PER_SECOND = 60;
export const CG_MAX_TICKS_PER_ADVANCE = 6;
export const CG_MAX_COLLIDERS = 4096;
export const CG_MAX_RIGID_BODIES = 4096;
export const CG_MAX_STITCHES = 4096;
export const CG_MAX_WIND_ZONES = 64;
export const CG_MAX_BLADES = 16;
export const CG_MAX_STITCH_PAIRS = 65536;
export const CG_MAX_GRABS = 16;
export const CG_TELEPORT_DISTANCE = 2;
export const CG_TELEPORT_TURN = 75;
export const CG_MAX_VERTICES = 1048576;
export const CG_MAX_TRIANGLES = 1048576;
export const CG_MAX_JOINTS = 4096;
export const CG_MAX_ROPE_POINTS = 65536;
export const CG_MAX_ROPE_PINS = 65536;
export const CG_MAX_ROPE_SUBDIVISIONS = 16;
export const CG_FLOOR = 2147483647;
export const CG_ALL_PARTICLES = -1;
export const CG_OK = 0;
export const CG_ERROR_HANDLE = -1;
export const CG_ERROR_ARGUMENT = -2;
export const CG_ERROR_MEMORY = -3;
export const CG_ERROR_LIMIT = -4;
export const CG_ERROR_DEGENERATE = -5;
export const CG_ERROR_FOREIGN_SNAPSHOT = -6;
export const CG_ERROR_STALE_SNAPSHOT = -7;
export const CG_GHOST_OPTIONS = 0;
export const CG_SHEET_OPTIONS = 1;
export const CG_FABRIC_OPTIONS = 2;
export const CG_ROPE_OPTIONS = 3;
export const CG_OPTION_REAL = 0;
export const CG_OPTION_COUNT = 1;
export const CG_OPTION_SWITCH = 2;
export const CG_SHAPE_ROUNDED_BOX = 0;
export const CG_SHAPE_PLANE = 1;
export const CG_SHAPE_MESH = 2;
export const CG_EVENT_BREAK = 1;
export const CG_EVENT_CONTACT = 2;
export const CG_EVENT_UNPIN = 4;
export const CG_EXPRESSION_OWN = -1;
export const CG_EXPRESSION_NEUTRAL = 0;
export const CG_EXPRESSION_HAPPY = 1;
export const CG_EXPRESSION_DETERMINED = 2;
export const CG_EXPRESSION_STARTLED = 3;
export const CG_EXPRESSION_SAD = 4;
export const CG_EXPRESSION_SLEEPY = 5;
export const CG_PIN_STATIC = 0;
export const CG_PIN_KINEMATIC = 1;
export const CG_PIN_FORCE = 2;

export const CgVec3 = asVector(
  struct(24, {
    x: [0, f64],
    y: [8, f64],
    z: [16, f64],
  }),
);

export const CgQuat = asQuaternion(
  struct(32, {
    x: [0, f64],
    y: [8, f64],
    z: [16, f64],
    w: [24, f64],
  }),
);

export const CgBounds = struct(48, {
  min: [0, CgVec3],
  max: [24, CgVec3],
});

export const CgBlade = struct(72, {
  a: [0, CgVec3],
  b: [24, CgVec3],
  c: [48, CgVec3],
});

export const CgOptionInfo = struct(40, {
  name: [0, pointer],
  unit: [4, pointer],
  value: [8, f64],
  min: [16, f64],
  max: [24, f64],
  kind: [32, i32],
  multipleOf: [36, i32],
});

export const CgOption = struct(16, {
  name: [0, pointer],
  value: [8, f64],
});

export const CgWorldDef = struct(72, {
  seed: [0, u32],
  gravity: [8, CgVec3],
  wind: [32, CgVec3],
  hasFloor: [56, bool],
  floorHeight: [64, f64],
});

export const CgHash = struct(8, {
  high: [0, u32],
  low: [4, u32],
});

export const CgWork = struct(16, {
  freeMotion: [0, f64],
  total: [8, f64],
});

export const CgColliderDef = struct(136, {
  kind: [0, i32],
  core: [8, CgVec3],
  radius: [32, f64],
  taper: [40, f64],
  positions: [48, pointer],
  vertexCount: [52, i32],
  indices: [56, pointer],
  indexCount: [60, i32],
  position: [64, CgVec3],
  rotation: [88, CgQuat],
  friction: [120, f64],
  layers: [128, u32],
  rigidBody: [132, i32],
});

export const CgPose = struct(56, {
  position: [0, CgVec3],
  rotation: [24, CgQuat],
});

export const CgRigidState = struct(208, {
  pose: [0, CgPose],
  velocity: [56, CgVec3],
  spin: [80, CgVec3],
  acceleration: [104, CgVec3],
  inverseMass: [128, CgVec3],
  inverseInertia: [152, CgVec3],
  inverseProducts: [176, CgVec3],
  jumps: [200, bool],
});

export const CgImpulse = struct(48, {
  linear: [0, CgVec3],
  angular: [24, CgVec3],
});

export const CgImpulses = struct(96, {
  total: [0, CgImpulse],
  lead: [48, CgImpulse],
});

export const CgWindZoneDef = struct(56, {
  position: [0, CgVec3],
  velocity: [24, CgVec3],
  radius: [48, f64],
});

export const CgBladeEdge = struct(48, {
  handle: [0, CgVec3],
  tip: [24, CgVec3],
});

export const CgMesh = struct(32, {
  vertexCount: [0, i32],
  indexCount: [4, i32],
  positions: [8, pointer],
  normals: [12, pointer],
  tangents: [16, pointer],
  uvs: [20, pointer],
  indices: [24, pointer],
  origin: [28, pointer],
});

export const CgEvent = struct(40, {
  type: [0, i32],
  particle: [4, i32],
  other: [8, i32],
  position: [16, CgVec3],
});

export const CgStitchDef = struct(32, {
  a: [0, i32],
  b: [4, i32],
  pairs: [8, pointer],
  pairCount: [12, i32],
  length: [16, f64],
  breakForce: [24, f64],
});

export const CgStitchPair = struct(12, {
  a: [0, i32],
  b: [4, i32],
  isWhole: [8, bool],
});

export const CgSheetDef = struct(56, {
  options: [0, pointer],
  optionCount: [4, i32],
  position: [8, CgVec3],
  horizontal: [32, bool],
  pins: [36, pointer],
  pinCount: [40, i32],
  maxDistances: [44, pointer],
  backstops: [48, pointer],
});

export const CgClothProxy = struct(28, {
  positions: [0, pointer],
  vertexCount: [4, i32],
  indices: [8, pointer],
  indexCount: [12, i32],
  pinWeights: [16, pointer],
  corners: [20, pointer],
  weights: [24, pointer],
});

export const CgClothDef = struct(64, {
  options: [0, pointer],
  optionCount: [4, i32],
  positions: [8, pointer],
  vertexCount: [12, i32],
  indices: [16, pointer],
  indexCount: [20, i32],
  uvs: [24, pointer],
  pinWeights: [28, pointer],
  maxDistances: [32, pointer],
  backstops: [36, pointer],
  normals: [40, pointer],
  tangents: [44, pointer],
  joints: [48, pointer],
  jointWeights: [52, pointer],
  jointCount: [56, i32],
  proxy: [60, pointer],
});

export const CgClothMetrics = struct(40, {
  particles: [0, i32],
  links: [4, i32],
  brokenLinks: [8, i32],
  stretchMean: [16, f64],
  stretchP99: [24, f64],
  stretchMax: [32, f64],
});

export const CgTornVertex = struct(12, {
  from: [0, u32],
  to: [4, u32],
  along: [8, f32],
});

export const CgTornMesh = struct(16, {
  vertices: [0, pointer],
  vertexCount: [4, i32],
  firstIndices: [8, pointer],
  firstIndexCount: [12, i32],
});

export const CgLinkEnd = struct(16, {
  x: [0, f32],
  y: [4, f32],
  z: [8, f32],
  strain: [12, f32],
});

export const CgGhostDef = struct(56, {
  options: [0, pointer],
  optionCount: [4, i32],
  position: [8, CgVec3],
  yaw: [32, f64],
  scale: [40, f64],
  cloth: [48, i32],
});

export const CgGhostLook = struct(104, {
  right: [0, CgVec3],
  up: [24, CgVec3],
  forward: [48, CgVec3],
  centre: [72, CgVec3],
  hemRadius: [96, f64],
});

export const CgFace = struct(32, {
  open: [0, f32],
  tilt: [4, f32],
  curve: [8, f32],
  width: [12, f32],
  height: [16, f32],
  lookAcross: [20, f32],
  lookUp: [24, f32],
  angle: [28, f32],
});

export const CgGhostInfo = struct(48, {
  rings: [0, i32],
  segments: [4, i32],
  skirtStartRing: [8, i32],
  scale: [12, f32],
  position: [16, CgVec3],
  yaw: [40, f32],
  foldOcclusion: [44, pointer],
});

export const CgGhostMetrics = struct(120, {
  cloth: [0, CgClothMetrics],
  position: [40, CgVec3],
  headRadius: [64, f64],
  squash: [72, f64],
  yaw: [80, f64],
  speed: [88, f64],
  grounded: [96, bool],
  hemLag: [104, f64],
  hemSpread: [112, f64],
});

export const CgControlPoint = struct(72, {
  position: [0, CgVec3],
  handleIn: [24, CgVec3],
  handleOut: [48, CgVec3],
});

export const CgPointSettings = struct(96, {
  diameter: [0, f64],
  twist: [8, f64],
  mass: [16, f64],
  damping: [24, f64],
  stretchiness: [32, f64],
  stretchCompliance: [40, f64],
  snapPoint: [48, f64],
  breakForce: [56, f64],
  collides: [64, bool],
  falls: [65, bool],
  acceleration: [72, CgVec3],
});

export const CgOutlinePoint = struct(20, {
  x: [0, f32],
  y: [4, f32],
  normalX: [8, f32],
  normalY: [12, f32],
  u: [16, f32],
});

export const CgPinDef = struct(64, {
  at: [0, f64],
  mode: [8, i32],
  load: [16, f64],
  breakForce: [24, f64],
  hasPosition: [32, bool],
  position: [40, CgVec3],
});

export const CgRopeDef = struct(80, {
  options: [0, pointer],
  optionCount: [4, i32],
  path: [8, pointer],
  pathCount: [12, i32],
  settings: [16, pointer],
  pointCount: [20, i32],
  profile: [24, pointer],
  profileCount: [28, i32],
  cap: [32, pointer],
  capCount: [36, i32],
  subdivisions: [40, i32],
  windScale: [48, f64],
  layers: [56, u32],
  bodyCollision: [60, bool],
  ignored: [64, pointer],
  ignoredCount: [68, i32],
  pins: [72, pointer],
  pinCount: [76, i32],
});

export const CgRopeMetrics = struct(48, {
  particles: [0, i32],
  links: [4, i32],
  brokenLinks: [8, i32],
  restLength: [16, f64],
  length: [24, f64],
  stretchMax: [32, f64],
  speedMax: [40, f64],
});

export const CgPinInfo = struct(56, {
  point: [0, i32],
  position: [8, CgVec3],
  force: [32, CgVec3],
});

export const CgTie = struct(40, {
  rigidBody: [0, i32],
  anchor: [8, CgVec3],
  forceScale: [32, f64],
});

export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  cgAllocate(bytes: number): Pointer;
  cgFree(memory: Pointer): void;
  cgSin(radians: number): number;
  cgCos(radians: number): number;
  cgRandom(seed: number, index: number): number;
  cgDescribeOption(set: number, index: number, out: Pointer): number;
  cgInitWorldDef(def: Pointer): void;
  cgCreateWorld(def: Pointer): number;
  cgDestroyWorld(world: number): number;
  cgWorldSetGravity(world: number, x: number, y: number, z: number): number;
  cgWorldSetWind(world: number, x: number, y: number, z: number): number;
  cgWorldSetJobRunner(world: number, runner: Pointer, context: Pointer): number;
  cgWorldTick(world: number): number;
  cgWorldPresent(world: number, blend: number, all: number): number;
  cgWorldAdvanceClock(world: number, seconds: number): number;
  cgWorldGetBlend(world: number): number;
  cgWorldGetRemainder(world: number): number;
  cgWorldGetTicks(world: number): number;
  cgWorldHash(world: number, out: Pointer): number;
  cgWorldGetWork(world: number, out: Pointer): number;
  cgWorldReset(world: number): number;
  cgWorldSnapshot(world: number, out: Pointer, capacity: number): number;
  cgWorldRestore(world: number, snapshot: Pointer, size: number): number;
  cgInitColliderDef(def: Pointer): void;
  cgCreateCollider(world: number, def: Pointer): number;
  cgDestroyCollider(collider: number): number;
  cgColliderMoveTo(collider: number, x: number, y: number, z: number): number;
  cgColliderSetScale(collider: number, scale: number): number;
  cgColliderTeleport(collider: number): number;
  cgColliderPose(collider: number, pose: Pointer): number;
  cgColliderShow(collider: number, pose: Pointer): number;
  cgColliderGetPose(collider: number, out: Pointer): number;
  cgCreateRigidBody(world: number, state: Pointer): number;
  cgDestroyRigidBody(body: number): number;
  cgRigidBodySetState(body: number, state: Pointer): number;
  cgRigidBodyGetImpulses(body: number, out: Pointer): number;
  cgCreateWindZone(world: number, def: Pointer): number;
  cgDestroyWindZone(zone: number): number;
  cgWindZoneSet(zone: number, def: Pointer): number;
  cgWindZoneGet(zone: number, out: Pointer): number;
  cgWorldBlast(world: number, position: Pointer, radius: number, speed: number): number;
  cgCreateBlade(world: number, edge: Pointer, layers: number): number;
  cgDestroyBlade(blade: number): number;
  cgBladeMoveTo(blade: number, edge: Pointer): number;
  cgDestroyBody(body: number): number;
  cgBodyGetWindScale(body: number): number;
  cgBodyGetParticleCount(body: number): number;
  cgBodyGetParticles(body: number, first: number, count: number, out: Pointer): number;
  cgBodyFindNearest(body: number, x: number, y: number, z: number): number;
  cgBodyGetBounds(body: number, out: Pointer): number;
  cgBodyGetMesh(body: number, out: Pointer): number;
  cgBodyGetSmoothMesh(body: number, out: Pointer, bounds: Pointer): number;
  cgBodyGetMeshRevision(body: number): number;
  cgBodyGetMeshFrame(body: number): number;
  cgBodyIsAsleep(body: number): number;
  cgBodyGetMeshBounds(body: number, out: Pointer): number;
  cgBodyGrab(body: number, particle: number, x: number, y: number, z: number): number;
  cgBodyRelease(body: number, particle: number): number;
  cgBodySetIgnored(body: number, colliders: Pointer, count: number): number;
  cgBodyEnableEvents(body: number, types: number): number;
  cgBodyPollEvent(body: number, out: Pointer): number;
  cgCreateStitch(world: number, def: Pointer): number;
  cgDestroyStitch(stitch: number): number;
  cgStitchGetForce(stitch: number): number;
  cgStitchGetPair(stitch: number, pair: number, out: Pointer): number;
  cgStitchPollEvent(stitch: number, out: Pointer): number;
  cgCreateSheet(world: number, def: Pointer): number;
  cgCreateCloth(world: number, def: Pointer): number;
  cgClothTune(cloth: number, options: Pointer, count: number): number;
  cgClothSetMaxDistances(cloth: number, maxDistances: Pointer): number;
  cgClothSetBackstops(cloth: number, backstops: Pointer): number;
  cgClothPin(cloth: number, vertex: number, goal: Pointer, breakForce: number): number;
  cgClothUnpin(cloth: number, vertex: number): number;
  cgClothIsPinned(cloth: number, vertex: number): number;
  cgClothPose(cloth: number, matrices: Pointer, jointCount: number): number;
  cgClothMorph(cloth: number, offsets: Pointer): number;
  cgClothShow(cloth: number, matrices: Pointer, jointCount: number): number;
  cgClothTeleport(cloth: number): number;
  cgClothCut(cloth: number, blade: Pointer): number;
  cgClothMeasure(cloth: number, out: Pointer): number;
  cgClothGetTornMesh(cloth: number, out: Pointer): number;
  cgClothInterpolate(cloth: number, values: Pointer, vertexCount: number): number;
  cgClothGetLinks(cloth: number, out: Pointer, capacity: number): number;
  cgCreateGhost(world: number, def: Pointer): number;
  cgGhostTune(ghost: number, options: Pointer, count: number): number;
  cgGhostSteer(ghost: number, x: number, z: number): number;
  cgGhostGoTo(ghost: number, point: Pointer): number;
  cgGhostFlyTo(ghost: number, point: Pointer): number;
  cgGhostLookAt(ghost: number, point: Pointer): number;
  cgGhostExpress(ghost: number, expression: number): number;
  cgGhostHop(ghost: number): number;
  cgGhostPlace(ghost: number, x: number, y: number, z: number, yaw: number): number;
  cgGhostGetInfo(ghost: number, out: Pointer): number;
  cgGhostGetFaceMap(ghost: number, out: Pointer, vertexCount: number): number;
  cgGhostGetLook(ghost: number, out: Pointer): number;
  cgGhostGetFace(ghost: number, out: Pointer): number;
  cgGhostMeasure(ghost: number, out: Pointer): number;
  cgInitPointSettings(settings: Pointer): void;
  cgInitRopeDef(def: Pointer): void;
  cgCountRopePoints(path: Pointer, count: number, spacing: number): number;
  cgCreateRope(world: number, def: Pointer): number;
  cgRopeRebuild(rope: number, def: Pointer): number;
  cgRopeSetSettings(rope: number, settings: Pointer, count: number): number;
  cgRopeSetFilter(rope: number, layers: number, bodyCollision: number): number;
  cgRopeSetWindScale(rope: number, scale: number): number;
  cgRopeSetLength(rope: number, metres: number): number;
  cgRopeSettleTick(rope: number, speed: number): number;
  cgRopeEndSettling(rope: number, asBuilt: number): number;
  cgRopeBreak(rope: number, segment: number): number;
  cgRopeIsBroken(rope: number, segment: number): number;
  cgRopeCut(rope: number, blade: Pointer): number;
  cgRopeMeasure(rope: number, out: Pointer): number;
  cgRopeAddPin(rope: number, def: Pointer): number;
  cgRopeRemovePin(rope: number, pin: number): number;
  cgRopeNextPin(rope: number, pin: number): number;
  cgRopeGetPin(rope: number, pin: number, out: Pointer): number;
  cgRopeMovePin(rope: number, position: Pointer, pin: number): number;
  cgRopeShowPin(rope: number, position: Pointer, pin: number): number;
  cgRopeTiePin(rope: number, pin: number, tie: Pointer): number;
}
