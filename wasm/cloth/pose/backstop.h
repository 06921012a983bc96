// The backstop constraint: each particle stays in front of a plane, which lies a little behind its
// target and faces as the posed surface does there.
#pragma once

#include <span>
#include <vector>

#include "cloth/pose/skin.h"
#include "cloth/pose/skinning.h"
#include "contact/particles.h"

namespace cg {

class Backstop {
 public:
  Backstop(const Grid& grid, std::span<const Vec3> shape, const MeshTopology& topology);

  /// Turns the planes as the joints will in this tick. Call it once the skinning has begun that.
  /// `travel` is the furthest that any target moves in it, in metres.
  void beginTick(const Skin& skin, const SkinningState& skinning, float travel);
  /// `depths` has the metres from the targets back to the planes, for each block.
  void solve(Particles& particles, std::span<const Float4> depths, Substep substep) const;

 private:
  Grid grid_;
  std::vector<Vec3> rest_;  ///< each particle's normal

  // Scratch: the normals at the tick's start and at its end, and the targets' travel.
  std::vector<Vec3x4> from_;
  std::vector<Vec3x4> to_;
  float travel_ = 0;
};

}  // namespace cg
