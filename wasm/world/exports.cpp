// The module's flat C interface. Each instance of the module holds one world. web/sim is the only
// caller, and checks every argument first; web/sim/exports.ts mirrors this file.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include "ghost/diagnostics.h"
#include "world/world.h"

#ifdef __EMSCRIPTEN__
#include <emscripten/em_macros.h>
#define CG_EXPORT extern "C" EMSCRIPTEN_KEEPALIVE
#else
#define CG_EXPORT extern "C"
#endif

namespace {

using namespace cg;

/// Above what making a body takes at its peak. Built without exceptions, the module could only trap
/// if it ran out of memory half way, so it looks for the room first.
constexpr size_t kPeakBytesPerParticle = 1024;

struct OptionTable {
  Tunable* first;
  uint32_t count;
};

struct MeshLayout {
  size_t vertexCount;
  size_t indexCount;
  const Vec3* positions;
  const Vec3* normals;
  const Uv* uvs;
  const uint32_t* indices;
  const Vec3d* origin;
};

std::optional<World> world;

/// What the next body is made from, or tuned to. JavaScript fills these in place.
template <class Options>
Options draft;

template <class Options>
const OptionTable* openDraft(const Options& start) {
  static_assert(sizeof(Options) % sizeof(Tunable) == 0);
  static const OptionTable table{reinterpret_cast<Tunable*>(&draft<Options>),
                                 sizeof(Options) / sizeof(Tunable)};
  draft<Options> = start;
  return &table;
}

/// Holds a result where JavaScript can read it, until the next of its type.
template <class Result>
const Result* hold(const Result& result) {
  static Result held;
  held = result;
  return &held;
}

bool hasRoomFor(const Grid& grid) {
  // Volatile, or the compiler drops the unused allocation and assumes that it worked.
  void* volatile room = std::malloc(kPeakBytesPerParticle * kLanes * grid.blocks());
  const bool found = room != nullptr;
  std::free(room);
  return found;
}

}  // namespace

CG_EXPORT void* allocate(size_t bytes) { return std::malloc(bytes); }
CG_EXPORT void release(void* memory) { std::free(memory); }

CG_EXPORT void world_create(uint32_t seed, float gravityX, float gravityY, float gravityZ,
                            float windX, float windY, float windZ, bool hasFloor, double floor) {
  world.emplace(seed, Environment{.gravity = {gravityX, gravityY, gravityZ},
                                  .wind = {windX, windY, windZ},
                                  .floor = hasFloor ? std::optional(floor) : std::nullopt});
}
CG_EXPORT void world_step(int ticks) { world->step(ticks); }
CG_EXPORT void world_advance(double seconds) { world->advance(seconds); }
CG_EXPORT void world_set_wind(float x, float y, float z) { world->setWind({x, y, z}); }
CG_EXPORT void world_reset() { world->reset(); }
CG_EXPORT double world_ticks() { return double(world->ticks()); }
CG_EXPORT uint64_t world_hash() { return world->hash(); }

CG_EXPORT void body_remove(const Body* body) { world->remove(*body); }
CG_EXPORT int body_particle_count(const Body* body) { return body->cloth().grid().particles(); }

CG_EXPORT void body_particles(const Body* body, Vec3d* out) {
  const Cloth& cloth = body->cloth();
  for (int particle = 0; particle < cloth.grid().particles(); ++particle) {
    out[particle] = cloth.origin() + toDouble(read(cloth.positions(), cloth.grid().cell(particle)));
  }
}

CG_EXPORT const MeshLayout* body_mesh(const Body* body) {
  const Mesh& mesh = body->mesh();
  return hold(MeshLayout{mesh.positions.size(), mesh.indices.size(), mesh.positions.data(),
                         mesh.normals.data(), mesh.uvs.data(), mesh.indices.data(), &mesh.origin});
}

/// Null when the world has its fill of them.
CG_EXPORT Collider* collider_add(bool isPlane, float radius, float friction, float coreX,
                                 float coreY, float coreZ, float turnX, float turnY, float turnZ,
                                 float turnW, double x, double y, double z) {
  return world->addCollider(
      {isPlane, {coreX, coreY, coreZ}, radius, {turnX, turnY, turnZ, turnW}, friction}, {x, y, z});
}
CG_EXPORT void collider_move(Collider* collider, double x, double y, double z) {
  collider->moveTo({x, y, z});
}
CG_EXPORT void collider_remove(const Collider* collider) { world->remove(*collider); }

CG_EXPORT const OptionTable* sheet_draft() { return openDraft(SheetOptions{}); }

/// Null when there is no room.
CG_EXPORT Body* sheet_add(double x, double y, double z, bool horizontal, const int* pins,
                          size_t pinCount) {
  const SheetOptions& options = draft<SheetOptions>;
  if (!hasRoomFor({options.rows(), options.columns(), false})) return nullptr;
  return &world->addSheet(options, {{x, y, z}, horizontal, {pins, pinCount}});
}

CG_EXPORT const ClothMetrics* sheet_metrics(const Sheet* sheet) {
  return hold(measureCloth(sheet->cloth(), 0));
}

CG_EXPORT const OptionTable* ghost_draft() { return openDraft(GhostOptions{}); }

/// Null when there is no room.
CG_EXPORT Body* ghost_add() {
  const GhostOptions& options = draft<GhostOptions>;
  if (!hasRoomFor({options.rings(), options.segments(), true})) return nullptr;
  return &world->addGhost(options);
}

CG_EXPORT const OptionTable* ghost_redraft(const Ghost* ghost) {
  return openDraft(ghost->options());
}

/// Null when there is no room.
CG_EXPORT Ghost* ghost_tune(Ghost* ghost) {
  if (!hasRoomFor(ghost->cloth().grid())) return nullptr;
  ghost->tune(draft<GhostOptions>);
  return ghost;
}

CG_EXPORT void ghost_steer(Ghost* ghost, double x, double z) { ghost->steer(x, z); }
CG_EXPORT void ghost_hop(Ghost* ghost) { ghost->hop(); }
CG_EXPORT void ghost_teleport(Ghost* ghost, double x, double z) { ghost->teleport(x, z); }
CG_EXPORT void ghost_grab(Ghost* ghost, int particle, double x, double y, double z) {
  ghost->grab(particle, {x, y, z});
}
CG_EXPORT void ghost_release(Ghost* ghost) { ghost->release(); }
CG_EXPORT const float* ghost_fold_shade(const Ghost* ghost) { return ghost->foldShade().data(); }
CG_EXPORT int ghost_skirt_start_ring(int rings) { return skirtStartRing(rings); }
CG_EXPORT const Face* ghost_face(const Ghost* ghost) { return &ghost->face(); }
CG_EXPORT const GhostMetrics* ghost_metrics(const Ghost* ghost) {
  return hold(measureGhost(*ghost));
}
