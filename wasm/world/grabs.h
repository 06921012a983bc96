// The particles of a body that are grabbed, and the point that each is pulled towards. How hard a
// particle is pulled is up to its body's solver.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "math/scalar.h"
#include "math/tick.h"
#include "math/vector.h"
#include "world/state_archive.h"

namespace cg {

/// Positions are in the world.
struct Grab {
  int particle = 0;
  Vec3d goal{};  ///< where the caller wants the particle
  /// The point that pulls it, at the start of the tick and at the end.
  Vec3d from{};
  Vec3d to{};

  /// Moves the pulling point part of the way to the goal, which smooths a pointer's jumps.
  void beginTick(Vec3d particlePosition) {
    constexpr float kFollowRate = 25;  // 1/s
    constexpr double kMaxReach = 2;    // m from the particle, so a far goal is soon forgotten
    const auto inReach = [&](Vec3d point) {
      return particlePosition + clampLength(point - particlePosition, kMaxReach);
    };
    from = inReach(to);
    to = mix(from, inReach(goal), double(decayFraction(kFollowRate, kTickSeconds)));
  }

  /// The pulling point when a substep ends.
  [[nodiscard]] Vec3d target(Substep substep) const { return mix(from, to, double(substep.end())); }
};

class Grabs {
 public:
  Grabs() { grabs_.reserve(CG_MAX_GRABS); }

  /// Null if the particle is not grabbed.
  [[nodiscard]] Grab* find(int particle) {
    const auto found = std::ranges::find(grabs_, particle, &Grab::particle);
    return found == grabs_.end() ? nullptr : &*found;
  }

  void add(int particle, Vec3d position, Vec3d goal) {
    grabs_.push_back({particle, goal, position, position});
  }
  void remove(int particle) {
    std::erase_if(grabs_, [&](const Grab& grab) { return grab.particle == particle; });
  }

  [[nodiscard]] bool full() const { return grabs_.size() == CG_MAX_GRABS; }
  [[nodiscard]] std::span<Grab> all() { return grabs_; }

  void visitState(StateArchive& archive) {
    archive.each(grabs_, [&](Grab& grab) { archive.state(grab.particle, grab.goal, grab.to); });
  }

 private:
  std::vector<Grab> grabs_;
};

}  // namespace cg
