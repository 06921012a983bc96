#include "cloth/constraints/grid_distance.h"

#include <algorithm>
#include <array>

#include "cloth/constraints/point_buffer.h"

namespace cg {

/// The links from (row + rowA, column) to (row + rowB, column + across), for every row and column.
struct GridDistanceConstraints::Family {
  int rowA;
  int rowB;
  int across;
  LinkKind kind;

  [[nodiscard]] int height() const { return std::max(rowA, rowB); }
  /// Links of one colour share no particle.
  [[nodiscard]] int colour(int row, int slot) const {
    return (height() > 0 ? row / height() : slot / across) % 2;
  }
};

[[gnu::cold]] GridDistanceConstraints::GridDistanceConstraints(const Grid& grid)
    : DistanceConstraints(grid) {
  // The links that bear the cloth's weight come last, and so hold best.
  constexpr std::array<Family, 6> kFamilies{{
      {0, 2, 0, LinkKind::Bend},
      {0, 0, 2, LinkKind::Bend},
      {0, 1, 1, LinkKind::Shear},
      {1, 0, 1, LinkKind::Shear},
      {0, 0, 1, LinkKind::Stretch},
      {0, 1, 0, LinkKind::Stretch},
  }};
  blocks_.reserve(kFamilies.size() * grid_.blocks());
  for (const Family& family : kFamilies) {
    // These would hold each fold of a skirt as it began. Bending serves in their place.
    if (grid.polar && family.across == 2) continue;
    for (const int colour : {0, 1}) {
      for (const bool crossesBands : {false, true}) addSweep(family, colour, crossesBands);
    }
    if (family.kind != LinkKind::Stretch) firstStretchBatch_ = int(blocks_.size());
  }
  batches_.resize(blocks_.size());
}

void GridDistanceConstraints::addSweep(const Family& family, int colour, bool crossesBands) {
  const int slots = grid_.slots();
  const int firstCrossing = slots - family.across;
  const int begin = int(blocks_.size());
  for (int row = 0; row + (grid_.wraps ? 0 : family.height()) < grid_.rows; ++row) {
    for (int slot = 0; slot < slots; ++slot) {
      if (family.colour(row, slot) != colour || (slot >= firstCrossing) != crossesBands) continue;
      const int a = (row + family.rowA) % grid_.rows * slots + slot;
      const int b = (row + family.rowB) % grid_.rows * slots + (slot + family.across) % slots;
      blocks_.push_back({uint32_t(a * sizeof(Vec3x4)), uint32_t(b * sizeof(Vec3x4))});
    }
  }
  sweeps_.push_back(
      {begin, int(blocks_.size()), crossesBands, family.kind, grid_.polar && family.across > 0});
}

DistanceConstraints::BatchEnds GridDistanceConstraints::endsOf(int batch) const {
  const Sweep& sweep = *std::ranges::upper_bound(sweeps_, batch, {}, &Sweep::end);
  const auto [blockA, blockB] = blocksOf(batch);
  const int slots = grid_.slots();
  BatchEnds ends;
  for (int lane = 0; lane < kLanes; ++lane) {
    int columnB = grid_.column(blockB % slots, sweep.crossesBands ? lane + 1 : lane);
    if (columnB >= grid_.columns) {
      if (!grid_.polar) break;
      columnB -= grid_.columns;
    }
    ends[lane] = {grid_.particle(blockA / slots, grid_.column(blockA % slots, lane)),
                  grid_.particle(blockB / slots, columnB), sweep.kind};
  }
  return ends;
}

void GridDistanceConstraints::onWeightsChanged() {
  for (Sweep& sweep : sweeps_) {
    int& first = sweep.firstSymmetric = sweep.end;
    while (first > sweep.begin &&
           !any(batches_[first - 1].weightA != batches_[first - 1].weightB)) {
      --first;
    }
  }
}

template <int LaneShift, bool Symmetric>
void GridDistanceConstraints::solveRun(int begin, int end, Vec3x4* position) const {
  const Blocks* blocks = blocks_.data() + begin;
  for (const Link4& batch : std::span(batches_).subspan(begin, end - begin)) {
    Vec3x4& endA = atOffset(position, blocks->a);
    Vec3x4& endB = atOffset(position, blocks->b);
    ++blocks;
    Vec3x4 a = endA;
    Vec3x4 b = rotateLanes<LaneShift>(endB);
    project<Symmetric>(batch, a, b);
    endA = a;
    endB = rotateLanes<-LaneShift>(b);
  }
}

void GridDistanceConstraints::solve(std::span<Vec3x4> position, const LinkMaterial& material) {
  for (const Sweep& sweep : sweeps_) {
    if (sweep.kind == LinkKind::Bend && material.hinges) continue;
    if (sweep.kind == LinkKind::Stretch && material.yarns && !sweep.isRing) continue;
    if (sweep.crossesBands) {
      solveRun<1, false>(sweep.begin, sweep.end, position.data());
    } else {
      solveRun<0, false>(sweep.begin, sweep.firstSymmetric, position.data());
      solveRun<0, true>(sweep.firstSymmetric, sweep.end, position.data());
    }
  }
}

void GridDistanceConstraints::limitFolds(std::span<Vec3x4> position) {
  for (const Sweep& sweep : sweeps_) {
    for (int batch = sweep.begin; sweep.kind == LinkKind::Bend && batch < sweep.end; ++batch) {
      const Link4& link = batches_[batch];
      Vec3x4& a = atOffset(position.data(), blocks_[batch].a);
      Vec3x4& b = atOffset(position.data(), blocks_[batch].b);
      const Vec3x4 span = (sweep.crossesBands ? rotateLanes<1>(b) : b) - a;
      const Float4 error = foldError(dot(span, span), link.restSquared);
      if (!any(error * (link.weightA + link.weightB) < 0)) continue;
      const Vec3x4 onB = span * (error * link.weightB);
      a += span * (error * link.weightA);
      b -= sweep.crossesBands ? rotateLanes<-1>(onB) : onB;
    }
  }
}

void GridDistanceConstraints::measure(std::span<const Vec3x4> position,
                                      std::span<Float4> squaredRatio) {
  for (const Sweep& sweep : sweeps_) {
    if (sweep.kind != LinkKind::Stretch) continue;
    for (int batch = sweep.begin; batch < sweep.end; ++batch) {
      const auto [a, b] = blocksOf(batch);
      const Vec3x4 span =
          (sweep.crossesBands ? rotateLanes<1>(position[b]) : position[b]) - position[a];
      squaredRatio[batch - firstStretchBatch_] = dot(span, span) / batches_[batch].restSquared;
    }
  }
}

}  // namespace cg
