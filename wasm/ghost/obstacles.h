// The solids round a ghost, as its body asks about them: from its cloth's origin, and in the metres
// of a ghost of scale 1.
#pragma once

#include "contact/broad_phase.h"
#include "geometry/shape_query.h"

namespace cg {

class Obstacles {
 public:
  /// Finds those that are within `reach` metres of the upright through `origin`.
  Obstacles(const Colliders& all, const CollisionFilter& filter, Vec3d origin, float scale,
            float reach)
      : origin_(origin), scale_(scale) {
    const Vec3d half{reach * scale, Aabb::kFar, reach * scale};
    all.find({origin - half, origin + half}, filter, colliders_);
  }

  /// m that any of them moves in this tick, at most.
  [[nodiscard]] float maxTravel() const {
    float travel = 0;
    for (const Collider* each : colliders_) travel = std::max(travel, each->maxTravel());
    return travel / scale_;
  }

  /// Calls `visit(nearest)` for each surface that comes within `reach` metres of a point, at a
  /// `time` that is a fraction of the tick.
  template <class Visit>
  void forEachNear(Vec3 point, float reach, float time, Visit visit) const {
    point = point * scale_;
    reach *= scale_;
    for (const Collider* collider : colliders_) {
      const Shape& shape = collider->shape();
      const Affine<float> pose = collider->poseAt(time, origin_);
      const Vec3 local = pose.rotateBack(point - pose.origin);
      if (!shape.isPlane() && length(local) > shape.boundingRadius() + reach) continue;
      const SurfacePoint first = nearestOn(shape, local);
      int tests = 0;
      const SurfacePoint second = shape.mesh != nullptr
                                      ? shape.mesh->secondNearest(local, first, reach, tests)
                                      : SurfacePoint{};
      for (const auto [normal, distance] : {first, second}) {
        if (distance < reach) visit(SurfacePoint{pose.rotate(normal), distance / scale_});
      }
    }
  }

  /// The nearest within `reach` metres, as the tick ends. With none, the distance is `reach`.
  [[nodiscard]] SurfacePoint nearest(Vec3 point, float reach) const {
    SurfacePoint found{{}, reach};
    forEachNear(point, reach, 1, [&](SurfacePoint near) {
      if (near.distance < found.distance) found = near;
    });
    return found;
  }

 private:
  ColliderSet colliders_;
  Vec3d origin_;
  float scale_;
};

}  // namespace cg
