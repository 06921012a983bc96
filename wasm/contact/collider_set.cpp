#include "contact/collider_set.h"

#include <algorithm>
#include <bit>

namespace cg {

void ColliderSet::clear(const Collider* all) {
  all_ = all;
  while (usedWords_ > 0) words_[--usedWords_] = 0;
}

void ColliderSet::insert(const Collider* collider) {
  const int index = int(collider - all_);
  words_[index / kWordBits] |= uint64_t{1} << (index % kWordBits);
  usedWords_ = std::max(usedWords_, index / kWordBits + 1);
}

int ColliderSet::firstFrom(int index) const {
  for (int word = index / kWordBits; word < usedWords_; index = ++word * kWordBits) {
    const uint64_t later = words_[word] >> (index % kWordBits);
    if (later != 0) return index + std::countr_zero(later);
  }
  return kEnd;
}

}  // namespace cg
