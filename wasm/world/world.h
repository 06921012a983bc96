// The bodies, the environment that they share, and the clock that steps them.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "cloth/sheet.h"
#include "ghost/ghost.h"
#include "world/clock.h"

namespace cg {

class World {
 public:
  explicit World(uint32_t seed = 1, const Environment& environment = {});

  Ghost& addGhost(const GhostOptions& options = {});
  Sheet& addSheet(const SheetOptions& options, const SheetPlacement& placement);
  void remove(const Body& body);
  /// Null if the world has its fill of them.
  Collider* addCollider(const ColliderShape& shape, Vec3d position);
  void remove(const Collider& collider);

  /// Runs whole ticks. Meshes show the last one, and any part of a tick that was owed is dropped.
  void step(int ticks = 1);
  /// Runs the ticks that are due after this much wall time. Meshes are interpolated.
  void advance(double seconds);
  void setWind(Vec3 wind) { environment_.wind = wind; }
  void reset();

  [[nodiscard]] uint64_t ticks() const { return ticks_; }
  [[nodiscard]] uint64_t hash() const;

 private:
  template <class Kind>
  Kind& add(std::unique_ptr<Kind> body);
  void run(int ticks, float blend);

  uint32_t seed_;
  uint32_t ghostsMade_ = 0;
  Vec3 firstWind_;
  Environment environment_;
  Clock clock_;
  uint64_t ticks_ = 0;
  std::vector<std::unique_ptr<Body>> bodies_;
};

}  // namespace cg
