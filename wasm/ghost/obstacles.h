// The solids round a ghost, as its body asks about them: from its cloth's origin, and in the metres
// of a ghost of scale 1.
#pragma once

#include <array>
#include <optional>

#include "contact/broad_phase.h"
#include "geometry/shape_query.h"
#include "world/body.h"

namespace cg {

/// A place on a solid's surface, as seen from a point.
struct Obstacle {
  Vec3 normal{};
  float distance = 0;  ///< m
  const Collider* collider = nullptr;
};

class Obstacles {
 public:
  /// Finds those that are within `reach` metres of the upright through `origin`.
  Obstacles(const Colliders& all, Body& ghost, Vec3d origin, float scale, float reach);

  /// m that any of them moves in this tick, at most.
  [[nodiscard]] float maxTravel() const;

  /// Calls `visit(obstacle)` for each surface that comes within `reach` metres of a point, at a
  /// `time` that is a fraction of the tick.
  template <class Visit>
  void forEachNear(Vec3 point, float reach, float time, Visit visit) const {
    for (const Collider* collider : colliders_) {
      for (const Obstacle& each : findOn(*collider, point, reach, time)) {
        if (each.distance < reach) visit(each);
      }
    }
  }

  /// The nearest within `reach` metres that is not loose, as the tick ends. With none, the distance
  /// is `reach`.
  [[nodiscard]] Obstacle nearest(Vec3 point, float reach) const;

  /// m from the floor up to the origin, if there is a floor.
  [[nodiscard]] std::optional<float> heightOverFloor() const;

  /// Whether it is small and light, and so is pushed aside and never stood on.
  [[nodiscard]] bool isLoose(const Collider& collider) const;

  /// How far the place on a solid that is now at `point` moves in this tick.
  [[nodiscard]] Vec3 moveOf(const Collider& collider, Vec3 point) const;

  /// The body is `depth` metres into a solid at `point` and at `time`, and wants to go `pace`
  /// metres in the tick. This pushes the solid along a level `direction`, and returns the fraction
  /// of the depth that it clears.
  [[nodiscard]] float push(const Collider& collider, Vec3 point, Vec3 direction, float depth,
                           float time, float pace) const;

 private:
  [[nodiscard]] std::array<Obstacle, 2> findOn(const Collider& collider, Vec3 point, float reach,
                                               float time) const;
  [[nodiscard]] double ghostMass() const;  ///< kg

  ColliderSet colliders_;
  Touches& touches_;
  Vec3d origin_;
  float scale_;
};

}  // namespace cg
