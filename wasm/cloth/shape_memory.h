// Shape memory: a spring from each particle to its target. A pin is the rigid case.
#pragma once

#include <vector>

#include "cloth/particles.h"
#include "cloth/pattern.h"

namespace cg {

class ShapeMemory {
 public:
  ShapeMemory(const Pattern& pattern, Stepping stepping) {
    if (pattern.memory.empty()) return;
    std::vector<float> pull(pattern.memory.size());
    for (size_t particle = 0; particle < pull.size(); ++particle) {
      // An implicit step of the spring: the same stiffness at any step size, and never unstable.
      const float turn = pattern.memory[particle] * stepping.seconds();
      pull[particle] = pattern.inverseMass[particle] == 0 ? 1 : turn * turn / (1 + turn * turn);
    }
    pull_ = toBlocks(pattern.grid, pull);
  }

  void solve(Particles& particles) const {
    Vec3x4* position = particles.position.data();
    const Vec3x4* target = particles.target.data();
    for (const Float4 pull : pull_) {
      *position += (*target++ - *position) * pull;
      ++position;
    }
  }

 private:
  std::vector<Float4> pull_;  ///< share of the gap closed in a substep
};

}  // namespace cg
