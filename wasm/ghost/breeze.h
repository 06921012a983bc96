// The ghost's own wind: a draught that wanders, and eddies that run down the skirt. The eddies
// grow with the ghost's speed, standing in for the wake that makes a trailing skirt ripple.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "cloth/air.h"
#include "ghost/scale.h"
#include "math/random.h"

namespace cg {

struct Breeze {
  Vec3 draught;
  std::array<Eddy, 4> eddies;
};

/// `strength` and the body's `velocity` are in m/s, and they and `seconds` are for scale 1.
inline Breeze breezeAt(uint32_t seed, double seconds, float strength, Vec3 velocity,
                       GhostScale scale) {
  const auto wander = [&](uint32_t channel, double rate) {
    return noise(scramble(seed, channel), seconds * rate);
  };
  const auto phase = [&](uint32_t channel, double hertz) {
    const double cycles = seconds * hertz + 0.4F * wander(channel, 0.5);
    return float(cycles - std::floor(cycles));
  };
  const float amplitude = strength * (2.3F + 0.1F * length(velocity));
  // A ripple is about 0.6 m long, and runs to the hem at about the speed of a wave in hanging
  // cloth.
  const Vec3 ahead = normalize(velocity);
  const Vec3 upstream = Vec3{0, 1.5F, 0} + ahead * 0.7F;
  // In a climb the skirt hangs along its path, so the ripple has to push across that.
  const Vec3 sway = Vec3{0.9F, 0, -0.7F} * std::max(0.0F, ahead.y);
  const Vec3 ripple = (ahead + Vec3{0, -0.5F, 0} + cross(ahead, Vec3{0, 0.7F, 0}) + sway) *
                      (2.4F * std::min(strength, 1.0F) * length(velocity));
  Breeze breeze{
      .draught = Vec3{wander(0, 0.37), 0, wander(1, 0.31)} * (0.7F * strength * scale.time),
      .eddies = {{
          {Vec3{1, 0, 0.2F} * amplitude, {0.25F, 0.9F, 0.7F}, phase(2, 0.83)},
          {Vec3{-0.2F, 0, 1} * amplitude, {-0.75F, 0.8F, 0.2F}, phase(3, 0.67)},
          {Vec3{0.5F, 0.4F, -0.5F} * amplitude, {0.6F, 1.3F, -0.9F}, phase(4, 1.61)},
          {ripple, upstream, phase(5, 3.6)},
      }}};
  for (Eddy& eddy : breeze.eddies) {
    eddy.amplitude = eddy.amplitude * scale.time;
    eddy.wavenumber = eddy.wavenumber * (1 / scale.length);
  }
  return breeze;
}

}  // namespace cg
