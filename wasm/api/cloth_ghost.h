// The whole interface of Cloth Ghost's engine, in C. The native library and the WebAssembly module
// both export it, and `npm run build:wasm` generates web/sim/bindings.ts from it.
//
// Worlds and all that is in them are named by handles: positive numbers that are never used
// twice. Every call checks its handles, indices, counts and options, and one that fails returns a
// negative CgError and changes nothing. Coordinates and other real numbers must be finite.
//
// Things are made from definition structs, which are copied. Where a struct has a `cgInit`
// function, that gives its defaults; in any other, zero is the default.
//
// Units are metres, seconds and kilograms, and y is up. No call may run on two threads at once.
#pragma once

// NOLINTBEGIN(modernize-*): this file is C.
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
#define CG_LINKAGE extern "C"
#else
#define CG_LINKAGE
#endif

#ifdef __EMSCRIPTEN__
#define CG_API CG_LINKAGE __attribute__((used, visibility("default")))
#else
#define CG_API CG_LINKAGE __attribute__((visibility("default")))
#endif

// ---- Constants and common types

enum CgConstant {
  CG_TICKS_PER_SECOND = 60,
  /// Wall time beyond this many ticks is dropped, because catching up would delay the next frame.
  CG_MAX_TICKS_PER_ADVANCE = 6,
  /// Colliders in one world, not counting the floor.
  CG_MAX_COLLIDERS = 4096,
  /// Of each of these kinds, in one world.
  CG_MAX_RIGID_BODIES = 4096,
  CG_MAX_STITCHES = 4096,
  CG_MAX_WIND_ZONES = 64,
  CG_MAX_BLADES = 16,
  /// Pairs in one stitch.
  CG_MAX_STITCH_PAIRS = 1 << 16,
  /// Particles of one body that can be grabbed at once.
  CG_MAX_GRABS = 16,
  /// A collider or a pin that moves further than this in one tick, in metres, is teleported. Such a
  /// collider pushes nothing, and such a pin takes its cloth or rope along and gives it no speed.
  CG_TELEPORT_DISTANCE = 2,
  /// So is a cloth whose joints all turn by more degrees than this.
  CG_TELEPORT_TURN = 75,
  CG_MAX_VERTICES = 1 << 20,
  CG_MAX_TRIANGLES = 1 << 20,
  CG_MAX_JOINTS = 4096,
  CG_MAX_ROPE_POINTS = 1 << 16,
  CG_MAX_ROPE_PINS = 1 << 16,
  CG_MAX_ROPE_SUBDIVISIONS = 16,
  /// Stands for the floor in a contact event.
  CG_FLOOR = INT32_MAX,
  /// Stands for every grabbed particle in `cgBodyRelease`.
  CG_ALL_PARTICLES = -1,
};

enum CgError {
  CG_OK = 0,
  /// The handle names nothing that exists, or a thing of another kind or another world.
  CG_ERROR_HANDLE = -1,
  /// An index, a count or an option is out of range, or a pointer is null.
  CG_ERROR_ARGUMENT = -2,
  CG_ERROR_MEMORY = -3,
  /// There are already as many of its kind as there may be.
  CG_ERROR_LIMIT = -4,
  /// A mesh has no triangle with an area, or a path has no length.
  CG_ERROR_DEGENERATE = -5,
  /// The snapshot is not one of this world.
  CG_ERROR_FOREIGN_SNAPSHOT = -6,
  /// Something has been added to the world, or removed, since the snapshot.
  CG_ERROR_STALE_SNAPSHOT = -7,
};

/// A CgError if it is negative. Otherwise CG_OK, or the number that the call describes.
typedef int32_t CgResult;
/// The calls that return one of these handles return a CgError in its place if they fail.
typedef int32_t CgWorld;
typedef int32_t CgBody;
typedef int32_t CgCollider;
typedef int32_t CgPin;
typedef int32_t CgRigidBody;
typedef int32_t CgStitch;
typedef int32_t CgWindZone;
typedef int32_t CgSweptBlade;

typedef struct CgVec3 {
  double x, y, z;
} CgVec3;

/// A unit quaternion.
typedef struct CgQuat {
  double x, y, z, w;
} CgQuat;

typedef struct CgBounds {
  CgVec3 min;
  CgVec3 max;
} CgBounds;

/// The triangle that cuts whatever passes through it.
typedef struct CgBlade {
  CgVec3 a, b, c;
} CgBlade;

/// For a caller that has no other way to put its arrays in the module's memory. Null if it is full.
CG_API void* cgAllocate(uint32_t bytes);
CG_API void cgFree(void* memory);

/// These give the same bits on every machine, which the platform's own functions do not.
CG_API float cgSin(double radians);
CG_API float cgCos(double radians);
/// The `index`th number of a seed's random sequence, from 0 up to 1.
CG_API float cgRandom(uint32_t seed, uint32_t index);

// ---- Options

enum CgOptionSet { CG_GHOST_OPTIONS, CG_SHEET_OPTIONS, CG_FABRIC_OPTIONS, CG_ROPE_OPTIONS };
enum CgOptionKind { CG_OPTION_REAL, CG_OPTION_COUNT, CG_OPTION_SWITCH };

typedef struct CgOptionInfo {
  const char* name;
  const char* unit;
  /// The default. One that is below `min` means that the value is chosen automatically.
  double value;
  double min;
  double max;
  int32_t kind;        ///< a CgOptionKind
  int32_t multipleOf;  ///< 0 for any real number
} CgOptionInfo;

/// A value for the option of that name. A switch is 0 or 1.
typedef struct CgOption {
  const char* name;
  double value;
} CgOption;

/// Describes option number `index` of a CgOptionSet. Returns how many options the set has.
CG_API CgResult cgDescribeOption(int32_t set, int32_t index, CgOptionInfo* out);

// ---- Worlds

typedef struct CgWorldDef {
  uint32_t seed;
  CgVec3 gravity;  ///< m/s²
  CgVec3 wind;     ///< m/s
  bool hasFloor;
  double floorHeight;
} CgWorldDef;

CG_API void cgInitWorldDef(CgWorldDef* def);
CG_API CgWorld cgCreateWorld(const CgWorldDef* def);
/// Destroys all that is in it too.
CG_API CgResult cgDestroyWorld(CgWorld world);
CG_API CgResult cgWorldSetGravity(CgWorld world, double x, double y, double z);
CG_API CgResult cgWorldSetWind(CgWorld world, double x, double y, double z);

/// One job of a batch.
typedef void CgJob(void* batch, int32_t index);
/// Calls `job(batch, index)` once for each index from 0 up to `count`, in any order and on any
/// threads, and returns when all have returned. A job may call the runner in its turn.
typedef void CgJobRunner(void* context, CgJob* job, void* batch, int32_t count);

/// Has `cgWorldTick` and `cgWorldPresent` share their work through a runner, or through none if it
/// is null. The results are the same bits either way.
CG_API CgResult cgWorldSetJobRunner(CgWorld world, CgJobRunner* runner, void* context);

/// Runs one tick, and leaves the meshes as they were.
CG_API CgResult cgWorldTick(CgWorld world);
/// Writes the meshes, `blend` of the way from the tick before to the last tick. It leaves those of
/// sleeping bodies as they are, unless `all` is set.
CG_API CgResult cgWorldPresent(CgWorld world, float blend, bool all);
/// Adds wall time to the world's clock. Returns how many ticks the caller should now run.
CG_API CgResult cgWorldAdvanceClock(CgWorld world, double seconds);
/// The blend that the clock asks for. Like the next two, it is a CgError if it is negative.
CG_API double cgWorldGetBlend(CgWorld world);
/// The fraction of a tick that the clock has left over.
CG_API double cgWorldGetRemainder(CgWorld world);
CG_API double cgWorldGetTicks(CgWorld world);

typedef struct CgHash {
  uint32_t high;
  uint32_t low;
} CgHash;

CG_API CgResult cgWorldHash(CgWorld world, CgHash* out);

/// What a tick cost, in counted units that are the same on every machine.
typedef struct CgWork {
  double freeMotion;  ///< of the bodies that were awake, had they touched nothing
  double total;       ///< with their contacts; at most 20 times as much
} CgWork;

/// Of the last tick.
CG_API CgResult cgWorldGetWork(CgWorld world, CgWork* out);
/// Puts everything back as it was created. It needs no memory.
CG_API CgResult cgWorldReset(CgWorld world);
/// Returns the size in bytes of a snapshot, and writes it if `capacity` is at least that.
CG_API CgResult cgWorldSnapshot(CgWorld world, void* out, int32_t capacity);
/// Takes the bytes that `cgWorldSnapshot` wrote, unchanged.
CG_API CgResult cgWorldRestore(CgWorld world, const void* snapshot, int32_t size);

// ---- Colliders

enum CgShapeKind {
  /// A box with rounded edges. It is a capsule if its core is a line, and a sphere if a point.
  CG_SHAPE_ROUNDED_BOX,
  /// Solid below its own y = 0.
  CG_SHAPE_PLANE,
  /// Rigid triangles. If they are closed and face outwards, their inside is solid too.
  CG_SHAPE_MESH,
};

typedef struct CgColliderDef {
  int32_t kind;  ///< a CgShapeKind
  CgVec3 core;   ///< half the box's size before it is rounded
  double radius;
  double taper;  ///< what a capsule's radius gains from its -y end to its +y end
  /// These four are only for a mesh, which is given in its own axes.
  const CgVec3* positions;
  int32_t vertexCount;
  const uint32_t* indices;
  int32_t indexCount;
  CgVec3 position;
  CgQuat rotation;
  double friction;  ///< Coulomb's coefficient
  uint32_t layers;  ///< a bit for each layer that it is in
  /// Unless it is 0, the collider goes with this body, and its place is in that body's axes.
  CgRigidBody rigidBody;
} CgColliderDef;

CG_API void cgInitColliderDef(CgColliderDef* def);
CG_API CgCollider cgCreateCollider(CgWorld world, const CgColliderDef* def);
CG_API CgResult cgDestroyCollider(CgCollider collider);
/// The collider gets there in the course of the next tick.
CG_API CgResult cgColliderMoveTo(CgCollider collider, double x, double y, double z);
/// Makes it so many times the size that it was made with. A mesh cannot be scaled.
CG_API CgResult cgColliderSetScale(CgCollider collider, double scale);
/// Makes the next tick's move a jump, which pushes nothing.
CG_API CgResult cgColliderTeleport(CgCollider collider);

typedef struct CgPose {
  CgVec3 position;
  CgQuat rotation;
} CgPose;

/// Like `cgColliderMoveTo`, and turns it too.
CG_API CgResult cgColliderPose(CgCollider collider, const CgPose* pose);
/// Says where it is drawn, until the next tick. See `cgClothShow`.
CG_API CgResult cgColliderShow(CgCollider collider, const CgPose* pose);
/// Where it is drawn: as it was shown, or else at the last tick.
CG_API CgResult cgColliderGetPose(CgCollider collider, CgPose* out);

// ---- Rigid bodies
//
// These stand for the bodies of another engine. Before each tick, give each its state. Afterwards,
// give that engine the impulse as a steady force through its own step of a tick. They and their
// colliders are no part of the world's hash, its reset or its snapshots.

typedef struct CgRigidState {
  CgPose pose;  ///< of its centre of mass
  CgVec3 velocity;
  CgVec3 spin;          ///< rad/s
  CgVec3 acceleration;  ///< m/s², that it would have if no cloth or rope touched it
  CgVec3 inverseMass;   ///< 1/kg along each axis; 0 where nothing here can move it
  /// 1/(kg m²), in the world's axes: xx, yy and zz, and then yz, zx and xy.
  CgVec3 inverseInertia;
  CgVec3 inverseProducts;
  bool jumps;  ///< it has been put there, and pushes nothing on the way
} CgRigidState;

typedef struct CgImpulse {
  CgVec3 linear;   ///< N s
  CgVec3 angular;  ///< N m s, about the centre of mass
} CgImpulse;

/// What cloth, ropes and ghosts have done to a rigid body in a tick.
typedef struct CgImpulses {
  CgImpulse total;
  /// The body has gone further than a steady acceleration to the same velocity would have taken it,
  /// by as much as this impulse would move it in a tick. Where a load is stiff, the other engine
  /// has to match that too, or the two will shake the body between them.
  CgImpulse lead;
} CgImpulses;

CG_API CgRigidBody cgCreateRigidBody(CgWorld world, const CgRigidState* state);
/// Destroys its colliders too.
CG_API CgResult cgDestroyRigidBody(CgRigidBody body);
CG_API CgResult cgRigidBodySetState(CgRigidBody body, const CgRigidState* state);
/// Of the last tick.
CG_API CgResult cgRigidBodyGetImpulses(CgRigidBody body, CgImpulses* out);

// ---- Wind zones, blasts and blades

/// Wind that fades from `velocity` at `position` to nothing at `radius`.
typedef struct CgWindZoneDef {
  CgVec3 position;
  CgVec3 velocity;
  double radius;
} CgWindZoneDef;

CG_API CgWindZone cgCreateWindZone(CgWorld world, const CgWindZoneDef* def);
CG_API CgResult cgDestroyWindZone(CgWindZone zone);
CG_API CgResult cgWindZoneSet(CgWindZone zone, const CgWindZoneDef* def);
CG_API CgResult cgWindZoneGet(CgWindZone zone, CgWindZoneDef* out);

/// Gives every particle an outward `speed`, which fades in the same way.
CG_API CgResult cgWorldBlast(CgWorld world, const CgVec3* position, double radius, double speed);

typedef struct CgBladeEdge {
  CgVec3 handle;
  CgVec3 tip;
} CgBladeEdge;

/// A straight edge that parts the cloth and ropes of its `layers`, wherever they move through it.
CG_API CgSweptBlade cgCreateBlade(CgWorld world, const CgBladeEdge* edge, uint32_t layers);
CG_API CgResult cgDestroyBlade(CgSweptBlade blade);
/// Moves it at once, and parts all that it passes through on the way.
CG_API CgResult cgBladeMoveTo(CgSweptBlade blade, const CgBladeEdge* edge);

// ---- Every body

/// Triangles for drawing. The arrays stay where they are until the mesh's revision changes.
typedef struct CgMesh {
  int32_t vertexCount;
  int32_t indexCount;
  const float* positions;  ///< xyz for each vertex, relative to `origin`
  const float* normals;
  const float* tangents;  ///< xyzw for each vertex; null unless the mesh was made with them
  const float* uvs;
  const uint32_t* indices;
  const double* origin;  ///< xyz in the world
} CgMesh;

enum CgEventType {
  /// Cloth has parted between two vertices, or a rope between two points.
  CG_EVENT_BREAK = 1,
  /// A particle has begun to touch a collider or another body. A ghost's first stands for its body.
  CG_EVENT_CONTACT = 2,
  /// A pin has let go of a particle.
  CG_EVENT_UNPIN = 4,
};

typedef struct CgEvent {
  int32_t type;  ///< a CgEventType
  int32_t particle;
  /// In a break, the other particle. In a contact, a CgCollider, a CgBody or CG_FLOOR. When a
  /// rope's pin lets go, that CgPin.
  int32_t other;
  CgVec3 position;
} CgEvent;

/// Destroys its stitches too.
CG_API CgResult cgDestroyBody(CgBody body);
/// How much of the wind it feels. It is a CgError if it is negative.
CG_API double cgBodyGetWindScale(CgBody body);
CG_API CgResult cgBodyGetParticleCount(CgBody body);
/// Writes the world xyz of `count` particles from `first` on.
CG_API CgResult cgBodyGetParticles(CgBody body, int32_t first, int32_t count, CgVec3* out);
/// Returns the number of the particle that is nearest to a point in the world.
CG_API CgResult cgBodyFindNearest(CgBody body, double x, double y, double z);
/// Bounds the particles, in the world.
CG_API CgResult cgBodyGetBounds(CgBody body, CgBounds* out);

CG_API CgResult cgBodyGetMesh(CgBody body, CgMesh* out);
/// The mesh of a whole sheet or cloth, with more vertices after its own for a smooth outline and a
/// hem. Any other body gives its mesh. Only this call writes it, so make it in each frame. It has
/// the mesh's revision. `bounds` are relative to its origin, and either pointer may be null.
CG_API CgResult cgBodyGetSmoothMesh(CgBody body, CgMesh* out, CgBounds* bounds);
/// Returns a number that changes with the mesh's counts, UVs and indices, and when its arrays move.
CG_API CgResult cgBodyGetMeshRevision(CgBody body);
/// Returns a number that changes whenever the mesh is written.
CG_API CgResult cgBodyGetMeshFrame(CgBody body);
/// Returns 1 if the last tick left the body alone, because it is at rest, and otherwise 0.
CG_API CgResult cgBodyIsAsleep(CgBody body);
/// Bounds the mesh's positions, relative to its origin.
CG_API CgResult cgBodyGetMeshBounds(CgBody body, CgBounds* out);

/// Pulls a particle towards a point in the world until it is released. Call it again to move the
/// point. A ghost has one grab, which a new one replaces.
CG_API CgResult cgBodyGrab(CgBody body, int32_t particle, double x, double y, double z);
CG_API CgResult cgBodyRelease(CgBody body, int32_t particle);
/// Replaces the list of colliders that the body passes through.
CG_API CgResult cgBodySetIgnored(CgBody body, const CgCollider* colliders, int32_t count);

/// `types` is a sum of the CgEventTypes to record. Poll after each tick, or contacts may be
/// dropped.
CG_API CgResult cgBodyEnableEvents(CgBody body, int32_t types);
/// Takes the oldest event that is waiting. Returns 1, or 0 if there is none.
CG_API CgResult cgBodyPollEvent(CgBody body, CgEvent* out);

// ---- Stitches

/// Holds pairs of particles within `length` of each other. Those that start further apart are drawn
/// in.
typedef struct CgStitchDef {
  CgBody a;
  CgBody b;              ///< it may be `a` again
  const int32_t* pairs;  ///< two for each: a particle of `a`, and one of `b`
  int32_t pairCount;
  double length;
  double breakForce;  ///< N, averaged over a tick, at which a pair parts; 0 for never
} CgStitchDef;

typedef struct CgStitchPair {
  int32_t a;  ///< its particles, which change when a rope is rebuilt
  int32_t b;
  bool isWhole;
} CgStitchPair;

/// CG_ERROR_DEGENERATE if a particle is a vertex that is in no triangle.
CG_API CgStitch cgCreateStitch(CgWorld world, const CgStitchDef* def);
CG_API CgResult cgDestroyStitch(CgStitch stitch);
/// N that all its pairs bore together in the last tick. It is a CgError if it is negative.
CG_API double cgStitchGetForce(CgStitch stitch);
CG_API CgResult cgStitchGetPair(CgStitch stitch, int32_t pair, CgStitchPair* out);
/// As `cgBodyPollEvent`. Each is a CG_EVENT_BREAK, whose `particle` is the number of the pair.
CG_API CgResult cgStitchPollEvent(CgStitch stitch, CgEvent* out);

// ---- Sheets and meshes

typedef struct CgSheetDef {
  const CgOption* options;  ///< any of CG_SHEET_OPTIONS
  int32_t optionCount;
  CgVec3 position;  ///< of particle 0
  bool horizontal;  ///< rows run along +z, and not down
  const int32_t* pins;
  int32_t pinCount;
  const float* maxDistances;  ///< null, or as for `cgClothSetMaxDistances`
  const float* backstops;     ///< null, or as for `cgClothSetBackstops`
} CgSheetDef;

/// A coarser mesh that is simulated in place of a cloth's own, and carries that.
typedef struct CgClothProxy {
  const CgVec3* positions;  ///< in the world
  int32_t vertexCount;
  const uint32_t* indices;
  int32_t indexCount;
  const float* pinWeights;  ///< one for each of its vertices, or null
  /// For each vertex of the cloth, the three of the proxy that carry it, or -1 if it is only
  /// skinned. The first is its particle, and each must be the first of some vertex.
  const int32_t* corners;
  const float* weights;  ///< of those, which add up to 1
} CgClothProxy;

/// The arrays after `indices` may be null.
typedef struct CgClothDef {
  const CgOption* options;  ///< any of CG_FABRIC_OPTIONS
  int32_t optionCount;
  const CgVec3* positions;  ///< in the world
  int32_t vertexCount;
  const uint32_t* indices;
  int32_t indexCount;
  const float* uvs;           ///< two for each vertex
  const float* pinWeights;    ///< one for each vertex, from 0 (free) to 1 (pinned)
  const float* maxDistances;  ///< as for `cgClothSetMaxDistances`
  const float* backstops;     ///< as for `cgClothSetBackstops`
  /// Three for each vertex, and four: how it is shaded as it is made. They bend with the cloth.
  const float* normals;
  const float* tangents;
  const int32_t* joints;      ///< four for each vertex, with the heaviest first
  const float* jointWeights;  ///< four for each vertex, which add up to 1
  int32_t jointCount;         ///< ignored if `joints` is null: the cloth then has one joint
  const CgClothProxy* proxy;  ///< it needs `normals`
} CgClothDef;

/// Stretch is |length / rest - 1| over the unbroken links between neighbours.
typedef struct CgClothMetrics {
  int32_t particles;
  int32_t links;
  int32_t brokenLinks;
  double stretchMean;
  double stretchP99;
  double stretchMax;
} CgClothMetrics;

/// A vertex that tearing has added, `along` of the way between two vertices of the whole mesh.
typedef struct CgTornVertex {
  uint32_t from;
  uint32_t to;
  float along;
} CgTornVertex;

/// How a torn mesh derives from the whole one. Both lists are empty for cloth that never tore.
typedef struct CgTornMesh {
  const CgTornVertex* vertices;  ///< they follow the whole mesh's vertices, in this order
  int32_t vertexCount;
  /// Where each triangle of the whole mesh now starts among the indices, and then their count.
  const uint32_t* firstIndices;
  int32_t firstIndexCount;
} CgTornMesh;

typedef struct CgLinkEnd {
  float x, y, z;  ///< relative to the mesh's origin
  float strain;   ///< length / rest - 1
} CgLinkEnd;

CG_API CgBody cgCreateSheet(CgWorld world, const CgSheetDef* def);
CG_API CgBody cgCreateCloth(CgWorld world, const CgClothDef* def);
/// Takes any of CG_FABRIC_OPTIONS.
CG_API CgResult cgClothTune(CgBody cloth, const CgOption* options, int32_t count);
/// Takes how far each vertex may stray from its posed place, which may be infinity. Null is no
/// limit.
CG_API CgResult cgClothSetMaxDistances(CgBody cloth, const float* maxDistances);
/// Takes how far each vertex may go behind the posed surface, in the same way.
CG_API CgResult cgClothSetBackstops(CgBody cloth, const float* backstops);
/// Pins a vertex where it is or, if `goal` is not null, moves it there in the next tick. It lets go
/// at `breakForce` newtons, or never if that is 0. If that is negative it stays as it was.
CG_API CgResult cgClothPin(CgBody cloth, int32_t vertex, const CgVec3* goal, double breakForce);
CG_API CgResult cgClothUnpin(CgBody cloth, int32_t vertex);
/// 1 if the vertex is pinned, and 0 if it is not.
CG_API CgResult cgClothIsPinned(CgBody cloth, int32_t vertex);
/// Takes a column-major 4×4 matrix for each joint, from the cloth as it was made to its pose now.
/// The cloth takes the first joint's scale, which may be a mirror.
CG_API CgResult cgClothPose(CgBody cloth, const double* matrices, int32_t jointCount);
/// Takes xyz for each vertex: how far its rest shape now is from the one that it was made with.
CG_API CgResult cgClothMorph(CgBody cloth, const float* offsets);
/// Takes the joints of a mesh as they are drawn now, which may be later than the last tick. From
/// then on its mesh is carried to them, and out of the colliders as those are shown. The simulation
/// is left alone.
CG_API CgResult cgClothShow(CgBody cloth, const double* matrices, int32_t jointCount);
/// Has the next tick carry the whole cloth along with its pins.
CG_API CgResult cgClothTeleport(CgBody cloth);
CG_API CgResult cgClothCut(CgBody cloth, const CgBlade* blade);
CG_API CgResult cgClothMeasure(CgBody cloth, CgClothMetrics* out);
CG_API CgResult cgClothGetTornMesh(CgBody cloth, CgTornMesh* out);
/// Takes a number for each vertex of the smooth mesh. Fills in those of the vertices that the mesh
/// lacks, from the ones that they lie between.
CG_API CgResult cgClothInterpolate(CgBody cloth, float* values, int32_t vertexCount);
/// Writes both ends of each unbroken stretch and shear link. Returns how many ends it wrote.
CG_API CgResult cgClothGetLinks(CgBody cloth, CgLinkEnd* out, int32_t capacity);

// ---- Ghosts

typedef struct CgGhostDef {
  const CgOption* options;  ///< any of CG_GHOST_OPTIONS
  int32_t optionCount;
  CgVec3 position;  ///< on the ground
  double yaw;       ///< rad; 0 faces +z, and a quarter turn faces +x
  double scale;     ///< from 0.2 to 4
  /// A sheet or a mesh to wear, or 0 for a skirt of its own. The ghost then starts under that
  /// cloth's middle, and a scale of 0 suits the cloth. Options that describe fabric are ignored.
  CgBody cloth;
} CgGhostDef;

enum CgExpression {
  CG_EXPRESSION_OWN = -1,  ///< the ghost chooses
  CG_EXPRESSION_NEUTRAL,
  CG_EXPRESSION_HAPPY,
  CG_EXPRESSION_DETERMINED,
  CG_EXPRESSION_STARTLED,
  CG_EXPRESSION_SAD,
  CG_EXPRESSION_SLEEPY
};

/// What drawing needs besides the face. The head's axes carry its squash and its scale, and its
/// centre is from the mesh's origin.
typedef struct CgGhostLook {
  CgVec3 right;
  CgVec3 up;
  CgVec3 forward;
  CgVec3 centre;
  double hemRadius;  ///< the option
} CgGhostLook;

/// The numbers that paint the eyes. An open eye is an oval under a lid, and a narrow one an arc.
typedef struct CgFace {
  float open;
  float tilt;   ///< the arc's slope towards the nose
  float curve;  ///< how far the arc's middle bends up
  float width;  ///< of an eye on the fabric, over its neutral width
  float height;
  float lookAcross;  ///< rad
  float lookUp;      ///< rad
  float angle;       ///< rad that the whole face is slid round the sheet
} CgFace;

typedef struct CgGhostInfo {
  int32_t rings;  ///< these three are 0 for a ghost that wears a cloth
  int32_t segments;
  int32_t skirtStartRing;
  float scale;
  CgVec3 position;  ///< on the ground, at the last tick
  float yaw;        ///< rad, at the last tick
  /// For each vertex of the mesh, from 0 in the open to 1 in a closed fold. Null for a ghost
  /// that wears a cloth.
  const float* foldOcclusion;
} CgGhostInfo;

typedef struct CgGhostMetrics {
  CgClothMetrics cloth;  ///< with the stretch of the skirt alone
  CgVec3 position;       ///< of the head's centre
  double headRadius;
  double squash;  ///< the head's height over its height at rest
  double yaw;
  double speed;
  bool grounded;
  double hemLag;     ///< level distance from the hem's centroid to `position`
  double hemSpread;  ///< the hem's highest point less its lowest
} CgGhostMetrics;

/// To the calls for every body, a ghost that wears a cloth is that cloth. Destroying the ghost
/// leaves the cloth to fall, and destroying the cloth ends both. One cloth has room for one ghost.
CG_API CgBody cgCreateGhost(CgWorld world, const CgGhostDef* def);
/// Takes any of CG_GHOST_OPTIONS that is not a count.
CG_API CgResult cgGhostTune(CgBody ghost, const CgOption* options, int32_t count);
/// Sets its heading in world axes. A length of 1 or more is full speed.
CG_API CgResult cgGhostSteer(CgBody ghost, double x, double z);
/// Steers to a point and stops there, until it is steered. Null lets go of the point.
CG_API CgResult cgGhostGoTo(CgBody ghost, const CgVec3* point);
/// Flies until its head's centre is at a point, and stays until it is steered or sent elsewhere.
/// With null it floats down.
CG_API CgResult cgGhostFlyTo(CgBody ghost, const CgVec3* point);
/// Watches a point, and turns to it if need be. Null lets go of the point.
CG_API CgResult cgGhostLookAt(CgBody ghost, const CgVec3* point);
/// Takes a CgExpression.
CG_API CgResult cgGhostExpress(CgBody ghost, int32_t expression);
CG_API CgResult cgGhostHop(CgBody ghost);
/// Moves it with its cloth to a point on the ground, and turns it unless `yaw` is NaN.
CG_API CgResult cgGhostPlace(CgBody ghost, double x, double y, double z, double yaw);
CG_API CgResult cgGhostGetInfo(CgBody ghost, CgGhostInfo* out);
/// For a ghost that wears a cloth. Writes xyz for each vertex of the mesh or the smooth mesh: its
/// direction from the head's centre, with the crown at +y and the face at +z. It holds until the
/// mesh's revision changes.
CG_API CgResult cgGhostGetFaceMap(CgBody ghost, float* out, int32_t vertexCount);
/// These two are at the moment that the mesh shows.
CG_API CgResult cgGhostGetLook(CgBody ghost, CgGhostLook* out);
CG_API CgResult cgGhostGetFace(CgBody ghost, CgFace* out);
CG_API CgResult cgGhostMeasure(CgBody ghost, CgGhostMetrics* out);

// ---- Ropes

/// A point of a cubic Bézier path, in the world.
typedef struct CgControlPoint {
  CgVec3 position;
  CgVec3 handleIn;  ///< offset from `position`, as is `handleOut`
  CgVec3 handleOut;
} CgControlPoint;

/// What a rope is like at one point, and in the segment after that point.
typedef struct CgPointSettings {
  double diameter;
  double twist;              ///< degrees, from this point to the next
  double mass;               ///< kg/m
  double damping;            ///< 1/m; deceleration is this times speed squared
  double stretchiness;       ///< fraction of its length that the segment gains under no load
  double stretchCompliance;  ///< m/N, beyond that
  double snapPoint;          ///< fraction of its length gained at which it snaps; 0 for never
  double breakForce;         ///< N of tension at which it snaps; 0 for never
  bool collides;
  bool falls;           ///< it feels the world's gravity
  CgVec3 acceleration;  ///< m/s², on top of any gravity
} CgPointSettings;

/// A corner of a rope's cross-section or of its cap, with its normal.
typedef struct CgOutlinePoint {
  float x;
  float y;
  float normalX;
  float normalY;
  float u;
} CgOutlinePoint;

enum CgPinMode {
  /// Holds its point.
  CG_PIN_STATIC,
  /// Goes where its point goes.
  CG_PIN_KINEMATIC,
  /// Holds its point to a rigid body that it can move, and is static without one.
  CG_PIN_FORCE,
};

typedef struct CgPinDef {
  double at;          ///< from 0 to 1 along the rope
  int32_t mode;       ///< a CgPinMode
  double load;        ///< kg that hang on a kinematic pin
  double breakForce;  ///< N, averaged over a tick, at which it is removed; 0 for never
  /// Without a position, the pin is where its point is.
  bool hasPosition;
  CgVec3 position;
} CgPinDef;

typedef struct CgRopeDef {
  const CgOption* options;  ///< any of CG_ROPE_OPTIONS
  int32_t optionCount;
  const CgControlPoint* path;
  int32_t pathCount;
  /// The rope has a point for each of these, evenly spaced along the path.
  const CgPointSettings* settings;
  int32_t pointCount;
  /// The cross-section in radii, anticlockwise, with its first corner repeated at the end.
  const CgOutlinePoint* profile;
  int32_t profileCount;
  /// From the rim outwards: x scales the profile, and y is radii past the end. It may be empty.
  const CgOutlinePoint* cap;
  int32_t capCount;
  int32_t subdivisions;  ///< rings of the mesh in each segment
  double windScale;      ///< see `cgRopeSetWindScale`
  /// A rebuild ignores the fields from here on, and keeps what the rope has.
  uint32_t layers;  ///< see `cgRopeSetFilter`, as for the next
  bool bodyCollision;
  const CgCollider* ignored;
  int32_t ignoredCount;
  const CgPinDef* pins;
  int32_t pinCount;
} CgRopeDef;

typedef struct CgRopeMetrics {
  int32_t particles;
  int32_t links;
  int32_t brokenLinks;
  double restLength;  ///< of the unbroken segments, as is `length`
  double length;
  double stretchMax;
  double speedMax;
} CgRopeMetrics;

typedef struct CgPinInfo {
  int32_t point;
  CgVec3 position;  ///< of that point in the world, as the mesh shows it
  CgVec3 force;     ///< N, of the rope on the pin, averaged over the last tick
} CgPinInfo;

/// What a force pin pulls on.
typedef struct CgTie {
  CgRigidBody rigidBody;  ///< 0 for nothing
  CgVec3 anchor;          ///< in that body's axes
  double forceScale;      ///< what the body feels, over what the rope does
} CgTie;

CG_API void cgInitPointSettings(CgPointSettings* settings);
CG_API void cgInitRopeDef(CgRopeDef* def);
/// Returns how many points a rope along this path needs, to have them about `spacing` apart.
CG_API double cgCountRopePoints(const CgControlPoint* path, int32_t count, double spacing);
CG_API CgBody cgCreateRope(CgWorld world, const CgRopeDef* def);
/// Lays the rope out anew with the pins that it has. A reset then returns to this.
CG_API CgResult cgRopeRebuild(CgBody rope, const CgRopeDef* def);
CG_API CgResult cgRopeSetSettings(CgBody rope, const CgPointSettings* settings, int32_t count);
/// The rope meets the floor, and the colliders that have one of these bits in their layers. With
/// `bodyCollision` it also meets itself, and such bodies as have that too.
CG_API CgResult cgRopeSetFilter(CgBody rope, uint32_t layers, bool bodyCollision);
/// Says how much of the wind it feels.
CG_API CgResult cgRopeSetWindScale(CgBody rope, double scale);
/// Pays it out or reels it in at its start, in the next tick. It stops at a fiftieth of the length
/// that it was built with.
CG_API CgResult cgRopeSetLength(CgBody rope, double metres);
/// Runs the rope alone for a tick, damped. Returns 1 once it has stayed slower than `speed`.
CG_API CgResult cgRopeSettleTick(CgBody rope, double speed);
/// Ends a run of those, at rest. With `asBuilt`, a reset then returns to this.
CG_API CgResult cgRopeEndSettling(CgBody rope, bool asBuilt);
CG_API CgResult cgRopeBreak(CgBody rope, int32_t segment);
/// 1 if the segment has parted, and 0 if it is whole.
CG_API CgResult cgRopeIsBroken(CgBody rope, int32_t segment);
CG_API CgResult cgRopeCut(CgBody rope, const CgBlade* blade);
CG_API CgResult cgRopeMeasure(CgBody rope, CgRopeMetrics* out);

/// A reset returns to the pins that the rope had in the first tick after it was built.
CG_API CgPin cgRopeAddPin(CgBody rope, const CgPinDef* def);
/// Returns 1 if a reset will bring the pin back, and otherwise 0.
CG_API CgResult cgRopeRemovePin(CgBody rope, CgPin pin);
/// Returns the first pin that was added after `pin`, or 0 if there is none. Start from 0.
CG_API CgPin cgRopeNextPin(CgBody rope, CgPin pin);
CG_API CgResult cgRopeGetPin(CgBody rope, CgPin pin, CgPinInfo* out);
/// The next mesh shows the pin there, and the rope follows in the course of the next tick.
CG_API CgResult cgRopeMovePin(CgBody rope, const CgVec3* position, CgPin pin);
/// The next mesh shows the pin there, and the simulation is left alone.
CG_API CgResult cgRopeShowPin(CgBody rope, const CgVec3* position, CgPin pin);
CG_API CgResult cgRopeTiePin(CgBody rope, CgPin pin, const CgTie* tie);

// NOLINTEND(modernize-*)
