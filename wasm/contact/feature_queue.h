// Gathers pairs of a cloth's element and a solid's feature, and solves them four at a time. Few of
// any one leaf's elements are near a feature, so by itself it would leave most lanes empty.
#pragma once

#include "contact/feature_contacts.h"

namespace cg {

class FeatureQueue {
 public:
  /// The first and the last must outlive it.
  FeatureQueue(Surface& surface, const Collider& collider, WorkAccount& work)
      : surface_(surface),
        solid_(collider, surface.state.origin, surface.state.substep),
        work_(work) {}

  [[nodiscard]] const MovingSolid& solid() const { return solid_; }

  /// Keeps the two `clearance` metres apart. `dueAt` may be null. It gains half of the metres that
  /// they have to spare, because contacts may move the element as far again.
  void add(SimplexKind kind, const Surface::Element& element, const Feature& feature,
           float clearance, float* dueAt) {
    Waiting& waiting = waiting_[kind - kSegment];
    const int lane = waiting.count++;
    waiting.elements[lane] = element;
    waiting.features.set(lane, feature, clearance);
    waiting.dueAt[lane] = dueAt;
    if (waiting.count == kLanes) solve(kind);
  }

  /// Solves those that are left.
  void flush() {
    for (const SimplexKind kind : {kTriangle, kSegment}) solve(kind);
  }

 private:
  struct Waiting {
    Features4 features;
    std::array<Surface::Element, kLanes> elements;
    std::array<float*, kLanes> dueAt;
    int count = 0;
  };

  void solve(SimplexKind kind) {
    auto& [features, elements, dueAt, count] = waiting_[kind - kSegment];
    if (count == 0) return;
    const Float4 room = FeatureContacts(surface_, solid_, kind, std::span(elements).first(count))
                            .solve(features, work_);
    while (count > 0) {
      if (float* each = dueAt[--count]) *each += room[count] / 2;
    }
  }

  Surface& surface_;
  MovingSolid solid_;
  WorkAccount& work_;
  std::array<Waiting, 2> waiting_{};  ///< edges and triangles
};

}  // namespace cg
