// Bending in physical units: a spring on the dihedral angle at each inner edge, about the angle
// that it has at rest (Grinspun and others 2003, "Discrete Shells"), solved as XPBD four at a time.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "cloth/constraints/point_buffer.h"
#include "cloth/desc.h"
#include "geometry/topology.h"

namespace cg {

class Hinges {
 public:
  /// `topology` must outlive it.
  Hinges(const ClothDesc& desc, const MeshTopology& topology);

  /// `rigidity` is bending stiffness over density, in m⁴/s². A hinge across a tear is left out.
  void updateWeights(std::span<const float> inverseMass, const Damage& damage, float rigidity,
                     float substepSeconds);
  void solve(std::span<Vec3x4> position);

 private:
  /// A hinge's particles are the two ends of its edge, and then the tips of its two wings.
  static constexpr int kCorners = 4;

  struct Hinge4 {
    std::array<Offsets4, kCorners> at;
    std::array<Float4, kCorners> inverseMass{};
    Float4 restCosine{};
    Float4 restSine{};
    Float4 shape{};       ///< its stiffness over the fabric's bending stiffness; 0 for padding
    Float4 compliance{};  ///< 1/(kg m²), over the step squared
  };

  const MeshTopology& topology_;
  std::vector<Hinge4> batches_;
  PointBuffer buffer_;
};

}  // namespace cg
