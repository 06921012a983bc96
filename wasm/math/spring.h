// A value that chases a goal on a damped spring, stepped by the exact solution of its equation, so
// that it is stable however stiff it is.
#pragma once

#include "math/scalar.h"
#include "math/vector.h"

namespace cg {

struct SpringFeel {
  float frequency;  ///< rad/s
  float damping;    ///< share of critical, at most 1; below 1 the value overshoots
};

template <class T>
struct Spring {
  T value{};
  T rate{};  ///< of `value`, per second

  void chase(T goal, SpringFeel feel, float seconds) {
    const float decay = feel.frequency * feel.damping;
    const float ringing = feel.frequency * sqrt(1 - feel.damping * feel.damping);
    const auto fade = float(exp(-decay * seconds));
    const float even = fade * cos(ringing * seconds);
    const float odd = fade * (ringing > 0 ? sin(ringing * seconds) / ringing : seconds);
    const T gap = value - goal;
    value = goal + gap * (even + decay * odd) + rate * odd;
    rate = rate * (even - decay * odd) - gap * (feel.frequency * feel.frequency * odd);
  }
};

}  // namespace cg
