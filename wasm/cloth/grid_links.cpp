#include "cloth/grid_links.h"

#include <array>

namespace cg {

/// The links from (row + rowA, column) to (row + rowB, column + across), for every row and column.
struct GridLinks::Family {
  int rowA;
  int rowB;
  int across;
  float Compliance::*compliance;

  [[nodiscard]] int height() const { return std::max(rowA, rowB); }
  /// Links of one colour share no particle.
  [[nodiscard]] int colour(int row, int slot) const {
    return (height() > 0 ? row / height() : slot / across) % 2;
  }
};

GridLinks::GridLinks(const Pattern& pattern, Stepping stepping) {
  // What is solved last holds best, so the links that bear the cloth's weight close the list.
  constexpr std::array<Family, 6> kFamilies{{
      {0, 2, 0, &Compliance::bend},
      {0, 0, 2, &Compliance::bend},
      {0, 1, 1, &Compliance::shear},
      {1, 0, 1, &Compliance::shear},
      {0, 0, 1, &Compliance::stretch},
      {0, 1, 0, &Compliance::stretch},
  }};
  links_.reserve(kFamilies.size() * pattern.grid.blocks());
  ends_.reserve(links_.capacity());
  for (const Family& family : kFamilies) {
    for (const int colour : {0, 1}) {
      for (const bool crossesBands : {false, true}) {
        addSweep(pattern, stepping, family, colour, crossesBands);
      }
    }
  }
}

void GridLinks::addSweep(const Pattern& pattern, Stepping stepping, const Family& family,
                         int colour, bool crossesBands) {
  const int slots = pattern.grid.slots();
  const int firstCrossing = slots - family.across;
  const int begin = int(links_.size());
  for (int row = 0; row + family.height() < pattern.grid.rows; ++row) {
    for (int slot = 0; slot < slots; ++slot) {
      if (family.colour(row, slot) != colour || (slot >= firstCrossing) != crossesBands) continue;
      links_.push_back(makeLinks(pattern, stepping, family, row, slot));
      ends_.push_back({(row + family.rowA) * slots + slot,
                       (row + family.rowB) * slots + (slot + family.across) % slots});
    }
  }
  sweeps_.push_back(
      {begin, int(links_.size()), crossesBands, family.compliance == &Compliance::stretch});
}

Link4 GridLinks::makeLinks(const Pattern& pattern, Stepping stepping, const Family& family, int row,
                           int slot) {
  const Grid& grid = pattern.grid;
  const float compliance = pattern.compliance[row].*family.compliance;
  Link4 link;
  for (int lane = 0; lane < kLanes; ++lane) {
    const int column = grid.column(slot, lane);
    if (!grid.polar && column + family.across >= grid.columns) continue;
    const int a = grid.particle(row + family.rowA, column);
    const int b = grid.particle(row + family.rowB, (column + family.across) % grid.columns);
    const Vec3 span = pattern.rest[b] - pattern.rest[a];
    link.restSquared[lane] = dot(span, span);
    ++count_;

    const float inverseMassSum = pattern.inverseMass[a] + pattern.inverseMass[b];
    if (inverseMassSum == 0) continue;
    const float stiffness = stiffnessPerPass(inverseMassSum, compliance, stepping);
    link.shareA[lane] = stiffness * pattern.inverseMass[a] / inverseMassSum;
    link.shareB[lane] = stiffness * pattern.inverseMass[b] / inverseMassSum;
  }
  return link;
}

namespace {

template <int LaneShift, class Ends>
void solveSweep(std::span<const Link4> links, const Ends* ends, Vec3x4* position) {
  for (const Link4& link : links) {
    Vec3x4& endA = position[ends->a];
    Vec3x4& endB = position[ends->b];
    ++ends;
    Vec3x4 a = endA;
    Vec3x4 b = rotateLanes<LaneShift>(endB);
    project(link, a, b);
    endA = a;
    endB = rotateLanes<-LaneShift>(b);
  }
}

}  // namespace

void GridLinks::solve(std::span<Vec3x4> position) const {
  for (const Sweep& sweep : sweeps_) {
    const auto links = std::span(links_).subspan(sweep.begin, sweep.end - sweep.begin);
    const Ends* ends = ends_.data() + sweep.begin;
    if (sweep.crossesBands) {
      solveSweep<1>(links, ends, position.data());
    } else {
      solveSweep<0>(links, ends, position.data());
    }
  }
}

std::vector<float> GridLinks::stretches(std::span<const Vec3x4> position, int firstBlock) const {
  std::vector<float> result;
  for (const Sweep& sweep : sweeps_) {
    if (!sweep.neighbours) continue;
    for (int i = sweep.begin; i < sweep.end; ++i) {
      const auto [a, b] = ends_[i];
      if (std::min(a, b) < firstBlock) continue;
      const Vec3x4 span =
          (sweep.crossesBands ? rotateLanes<1>(position[b]) : position[b]) - position[a];
      const Float4 stretch = abs(sqrt(dot(span, span) / links_[i].restSquared) - 1);
      for (int lane = 0; lane < kLanes; ++lane) {
        if (links_[i].restSquared[lane] != Link4::kAbsent) result.push_back(stretch[lane]);
      }
    }
  }
  return result;
}

}  // namespace cg
