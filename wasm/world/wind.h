// Wind zones, and the wind that one body feels.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "api/cloth_ghost.h"
#include "math/vector.h"

namespace cg {

class Body;
struct Environment;

/// From 1 at the middle of a ball to 0 at its rim, by the square of the distance in radii.
template <class T>
T fadeOver(T squared) {
  const T left = max(1 - squared, T{});
  return left * left;
}

/// See CgWindZoneDef.
struct WindZoneDesc {
  Vec3d position;
  Vec3 velocity;
  float radius;
};

struct WindZone {
  int id;
  WindZoneDesc now;
  WindZoneDesc first;  ///< as it was made
};

/// It is valid until a zone is added or removed.
class LocalWind {
 public:
  LocalWind() = default;
  /// Finds the zones that any of the body's particles is in.
  LocalWind(const Environment& environment, const Body& body);

  // All of these are in m/s, and are scaled as the body feels them.

  [[nodiscard]] Vec3 uniform() const { return uniform_; }
  /// What the zones add, averaged over the particles.
  [[nodiscard]] Vec3 meanOfZones() const { return mean_; }
  [[nodiscard]] Vec3 mean() const { return uniform_ + mean_; }
  /// No particle has more than this.
  [[nodiscard]] float maxSpeed() const { return length(uniform_) + maxZoneSpeed_; }
  /// What the zones add at four places, which are measured from `origin`.
  [[nodiscard]] Vec3x4 ofZonesAt(Vec3d origin, const Vec3x4& places) const;

  [[nodiscard]] bool hasZones() const { return near_ != 0; }

  /// Calls `visit(desc)` for each of its zones.
  template <class Visit>
  void forEachZone(Visit visit) const {
    for (uint64_t left = near_; left != 0; left &= left - 1)
      visit(zones_[std::countr_zero(left)].now);
  }

 private:
  static_assert(CG_MAX_WIND_ZONES <= 64);

  std::span<const WindZone> zones_;
  uint64_t near_ = 0;  ///< a bit for each
  float scale_ = 1;
  Vec3 uniform_;
  Vec3 mean_;
  float maxZoneSpeed_ = 0;
};

}  // namespace cg
