// Chains a mesh's stretch links into paths, which are solved as its yarns.
#pragma once

#include <span>
#include <vector>

#include "cloth/constraints/distance.h"

namespace cg {

class YarnPaths {
 public:
  static constexpr int kNone = -1;

  [[nodiscard]] int count() const { return int(starts_.size()) - 1; }
  /// No particle is in one path twice, except that a ring ends at its first.
  [[nodiscard]] std::span<const int> particles(int path) const { return slice(particles_, path); }
  /// The link after each of a path's particles, which for the last is kNone.
  [[nodiscard]] std::span<const int> links(int path) const { return slice(links_, path); }
  [[nodiscard]] bool isRing(int path) const {
    return particles(path).front() == particles(path).back();
  }

  /// Adds a particle to the newest path. A `link` of kNone ends that path.
  void add(int particle, int link) {
    particles_.push_back(particle);
    links_.push_back(link);
    if (link == kNone) starts_.push_back(int(links_.size()));
  }

 private:
  [[nodiscard]] std::span<const int> slice(std::span<const int> list, int path) const {
    return list.subspan(starts_[path], starts_[path + 1] - starts_[path]);
  }

  std::vector<int> starts_{0};
  std::vector<int> particles_;
  std::vector<int> links_;
};

/// Puts every stretch link of a mesh in one path. At each particle, a path goes on by the link that
/// turns it least. In quads those are the edge loops.
YarnPaths tracePaths(std::span<const Vec3> rest, const DistanceConstraints& links);

}  // namespace cg
