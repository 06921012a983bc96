#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "math/hash.h"
#include "math/random.h"
#include "math/spring.h"

namespace cg {
namespace {

TEST(PortableMath, AgreesWithTheStandardLibrary) {
  Random random(1);
  for (int trial = 0; trial < 5000; ++trial) {
    const double x = random.between(-200, 200);
    const double y = random.between(-200, 200);
    EXPECT_NEAR(cg::sin(x), std::sin(x), 1e-7);
    EXPECT_NEAR(cg::cos(x), std::cos(x), 1e-7);
    EXPECT_NEAR(cg::atan2(float(y), float(x)), std::atan2(y, x), 3e-7);
    EXPECT_NEAR(cg::exp(x) / std::exp(x), 1, 1e-12);
    EXPECT_NEAR(cg::log(std::exp(x)), x, 1e-12);
  }
  EXPECT_EQ(cg::atan2(0, 0), 0);
  EXPECT_FLOAT_EQ(cg::atan2(0, -1), kPi);
}

TEST(Spring, MatchesItsEquationIntegratedInTinySteps) {
  for (const float damping : {0.3F, 1.0F}) {
    Spring<float> spring{.value = 2, .rate = -3};
    spring.step(0.5F, {.frequency = 9, .damping = damping}, 0.4F);
    double value = 2;
    double rate = -3;
    for (int step = 0; step < 400000; ++step) {
      rate += (81 * (0.5 - value) - 18 * damping * rate) * 1e-6;
      value += rate * 1e-6;
    }
    EXPECT_NEAR(spring.value, value, 1e-4);
    EXPECT_NEAR(spring.rate, rate, 1e-3);
  }
}

TEST(Random, IsUniform) {
  Random random(7);
  std::vector<int> counts(10);
  for (int draw = 0; draw < 50000; ++draw) ++counts.at(int(random.between(0, 10)));
  for (const int count : counts) EXPECT_NEAR(count, 5000, 300);
}

TEST(Noise, IsContinuousAndBounded) {
  for (int step = 0; step < 5000; ++step) {
    EXPECT_LE(std::abs(noise(3, step * 0.01)), 1);
    EXPECT_NEAR(noise(3, step * 0.01), noise(3, (step + 1) * 0.01), 0.031);
  }
}

TEST(Hash, SeesOrderAndPairedSignChanges) {
  const auto hashOf = [](const std::vector<float>& values) {
    Hash hash;
    hash.add(values);
    return hash.value();
  };
  EXPECT_NE(hashOf({1, 2}), hashOf({2, 1}));
  EXPECT_NE(hashOf({1, 2}), hashOf({-1, -2}));
}

}  // namespace
}  // namespace cg
