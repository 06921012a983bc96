// The link pass for any mesh. Links are coloured into batches that share no particle.
#pragma once

#include <vector>

#include "cloth/constraints/distance.h"
#include "cloth/constraints/point_buffer.h"

namespace cg {

class MeshDistanceConstraints final : public DistanceConstraints {
 public:
  MeshDistanceConstraints(const Grid& grid, std::span<const LinkEnds> links);

  void solve(std::span<Vec3x4> position, const LinkMaterial& material) override;
  void limitFolds(std::span<Vec3x4> position) override;
  void measure(std::span<const Vec3x4> position, std::span<Float4> squaredRatio) override;

 private:
  struct Ends4 {
    Offsets4 a;
    Offsets4 b;
  };

  [[nodiscard]] BatchEnds endsOf(int batch) const override;
  void solveRun(int first, int end, bool asFoldLimits, std::span<Vec3x4> position);
  void addBatches(std::span<const LinkEnds> links, LinkKind kind);

  std::vector<Ends4> ends_;
  int firstShearBatch_ = 0;
  PointBuffer buffer_;  ///< scratch
};

}  // namespace cg
