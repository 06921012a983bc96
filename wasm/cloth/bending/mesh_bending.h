// Bending on a mesh: a hinge at each inner edge, with its weights worked out beforehand.
#pragma once

#include <vector>

#include "cloth/bending/bending.h"
#include "cloth/constraints/point_buffer.h"

namespace cg {

struct MeshHinge {
  Hinge::Corners particles;
  bool isDiagonal;  ///< its edge is that of a quad
};

class MeshBending final : public Bending {
 public:
  /// `desc` must outlive it.
  MeshBending(const ClothDesc& desc, const MeshTopology& topology);

  void updateTears(const MeshTopology& topology, const Damage& damage) override;
  void solve(Particles& particles) override;

 private:
  /// Four hinges, which may share particles.
  struct Hinge4 {
    std::array<Offsets4, 4> at;  ///< in the order of Hinge::Corners
    Vec3x4 place{};
    Float4 stiffness{};
    Float4 limit{};
  };

  void measureHinges(HingeLimits& limits) override;

  std::vector<MeshHinge> hinges_;
  std::vector<Hinge4> batches_;

  // Scratch.
  std::vector<Vec3x4> blocks_;
  PointBuffer points_;
  PointBuffer gradients_;
};

}  // namespace cg
