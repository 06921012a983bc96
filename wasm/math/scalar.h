// Scalar helpers. The standard library's transcendental functions round differently from one
// platform to the next, so the simulation uses these, built from + - * / alone.
#pragma once

#include <algorithm>

namespace cg {

constexpr float kStandardGravity = 9.81F;  // m/s²
constexpr float kPi = 3.14159265358979F;
constexpr float kTau = 2 * kPi;

float sin(double radians);
float cos(double radians);
float atan2(float y, float x);
double exp(double x);
/// Natural logarithm, for x > 0.
double log(double x);
/// The same angle, from -pi to pi.
float wrapAngle(double radians);

template <class T, class Amount>
T mix(T from, T to, Amount amount) {
  return from + (to - from) * amount;
}

/// Rises from 0 at `from` to 1 at `to`, level at both ends.
inline float smoothstep(float from, float to, float x) {
  const float t = std::clamp((x - from) / (to - from), 0.0F, 1.0F);
  return t * t * (3 - 2 * t);
}

/// The fraction of a gap that closes in `seconds` when it shrinks at `rate` (1/s).
inline float decayFraction(float rate, float seconds) { return float(1 - exp(-rate * seconds)); }

}  // namespace cg
