#include "contact/collider_set.h"

#include <algorithm>
#include <bit>

namespace cg {

void ColliderSet::clear(const Collider* all) {
  all_ = all;
  while (usedWords_ > 0) words_[--usedWords_] = 0;
}

bool ColliderSet::insert(const Collider* collider) {
  const int index = int(collider - all_);
  const uint64_t bit = uint64_t{1} << (index % kWordBits);
  uint64_t& word = words_[index / kWordBits];
  usedWords_ = std::max(usedWords_, index / kWordBits + 1);
  return (std::exchange(word, word | bit) & bit) == 0;
}

int ColliderSet::firstFrom(int index) const {
  for (int word = index / kWordBits; word < usedWords_; index = ++word * kWordBits) {
    const uint64_t later = words_[word] >> (index % kWordBits);
    if (later != 0) return index + std::countr_zero(later);
  }
  return kEnd;
}

}  // namespace cg
