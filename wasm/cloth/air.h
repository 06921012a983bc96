// Air on cloth. A thin sheet feels the air almost wholly along its normal, so a slanted one gets
// lift as well as drag, and billows. Pressure pushes along the same normal.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "cloth/desc.h"
#include "contact/particles.h"
#include "world/wind.h"

namespace cg {

constexpr float kAirDensity = 1.2F;  // kg/m³

/// A plane wave of air speed that travels through the cloth.
struct Eddy {
  Vec3 amplitude;   ///< m/s, at its crest
  Vec3 wavenumber;  ///< cycles/m
  float phase;      ///< cycles
};

/// The air round a cloth during one tick.
struct Air {
  Vec3 wind{};                        ///< m/s
  std::span<const Eddy> eddies{};     ///< on top of the wind
  float aero = 0;                     ///< drag coefficient of the cloth held square to the air
  std::span<const float> pressure{};  ///< Pa per row, from behind the normals; empty for none
  float density = kFabricDensity;     ///< kg/m², of the cloth that `aero` acts on
  /// Each particle's normal times its area now over its area at rest. Empty for a whole grid.
  std::span<const Vec3x4> areaNormals{};
  const LocalWind* zones = nullptr;  ///< on top of the wind; null for none
  Vec3d origin{};                    ///< of the cloth

  [[nodiscard]] bool acts() const {
    return aero > 0 || std::ranges::any_of(pressure, [](float pascals) { return pascals != 0; });
  }
};

/// What the air does to four particles in each substep of a tick: along `normal`, their velocity
/// gains `push` and loses `drag` times itself.
struct AirLoad {
  Vec3x4 normal;
  Float4 drag;
  Float4 push;  ///< m/s
};

void computeAirLoads(const Grid& grid, const Air& air, float substepSeconds,
                     const Particles& particles, std::span<const Vec3x4> normal,
                     std::span<AirLoad> loads);

}  // namespace cg
