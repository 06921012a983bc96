// Greedy graph colouring. Constraints of one colour share no particle, so any four are a batch.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "math/float4.h"

namespace cg {

class Colouring {
 public:
  explicit Colouring(int particles) : taken_(particles) {}

  void add(int constraint, std::span<const int> particles) {
    uint32_t taken = 0;
    for (const int particle : particles) taken |= taken_[particle];
    const int colour = std::countr_one(taken);
    members_[colour].push_back(constraint);
    if (colour == kColours) return;
    for (const int particle : particles) taken_[particle] |= 1U << colour;
  }

  /// Calls `visit(constraints)` for each colour that has any. At the hub of a fan the colours run
  /// out, and each further constraint is a group by itself.
  template <class Visit>
  void forEachGroup(Visit visit) const {
    for (int colour = 0; colour <= kColours; ++colour) {
      const std::span<const int> all = members_[colour];
      const size_t size = colour < kColours ? all.size() : 1;
      for (size_t first = 0; first < all.size(); first += size) visit(all.subspan(first, size));
    }
  }

  /// Calls `visit(constraint, lane)` for each constraint. A new batch begins whenever `lane` is 0.
  template <class Visit>
  void forEachInBatches(Visit visit) const {
    forEachGroup([&](std::span<const int> group) {
      for (size_t index = 0; index < group.size(); ++index) visit(group[index], index % kLanes);
    });
  }

 private:
  static constexpr int kColours = 32;

  std::vector<uint32_t> taken_;  ///< for each particle, a bit for each colour that it is in
  std::array<std::vector<int>, kColours + 1> members_;
};

}  // namespace cg
