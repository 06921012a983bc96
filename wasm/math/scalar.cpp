// Each function folds its argument into a short interval and sums a power series there, in doubles.
#include "math/scalar.h"

#include <cmath>

namespace cg {
namespace {

constexpr double kExactPi = 3.14159265358979323846;
constexpr double kLn2 = 0.69314718055994530942;

double wrap(double radians) {
  return radians - 2 * kExactPi * std::floor(radians / (2 * kExactPi) + 0.5);
}

/// x + sign x^3/3 + x^5/5 + sign x^7/7 ...: atan for sign -1, atanh for +1. Needs |x| < 0.42.
double oddSeries(double x, double sign) {
  double sum = 0;
  for (int power = 31; power >= 1; power -= 2) sum = 1.0 / power + sign * x * x * sum;
  return x * sum;
}

}  // namespace

float wrapAngle(double radians) { return float(wrap(radians)); }

float sin(double radians) {
  double x = wrap(radians);
  if (std::abs(x) > kExactPi / 2) x = std::copysign(kExactPi, x) - x;
  double sum = 1;
  for (int power = 15; power >= 3; power -= 2) sum = 1 - sum * x * x / (power * (power - 1));
  return float(x * sum);
}

float cos(double radians) { return sin(radians + kExactPi / 2); }

float atan2(float y, float x) {
  const double across = std::abs(x);
  const double up = std::abs(y);
  if (across == 0 && up == 0) return 0;
  const double slope = std::min(across, up) / std::max(across, up);
  double angle = 2 * oddSeries(slope / (1 + std::sqrt(1 + slope * slope)), -1);
  if (up > across) angle = kExactPi / 2 - angle;
  if (x < 0) angle = kExactPi - angle;
  return float(y < 0 ? -angle : angle);
}

double exp(double x) {
  if (x < -700) return 0;
  const double doublings = std::floor(x / kLn2 + 0.5);
  const double rest = x - doublings * kLn2;
  double sum = 1;
  for (int power = 13; power >= 1; --power) sum = 1 + sum * rest / power;
  return std::ldexp(sum, int(doublings));
}

double log(double x) {
  int doublings = 0;
  const double fraction = std::frexp(x, &doublings);
  return doublings * kLn2 + 2 * oddSeries((fraction - 1) / (fraction + 1), 1);
}

}  // namespace cg
