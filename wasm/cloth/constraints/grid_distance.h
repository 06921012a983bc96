// The link pass for grids: stretch, shear and bend links between whole blocks (see cloth/grid.h).
#pragma once

#include <utility>
#include <vector>

#include "cloth/constraints/distance.h"

namespace cg {

class GridDistanceConstraints final : public DistanceConstraints {
 public:
  explicit GridDistanceConstraints(const Grid& grid);

  void solve(std::span<Vec3x4> position, const LinkMaterial& material) override;
  void limitFolds(std::span<Vec3x4> position) override;
  void measure(std::span<const Vec3x4> position, std::span<Float4> squaredRatio) override;

 private:
  struct Family;

  /// Offsets into the positions, in bytes.
  struct Blocks {
    uint32_t a;
    uint32_t b;
  };

  /// A run of batches that hardly share a particle, so the processor can overlap them.
  struct Sweep {
    int begin;
    int end;
    bool crossesBands;  ///< end B is one lane further on
    LinkKind kind;
    /// It runs round a polar grid. Spare fabric keeps those rings compressed, which their yarns
    /// alone resist too little.
    bool isRing;
    int firstSymmetric = end;  ///< from this batch on, both ends have the same weights
  };

  [[nodiscard]] std::pair<int, int> blocksOf(int batch) const {
    return {blocks_[batch].a / sizeof(Vec3x4), blocks_[batch].b / sizeof(Vec3x4)};
  }
  [[nodiscard]] BatchEnds endsOf(int batch) const override;
  void onWeightsChanged() override;
  template <int LaneShift, bool Symmetric>
  void solveRun(int begin, int end, Vec3x4* position) const;
  void addSweep(const Family& family, int colour, bool crossesBands);

  std::vector<Blocks> blocks_;  ///< the two blocks that each batch joins
  std::vector<Sweep> sweeps_;
};

}  // namespace cg
