// Groups bodies that may touch each other into islands, by sweep and prune along x and union-find.
// The bodies of an island are solved together. A body that meets no other is an island of one.
#pragma once

#include <span>
#include <vector>

#include "world/body.h"

namespace cg {

using BodyList = std::span<Body* const>;

class Islands {
 public:
  /// After this, `build` allocates nothing for up to that many bodies.
  void reserve(size_t bodies);
  /// Each body's bounds must be those of this tick.
  void build(BodyList bodies);

  /// Islands are in the order of their first bodies. Within one, the bodies keep their order.
  [[nodiscard]] int count() const { return int(ends_.size()); }
  [[nodiscard]] BodyList operator[](int island) const {
    return {grouped_.data() + (island == 0 ? 0 : ends_[island - 1]),
            grouped_.data() + ends_[island]};
  }

 private:
  void joinOverlapping(BodyList bodies);
  void group(BodyList bodies);
  int rootOf(int body);

  std::vector<int> parent_;  ///< for each body, an earlier one in its island, or itself
  std::vector<int> order_;   ///< bodies by the start of their bounds, then by their islands
  std::vector<Body*> grouped_;
  std::vector<int> ends_;  ///< where each island ends in `grouped_`
};

}  // namespace cg
