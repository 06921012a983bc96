// A cloth's distance constraints, or links, in batches of four. How a batch finds its particles is
// up to the two link passes, grid_distance.h and mesh_distance.h. All else about links is here.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "cloth/constraints/link.h"
#include "cloth/material.h"

namespace cg {

/// A link's number is four times its batch, plus its lane.
class DistanceConstraints {
 public:
  explicit DistanceConstraints(const Grid& grid) : grid_(grid) {}
  DistanceConstraints(const DistanceConstraints&) = delete;
  DistanceConstraints& operator=(const DistanceConstraints&) = delete;
  virtual ~DistanceConstraints() = default;

  /// One Gauss-Seidel pass over the links that neither yarns nor hinges have replaced.
  virtual void solve(std::span<Vec3x4> position, const LinkMaterial& material) = 0;
  /// One pass over the bend links of cloth that has hinges. See `foldError`.
  virtual void limitFolds(std::span<Vec3x4> position) = 0;
  /// Writes (length / rest)² for each batch of stretch links. Where there is no link it is about 0.
  virtual void measure(std::span<const Vec3x4> position, std::span<Float4> squaredRatio) = 0;

  /// Calls `visit(link, ends)` for each link in order, broken ones included.
  template <class Visit>
  void forEachLink(Visit visit, int firstBatch = 0) const {
    for (int batch = firstBatch, link = kLanes * batch; link < capacity(); ++batch) {
      for (const std::optional<LinkEnds>& ends : endsOf(batch)) {
        if (ends) visit(link, *ends);
        ++link;
      }
    }
  }

  template <class Visit>
  void forEachStretchLink(Visit visit) const {
    forEachLink(visit, firstStretchBatch_);
  }

  /// Gives every link, broken or not, its length in the rest shape. Update the weights afterwards.
  void setRestLengths(std::span<const Vec3> rest);
  /// The same, but broken links stay broken.
  void updateRestLengths(std::span<const Vec3> rest);
  /// Takes up a change of masses, compliances or stepping. Broken links stay broken.
  void updateWeights(std::span<const float> inverseMass, const LinkMaterial& material);
  void breakLink(int link);

  /// |length / rest - 1| of each unbroken stretch link whose ends are both from `firstParticle` on.
  /// The result lies in `buffer`, which has an entry for each batch of stretch links.
  [[nodiscard]] std::span<float> stretches(std::span<const Vec3x4> position, int firstParticle,
                                           std::span<Float4> buffer);

  [[nodiscard]] float restSquared(int link) const {
    return batches_[link / kLanes].restSquared[link % kLanes];
  }
  /// False for a broken link and for padding.
  [[nodiscard]] bool isActive(int link) const { return restSquared(link) != Link4::kAbsent; }
  /// One more than the highest link's number.
  [[nodiscard]] int capacity() const { return kLanes * int(batches_.size()); }
  /// Stretch links come last, because what is solved last holds best.
  [[nodiscard]] int firstStretchLink() const { return kLanes * firstStretchBatch_; }
  [[nodiscard]] int stretchBatches() const { return int(batches_.size()) - firstStretchBatch_; }
  /// How many links there are, broken ones included.
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] int brokenCount() const { return brokenCount_; }

 protected:
  /// The particles that each lane of a batch joins, or nothing for a lane of padding.
  using BatchEnds = std::array<std::optional<LinkEnds>, kLanes>;
  [[nodiscard]] virtual BatchEnds endsOf(int batch) const = 0;
  virtual void onWeightsChanged() {}

  Grid grid_;
  std::vector<Link4> batches_;
  int firstStretchBatch_ = 0;

 private:
  int count_ = 0;
  int brokenCount_ = 0;
};

}  // namespace cg
