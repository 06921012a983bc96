// Thin-plate bending for a polar grid that hangs about the upright through its origin. It keeps the
// curvature of its targets.
//
// A link two apart barely changes length when cloth bends a little, so links alone let it crumple
// at the scale of the grid. This force is minus the Laplacian of the Laplacian of each particle's
// offset from its target. It smooths out small wrinkles, and lets the cloth swing.
#pragma once

#include <vector>

#include "cloth/desc.h"
#include "contact/particles.h"

namespace cg {

class Bending {
 public:
  explicit Bending(const ClothDesc& desc);

  /// With fewer substeps than this, the cloth is softer than its `rigidity` asks. That is bending
  /// stiffness over density, in m⁴/s².
  [[nodiscard]] static float substepsFor(const BendingDesc& desc, float rigidity);
  void updateWeights(float rigidity, float substepSeconds);
  void solve(Particles& particles);

 private:
  Grid grid_;
  BendingDesc desc_;
  /// The Laplacian's weights, with the stiffness and the step size folded in.
  float acrossWeight_ = 0;
  float downWeight_ = 0;

  // Scratch.
  std::vector<Vec3x4> offset_;
  std::vector<Vec3x4> curvature_;
};

}  // namespace cg
