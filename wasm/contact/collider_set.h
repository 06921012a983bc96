// Some of a world's colliders, in their own order. With a bit for each, a set never allocates.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "contact/collider.h"

namespace cg {

/// It is valid until a collider is added or removed.
class ColliderSet {
 public:
  struct Iterator {
    using value_type = const Collider*;
    using difference_type = ptrdiff_t;

    const ColliderSet* set = nullptr;
    int index = 0;

    const Collider* operator*() const { return set->all_ + index; }
    Iterator& operator++() {
      index = set->firstFrom(index + 1);
      return *this;
    }
    Iterator operator++(int) { return {set, std::exchange(index, set->firstFrom(index + 1))}; }
    bool operator==(const Iterator& other) const { return index == other.index; }
  };

  /// Empties it. `all` is the first of the world's colliders.
  void clear(const Collider* all);
  void insert(const Collider* collider);

  [[nodiscard]] Iterator begin() const { return {this, firstFrom(0)}; }
  [[nodiscard]] Iterator end() const { return {this, kEnd}; }
  [[nodiscard]] bool empty() const { return usedWords_ == 0; }

 private:
  static constexpr int kEnd = -1;
  static constexpr int kWordBits = 64;

  [[nodiscard]] int firstFrom(int index) const;

  const Collider* all_ = nullptr;
  std::array<uint64_t, CG_MAX_COLLIDERS / kWordBits + 1> words_{};  ///< the last bit is the floor
  int usedWords_ = 0;
};

}  // namespace cg
