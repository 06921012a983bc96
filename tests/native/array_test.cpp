#include "math/array.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "math/random.h"

namespace cg {
namespace {

TEST(Array, DoesWhatAVectorDoes) {
  using Item = std::array<int, 3>;
  Random random(1);
  Array<Item> array;
  std::vector<Item> vector;
  const auto isOdd = [](const Item& item) { return item[0] % 2 != 0; };
  for (int step = 0; step < 3000; ++step) {
    const Item item{step, -step, 7};
    const auto count = size_t(random.between(0, 70));
    const int choice = int(random.between(0, 12));
    if (choice == 0) {
      array.resize(count, item);
      vector.resize(count, item);
    } else if (choice == 1) {
      array.assign(count, item);
      vector.assign(count, item);
    } else if (choice == 2) {
      array.eraseIf(isOdd);
      std::erase_if(vector, isOdd);
    } else if (choice == 3 && count < vector.size()) {
      array.erase(&array[count / 2], &array[count]);
      vector.erase(vector.begin() + ptrdiff_t(count / 2), vector.begin() + ptrdiff_t(count));
    } else if (choice == 4) {
      Array<Item> copy = array;
      array.clear();
      array = std::move(copy);
    } else if (choice == 5) {
      array.shrinkToFit();
      ASSERT_EQ(array.capacity(), array.size());
    } else {
      array.push(item);
      vector.push_back(item);
    }
    ASSERT_TRUE(std::ranges::equal(array, vector)) << step;
  }
}

TEST(Array, StaysWhereItIsWithinWhatWasReserved) {
  Array<int> array;
  array.reserve(100);
  const int* const data = array.data();
  const Array<int> other(100, 5);
  array.resize(60);
  array = other;
  array.clear();
  for (int item = 0; item < 100; ++item) array.push(item);
  EXPECT_EQ(array.data(), data);
}

}  // namespace
}  // namespace cg
