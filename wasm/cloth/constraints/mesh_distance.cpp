#include "cloth/constraints/mesh_distance.h"

#include "cloth/constraints/colouring.h"

namespace cg {
namespace {

/// Lane i is the squared length of the xyz in `spans[i]`.
Float4 squaredLengths(const std::array<Float4, kLanes>& spans) {
  const auto [a, b, c, d] = spans;
  const Vec3x4 squares = toLanes({a * a, b * b, c * c, d * d});
  return squares.x + squares.y + squares.z;
}

}  // namespace

MeshDistanceConstraints::MeshDistanceConstraints(const Grid& grid, std::span<const LinkEnds> links)
    : DistanceConstraints(grid), buffer_(grid) {
  ends_.reserve(links.size() / kLanes + 64);
  addBatches(links, LinkKind::Bend);
  firstShearBatch_ = int(ends_.size());
  addBatches(links, LinkKind::Shear);
  firstStretchBatch_ = int(ends_.size());
  addBatches(links, LinkKind::Stretch);
  batches_.resize(ends_.size());
}

[[gnu::cold]] void MeshDistanceConstraints::addBatches(std::span<const LinkEnds> links,
                                                       LinkKind kind) {
  Colouring colouring(grid_.particles());
  for (int link = 0; link < int(links.size()); ++link) {
    if (links[link].kind == kind) colouring.add(link, std::array{links[link].a, links[link].b});
  }
  colouring.forEachInBatches([&](int link, int lane) {
    if (lane == 0) ends_.push_back({buffer_.spares(), buffer_.spares()});
    ends_.back().a[lane] = buffer_.offsetOf(links[link].a);
    ends_.back().b[lane] = buffer_.offsetOf(links[link].b);
  });
}

DistanceConstraints::BatchEnds MeshDistanceConstraints::endsOf(int batch) const {
  const LinkKind notBend = batch < firstStretchBatch_ ? LinkKind::Shear : LinkKind::Stretch;
  const LinkKind kind = batch < firstShearBatch_ ? LinkKind::Bend : notBend;
  const auto& [a, b] = ends_[batch];
  BatchEnds ends;
  for (int lane = 0; lane < kLanes; ++lane) {
    if (a[lane] == buffer_.spare()) continue;
    ends[lane] = {buffer_.particleAt(a[lane]), buffer_.particleAt(b[lane]), kind};
  }
  return ends;
}

void MeshDistanceConstraints::solveRun(int first, int end, bool asFoldLimits,
                                       std::span<Vec3x4> position) {
  if (first == end) return;
  Float4* points = buffer_.load(position);
  const Ends4* ends = ends_.data() + first;
  for (const Link4& batch : std::span(batches_).subspan(first, end - first)) {
    const Ends4 here = *ends++;
    std::array<Float4, kLanes> spans;
    forEachLane([&](int lane) {
      spans[lane] = atOffset(points, here.b[lane]) - atOffset(points, here.a[lane]);
    });
    const Float4 squared = squaredLengths(spans);
    const Float4 error = asFoldLimits ? foldError(squared, batch.restSquared)
                                      : lengthError(squared, batch.restSquared);
    const Float4 pullA = error * batch.weightA;
    const Float4 pullB = error * batch.weightB;
    forEachLane([&](int lane) {
      atOffset(points, here.a[lane]) += spans[lane] * pullA[lane];
      atOffset(points, here.b[lane]) -= spans[lane] * pullB[lane];
    });
  }
  buffer_.store(position);
}

void MeshDistanceConstraints::solve(std::span<Vec3x4> position, const LinkMaterial& material) {
  solveRun(material.hinges ? firstShearBatch_ : 0,
           material.yarns ? firstStretchBatch_ : int(batches_.size()), false, position);
}

void MeshDistanceConstraints::limitFolds(std::span<Vec3x4> position) {
  solveRun(0, firstShearBatch_, true, position);
}

void MeshDistanceConstraints::measure(std::span<const Vec3x4> position,
                                      std::span<Float4> squaredRatio) {
  Float4* points = buffer_.load(position);
  for (int batch = firstStretchBatch_; batch < int(batches_.size()); ++batch) {
    std::array<Float4, kLanes> spans;
    forEachLane([&](int lane) {
      spans[lane] = atOffset(points, ends_[batch].b[lane]) - atOffset(points, ends_[batch].a[lane]);
    });
    squaredRatio[batch - firstStretchBatch_] = squaredLengths(spans) / batches_[batch].restSquared;
  }
}

}  // namespace cg
