// The bodies, the environment that they share, and the clock that steps them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "geometry/blade.h"
#include "world/clock.h"
#include "world/id.h"
#include "world/islands.h"
#include "world/jobs.h"
#include "world/mesher.h"
#include "world/stitch.h"
#include "world/wearer.h"

namespace cg {

struct WorldDesc {
  uint32_t seed = 1;
  Vec3 gravity{0, -kStandardGravity, 0};  ///< m/s²
  Vec3 wind{};                            ///< m/s
  std::optional<double> floor{0.0};       ///< its height in m
};

/// A knife that stays in the world. See `cgCreateBlade`.
struct SweptBlade {
  int id;
  uint32_t layers;
  BladeEdge now;
  BladeEdge first;  ///< as it was made
};

class World {
 public:
  struct Entry {
    int id;
    std::shared_ptr<Body> body;  ///< a cloth body shares the life of the driver that holds it
    std::unique_ptr<Mesher> mesher;
    std::unique_ptr<Wearer> wearer{};  ///< one that was added to the body, with an id of its own
    int wearerId = 0;
  };

  explicit World(const WorldDesc& desc = {});

  /// The entry is valid until a body is added or removed.
  Entry& addBody(std::shared_ptr<Body> body, std::unique_ptr<Mesher> mesher);
  /// Puts a rebuilt body in the place of the one that has this id.
  void replaceBody(int id, std::unique_ptr<Body> body);
  /// Its stitches go with it.
  void removeBody(int id);
  [[nodiscard]] Entry* findBody(int id) { return findById(entries_, id, &Entry::id); }
  /// Returns its id. It goes when its body does.
  int addWearer(Entry& entry, std::unique_ptr<Wearer> wearer);
  static void removeWearer(Entry& entry);
  /// The entry of the body that it wears.
  [[nodiscard]] Entry* findWearer(int id);
  /// In the order that they were added.
  [[nodiscard]] BodyList bodies() const { return bodies_; }

  /// Null if the world has as many as it may. It is valid until a collider is added or removed.
  Collider* addCollider(const ColliderDesc& desc,
                        std::unique_ptr<const TriangleMesh> mesh = nullptr,
                        RigidBody* rigid = nullptr);
  [[nodiscard]] Colliders& colliders() { return environment_.colliders; }

  // Each of these is valid until another of its kind is added or removed.
  RigidBody& addRigidBody(const RigidState& state);
  Stitch& addStitch(StitchDesc desc, int a, int b);
  WindZone& addWindZone(const WindZoneDesc& desc);
  SweptBlade& addBlade(const BladeEdge& edge, uint32_t layers);

  /// Its colliders go with it.
  void removeRigidBody(const RigidBody& rigid);
  void removeStitch(const Stitch& stitch);
  /// Cuts all that it passes through on the way.
  void moveBlade(SweptBlade& blade, const BladeEdge& edge);

  // These are in order of id.
  [[nodiscard]] std::vector<std::unique_ptr<Stitch>>& stitches() { return stitches_; }
  [[nodiscard]] std::vector<WindZone>& windZones() { return environment_.windZones; }
  [[nodiscard]] std::vector<SweptBlade>& blades() { return blades_; }

  void setJobs(Jobs jobs) { jobs_ = jobs; }
  void tick();
  /// See cgWorldPresent.
  void present(float blend, bool all = true);

  void setGravity(Vec3 gravity) { environment_.gravity = gravity; }
  void setWind(Vec3 wind) { environment_.wind = wind; }

  [[nodiscard]] uint64_t hash();
  void reset();
  /// Returns the size of a snapshot, and writes it unless `out` is null.
  size_t snapshot(std::byte* out);
  /// Changes nothing unless it returns CG_OK.
  CgError restore(std::span<const std::byte> snapshot);

  [[nodiscard]] int id() const { return id_; }
  [[nodiscard]] const WorldDesc& desc() const { return desc_; }
  [[nodiscard]] const Environment& environment() const { return environment_; }
  [[nodiscard]] Clock& clock() { return clock_; }
  /// Of the last tick.
  [[nodiscard]] CgWork work() const { return work_; }
  [[nodiscard]] uint64_t ticks() const { return ticks_; }

 private:
  void reserveBodies(size_t count);
  void replace(Entry entry);
  void visitState(StateArchive& archive);
  void visitSnapshot(StateArchive& archive);
  bool visitIds(StateArchive& archive);
  [[nodiscard]] std::vector<Entry> visitBuilds(StateArchive& archive);

  int id_ = nextId();
  WorldDesc desc_;
  Jobs jobs_;
  std::vector<Entry> entries_;  ///< in order of id
  std::vector<Body*> bodies_;   ///< in the same order

  // State.
  Environment environment_;
  uint64_t ticks_ = 0;
  std::vector<std::unique_ptr<Stitch>> stitches_;
  std::vector<SweptBlade> blades_;
  Clock clock_;

  // Scratch.
  Islands islands_;
  CgWork work_{};
};

}  // namespace cg
