// The bending pass. All the hinges' forces are found from the same positions and applied together,
// so their order does not matter. How a hinge finds its particles is up to grid_bending.h and
// mesh_bending.h.
#pragma once

#include <vector>

#include "cloth/bending/hinge.h"
#include "cloth/material.h"
#include "contact/particles.h"

namespace cg {

class Bending {
 public:
  explicit Bending(const ClothDesc& desc);
  Bending(const Bending&) = delete;
  Bending& operator=(const Bending&) = delete;
  virtual ~Bending() = default;

  void updateWeights(const BendingMaterial& material, float substepSeconds);
  /// Measures the hinges in the description's rest shape, and takes up all of them.
  void updateRest();
  /// Leaves out the hinges across tears, and takes up all the others.
  virtual void updateTears(const MeshTopology& topology, const Damage& damage) = 0;
  /// Call it after the prediction, and before the pins are moved to their targets.
  virtual void solve(Particles& particles) = 0;

 protected:
  /// The `limits` start empty.
  virtual void measureHinges(HingeLimits& limits) = 0;

  /// Links take back no more than their own length in a substep, so beside a short one a larger
  /// move would grow without end.
  void limitMove(int particle, float edgeLength);

  /// Where the springs are measured: `lookAhead` on from the start of the substep.
  [[nodiscard, gnu::always_inline]] Vec3x4 measuredAt(const Particles& particles, int block) const {
    const Vec3x4& position = particles.position[block];
    const Vec3x4 free = particles.velocity[block] * pastPrediction_;
    if (!any(~particles.movable[block])) return position + free;
    const Vec3x4 pinned = (particles.target[block] - position) * substepsAhead_;
    return position + select(particles.movable[block], free, pinned);
  }

  /// `gradient` is the energy's, times the step squared. Curved cloth gets stiffer without limit as
  /// it is stretched, so the move is limited.
  [[gnu::always_inline]] void descend(Particles& particles, int block,
                                      const Vec3x4& gradient) const {
    const Float4 weight = select(particles.movable[block], inverseMass_[block], Float4{});
    const Vec3x4 limit{maxMove_[block], maxMove_[block], maxMove_[block]};
    particles.position[block] -= max(Vec3x4{} - limit, min(limit, gradient * weight));
  }

  /// kg: a spring's stiffness times the step squared. A negative `stiffness` stands for a tear.
  template <class T>
  [[nodiscard, gnu::always_inline]] T weightOf(T stiffness, T limit) const {
    return max(min(stiffness * perStiffness_, limit * perLimit_), T{});
  }

  const ClothDesc& desc_;

 private:
  HingeLimits limits_;               ///< scratch
  std::vector<Float4> inverseMass_;  ///< 1/kg, for each block
  std::vector<Float4> maxMove_;      ///< m in a substep along each axis, for each block
  Float4 pastPrediction_{};          ///< s
  Float4 substepsAhead_{};
  float perStiffness_ = 0;
  float perLimit_ = 0;
};

}  // namespace cg
