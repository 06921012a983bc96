// Shape memory: a spring from each particle to its target. A pin is the rigid case.
#pragma once

#include <vector>

#include "cloth/desc.h"
#include "contact/particles.h"

namespace cg {

class ShapeMemory {
 public:
  explicit ShapeMemory(const ClothDesc& desc);

  /// `strength` scales the frequency of every spring. Pins hold at any strength.
  void updateWeights(const Particles& particles, float strength, float substepSeconds);
  /// A cloth with no springs skips the pass unless `targetsMove`, which its pins must follow.
  void solve(Particles& particles, bool targetsMove) const;

 private:
  std::vector<Float4> frequency_;  ///< rad/s; empty for a cloth with no springs
  std::vector<Float4> weight_;     ///< fraction of the gap that closes in a substep
};

}  // namespace cg
