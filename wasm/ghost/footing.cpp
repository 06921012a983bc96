#include "ghost/footing.h"

#include <optional>

#include "geometry/feature_query.h"

namespace cg {
namespace {

constexpr float kBodyRadius = 0.5F;  // m, a little more than the head's
constexpr int kBodyBalls = 3;
constexpr float kFootRadius = 0.3F;  // m
/// m. The body starts this far above the hem, and at least this far above the ground. What is lower
/// than that is a step, and what is higher is a wall.
constexpr float kAboveHem = 0.1F;
constexpr float kMinStep = 0.35F;
/// A surface whose normal has less than this across is ground or ceiling.
constexpr float kMinWallSlope = 0.35F;
constexpr float kMaxEscape = 0.05F;  // m in a tick, out of a solid that it is in

constexpr SpringParams kClimb{.frequency = 14, .damping = 1};
constexpr SpringParams kSink{.frequency = 7, .damping = 1};
/// m. Over a deeper drop it sinks no faster, at 1.75 m/s.
constexpr float kMaxSinkGap = 0.5F;

/// Calls `visit(nearest)` for each obstacle that comes within `reach` metres of a point.
template <class Visit>
void forEachNear(const Obstacles& obstacles, Vec3 point, float reach, Visit visit) {
  point = point * obstacles.scale;
  reach *= obstacles.scale;
  for (const Collider* each : obstacles.colliders) {
    const Collider& collider = *each;
    const Vec3 offset = point - toFloat(collider.goalRelativeTo(obstacles.origin));
    const Shape& shape = collider.shape();
    if (!shape.isPlane() && length(offset) > shape.boundingRadius() + reach) continue;
    const Quat rotation = collider.endRotation();
    const auto [normal, distance] = nearestOn(shape, rotation.inverse().apply(offset), reach);
    if (distance < reach) visit(SurfacePoint{rotation.apply(normal), distance / obstacles.scale});
  }
}

/// Lowers the foot from `sole` by conservative advancement. Gives nothing if it starts in a solid,
/// or if there is nothing beneath it.
std::optional<float> findGround(const Obstacles& obstacles, Vec3 sole) {
  constexpr int kMaxAdvances = 64;
  constexpr float kMaxAdvance = 2;    // m
  constexpr float kTouching = 1e-3F;  // m
  for (int advance = 0; advance < kMaxAdvances; ++advance) {
    float gap = kMaxAdvance;
    forEachNear(obstacles, sole + Vec3{0, kFootRadius, 0}, kFootRadius + gap,
                [&](SurfacePoint near) { gap = std::min(gap, near.distance - kFootRadius); });
    if (gap < kTouching) return advance > 0 ? std::optional(sole.y) : std::nullopt;
    sole.y -= gap;
  }
  return std::nullopt;
}

}  // namespace

Obstacles::Obstacles(const Colliders& all, const CollisionFilter& filter, Vec3d origin, float scale,
                     float reach)
    : origin(origin), scale(scale) {
  const Vec3d half{reach * scale, Aabb::kFar, reach * scale};
  all.find({origin - half, origin + half}, filter, colliders);
}

bool isNear(const Obstacles& obstacles, Vec3 point, float reach) {
  bool found = false;
  forEachNear(obstacles, point, reach, [&](SurfacePoint /*near*/) { found = true; });
  return found;
}

Vec3 Footing::move(Vec3 travel, const Obstacles& obstacles, float hoverHeight,
                   Locomotion& locomotion) {
  const Hop& hop = locomotion.hopState();
  const float rise = hop.airborne() ? std::max(0.0F, hop.rise()) : 0;
  const float bottom = std::max(0.0F, ground_) + rise + std::max(kMinStep, hoverHeight + kAboveHem);
  const float lowest = bottom + kBodyRadius;
  const float highest = std::max(lowest, locomotion.pose().centre.y);
  const double maxTravel = length(travel) + kMaxEscape;
  // Twice over, so that in a corner the second wall does not push it back into the first.
  for (int ball = 0; ball < 2 * kBodyBalls; ++ball) {
    const float height = mix(lowest, highest, float(ball % kBodyBalls) / (kBodyBalls - 1));
    forEachNear(obstacles, travel + Vec3{0, height, 0}, kBodyRadius, [&](SurfacePoint near) {
      const Vec3 across{near.normal.x, 0, near.normal.z};
      const float depth = kBodyRadius - near.distance;
      if (length(across) > kMinWallSlope) {
        travel += across * (depth / dot(across, across));
        locomotion.stopAgainst(normalize(across));
      } else if (near.normal.y < 0) {
        locomotion.stopRising();
      }
    });
  }
  travel = toFloat(clampLength(toDouble(travel), maxTravel));

  const float ground = findGround(obstacles, travel + Vec3{0, bottom, 0}).value_or(ground_);
  // A hop over higher ground is measured from that ground, so that the body lands on it.
  const float gained = std::clamp(ground, 0.0F, rise);
  locomotion.raiseGround(gained);
  travel.y = gained + glideTo(ground - gained, locomotion.step());
  return travel;
}

float Footing::glideTo(float ground, float step) {
  glide_.value = 0;
  glide_.step(std::max(ground, -kMaxSinkGap), ground > 0 ? kClimb : kSink, step);
  ground_ = ground - glide_.value;
  return glide_.value;
}

}  // namespace cg
