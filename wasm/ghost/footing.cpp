#include "ghost/footing.h"

#include <cmath>
#include <optional>

namespace cg {
namespace {

constexpr float kBodyRadius = 0.5F;  // m, a little more than the head's
constexpr int kBodyBalls = 3;
constexpr float kFootRadius = 0.3F;    // m
constexpr float kWedgeRadius = 0.48F;  // m, a little less than the body's
constexpr float kSlipSpeed = 1;        // m/s, down a steep slope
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

/// The upward part of the normal of the steepest ground that it climbs, at 50°.
constexpr float kMinGroundNormal = 0.64F;
/// m that the body and a solid may close in by at once. It is well under the body's radius, so that
/// even a thin wall stays on its own side.
constexpr float kMaxBodySlice = 0.2F;
constexpr float kMaxBodySlices = 32;
constexpr float kAnyDrop = 128;  // m

/// Ground is narrow if the foot would miss it at this many metres to both sides. The hem may hang
/// this much lower than such ground, which it then brushes.
constexpr float kNarrowReach = 0.9F;
constexpr float kBrushDepth = 0.2F;
constexpr float kStraighteningRate = 8;  // 1/s

/// Where a ball that is lowered first touches something.
struct Landing {
  Vec3 centre;
  Vec3 normal;
  const Collider* collider;
};

/// By conservative advancement. Gives nothing if it starts in a solid, or if there is nothing
/// within `maxDrop` metres beneath it.
[[gnu::cold]] std::optional<Landing> lower(const Obstacles& obstacles, Vec3 centre, float radius,
                                           float maxDrop) {
  constexpr int kMaxAdvances = 64;
  constexpr float kMaxAdvance = 2;    // m
  constexpr float kTouching = 1e-3F;  // m
  const float lowest = centre.y - maxDrop;
  for (int advance = 0; advance < kMaxAdvances && centre.y > lowest; ++advance) {
    const auto [normal, distance, collider] = obstacles.nearest(centre, radius + kMaxAdvance);
    if (distance - radius < kTouching)
      return advance > 0 ? std::optional<Landing>({centre, normal, collider}) : std::nullopt;
    centre.y -= distance - radius;
  }
  return std::nullopt;
}

/// The edge of a step touches the foot from the side too. It is told from a steep slope by the
/// surface just beyond the place that is touched.
bool isSteep(const Obstacles& obstacles, const Landing& landing) {
  constexpr float kBeyond = 0.03F;  // m
  if (landing.normal.y >= kMinGroundNormal) return false;
  const Vec3 away = normalize(Vec3{landing.normal.x, 0, landing.normal.z});
  const Vec3 beyond =
      landing.centre - landing.normal * kFootRadius - away * kBeyond + Vec3{0, kBeyond, 0};
  const Obstacle surface = obstacles.nearest(beyond, kFootRadius);
  return surface.distance < 0 || surface.normal.y < kMinGroundNormal;
}

/// Takes the body along its `travel` while the solids move, and returns where it gets to. Its balls
/// are from the `lowest` height to the `highest`, and it clears a `step`.
[[gnu::cold]] Vec3 slide(Vec3 travel, const Obstacles& obstacles, float step, float lowest,
                         float highest, Locomotion& locomotion) {
  const float pushed = obstacles.maxTravel();
  const int slices =
      int(std::clamp(std::ceil((length(travel) + pushed) / kMaxBodySlice), 1.0F, kMaxBodySlices));
  Vec3 place;
  for (int slice = 1; slice <= slices; ++slice) {
    place += travel * (1 / float(slices));
    const float time = float(slice) / float(slices);
    const auto meet = [&](float height, const Obstacle& near) {
      const Vec3 across{near.normal.x, 0, near.normal.z};
      const float depth = kBodyRadius - near.distance;
      if (length(across) > kMinWallSlope) {
        const float left =
            1 -
            obstacles.push(*near.collider, place + Vec3{0, height, 0} - near.normal * near.distance,
                           normalize(across) * -1.0F, depth / length(across), time, length(travel));
        place += across * (depth * left / dot(across, across));
        locomotion.stopAgainst(normalize(across), left);
      } else if (near.normal.y < 0 && !obstacles.isLoose(*near.collider)) {
        locomotion.stopRising();
      }
    };
    // A lower ball meets what is loose, down to the ground.
    const float low = lowest - step - kBodyRadius / 2;
    obstacles.forEachNear(place + Vec3{0, low, 0}, kBodyRadius, time, [&](const Obstacle& near) {
      if (obstacles.isLoose(*near.collider)) meet(low, near);
    });
    // Twice over, so that in a corner the second wall does not push it back into the first.
    for (int ball = 0; ball < 2 * kBodyBalls; ++ball) {
      const float height = mix(lowest, highest, float(ball % kBodyBalls) / (kBodyBalls - 1));
      obstacles.forEachNear(place + Vec3{0, height, 0}, kBodyRadius, time,
                            [&](const Obstacle& near) { meet(height, near); });
    }
  }
  return toFloat(clampLength(toDouble(place), length(travel) + pushed + kMaxEscape));
}

/// The height of the ground round something narrow that the foot stands on, such as a ball or a
/// bar. On a stair, or at the edge of a ledge, it is the foot's own.
[[gnu::cold]] float findWideGround(const Obstacles& obstacles, Vec3 foot, float ground) {
  constexpr int kDirections = 4;
  float wide = ground;
  for (int direction = 0; direction < kDirections; ++direction) {
    const float angle = kPi * float(direction) / kDirections;
    const auto groundAt = [&](float reach) {
      const Vec3 place = foot + Vec3{cos(angle), 0, sin(angle)} * reach;
      const std::optional<Landing> beside = lower(obstacles, place, kFootRadius, kAnyDrop);
      return beside ? beside->centre.y - kFootRadius : ground;
    };
    wide = std::min(wide, std::max(groundAt(kNarrowReach), groundAt(-kNarrowReach)));
  }
  return wide;
}

/// The head keeps its level while the origin rises over something narrow, as legs would let it.
/// `limit` is the most that it may now stoop, in metres.
void stoopBy(float rise, float limit, Locomotion& locomotion) {
  const float before = locomotion.stoop();
  const float eased = mix(before, limit, decayFraction(kStraighteningRate, locomotion.step()));
  locomotion.setStoop(std::clamp(before + rise, 0.0F, std::max(limit, eased)));
}

}  // namespace

[[gnu::cold]] std::optional<float> findDrop(const Obstacles& obstacles) {
  constexpr float kAbove = 0.05F;  // m, which is clear of what the origin lies on
  const std::optional<Landing> ground = lower(obstacles, {0, kAbove, 0}, 0, kAnyDrop);
  return ground ? std::optional(-ground->centre.y) : std::nullopt;
}

[[gnu::cold]] Vec3 Footing::move(Vec3 travel, const Obstacles& obstacles, float hoverHeight,
                                 Locomotion& locomotion) {
  const Hop& hop = locomotion.hopState();
  const float rise = hop.airborne() ? std::max(0.0F, hop.rise()) : 0;
  const float step = std::max(kMinStep, hoverHeight + kAboveHem);
  const float bottom = std::max(0.0F, ground_) + rise + step;
  const float lowest = bottom + kBodyRadius;
  travel = slide(travel + Vec3{carried_.x, 0, carried_.z}, obstacles, step, lowest,
                 std::max(lowest, locomotion.pose().centre.y), locomotion);

  const Vec3 raisedFoot = travel + Vec3{0, bottom + kFootRadius, 0};
  const std::optional<Landing> foot = lower(obstacles, raisedFoot, kFootRadius, kAnyDrop);
  float ground = foot ? foot->centre.y - kFootRadius : ground_;
  if (foot && isSteep(obstacles, *foot)) {
    // It gains no height there, and slips down unless it has level ground under its middle.
    const std::optional<Landing> middle = lower(obstacles, foot->centre, 0, kAnyDrop);
    const bool slips = ground > ground_ - kAboveHem && middle &&
                       middle->normal.y < kMinGroundNormal &&
                       middle->centre.y < ground_ - kAboveHem;
    if (slips) travel += Vec3{foot->normal.x, 0, foot->normal.z} * (kSlipSpeed * locomotion.step());
    ground = std::min(ground, ground_);
  }
  // Its foot may go down a slot that its body does not fit in. The body then rests on the rims.
  if (ground < -step / 2) {
    const Vec3 centre = travel + Vec3{0, lowest, 0};
    const std::optional<Landing> body = lower(obstacles, centre, kWedgeRadius, -ground);
    const auto isOpposed = [&](const Landing& landing) {
      bool found = false;
      obstacles.forEachNear(landing.centre, kBodyRadius, 1, [&](const Obstacle& near) {
        found |= near.normal.x * landing.normal.x + near.normal.z * landing.normal.z < 0;
      });
      return found;
    };
    if (body && isOpposed(*body))
      ground = std::max(ground, body->centre.y - body->normal.y * kWedgeRadius - step / 2);
  }
  // It keeps the ground's level speed through a hop, as a passenger does, and loses it in a fall.
  constexpr float kFallingKept = 0.95F;  // in a tick
  const bool stands = foot && ground > -step;
  if (!hop.airborne()) {
    carried_ = stands ? obstacles.moveOf(*foot->collider, foot->centre - foot->normal * kFootRadius)
                      : Vec3{carried_.x, 0, carried_.z} * kFallingKept;
  }
  const float lifted = stands ? carried_.y : 0;
  ground -= lifted;

  // A hop over higher ground is measured from that ground, so that the body lands on it.
  const float gained = std::clamp(ground, 0.0F, rise);
  locomotion.raiseGround(gained);
  const bool isOverNothing =
      !foot && obstacles.nearest(raisedFoot, kBodyRadius).distance >= kBodyRadius;
  clearance_ = isOverNothing ? kAnyDrop : gained - ground;
  const float glide = riseOver(ground - gained, locomotion);
  travel.y = lifted + gained + glide;

  const bool isOnSolid = foot && !foot->collider->isFloor() && !locomotion.isFlying();
  const float wide = isOnSolid ? findWideGround(obstacles, raisedFoot, ground) : ground;
  const bool mayStoop = wide < ground - kAboveHem || locomotion.stoop() > 0;
  const float limit = std::min(travel.y - wide, hoverHeight + kBrushDepth);
  stoopBy(glide, mayStoop ? std::max(0.0F, limit) : 0, locomotion);
  return travel;
}

[[gnu::cold]] float Footing::glideOver(float ground, const Obstacles& obstacles,
                                       Locomotion& locomotion) {
  clearance_ = obstacles.heightOverFloor().value_or(kAnyDrop);
  stoopBy(0, 0, locomotion);
  return riseOver(locomotion.isFlying() ? -clearance_ : ground, locomotion);
}

float Footing::riseOver(float ground, const Locomotion& locomotion) {
  const float maxSink = locomotion.isFlying() ? 0 : kMaxSinkGap;
  glide_.value = 0;
  glide_.step(std::max(ground, -maxSink), ground > 0 ? kClimb : kSink, locomotion.step());
  const float flown =
      std::max(locomotion.flightVelocity().y * locomotion.step(), -std::max(0.0F, clearance_));
  const float rise = glide_.value + flown;
  // Ground that it has not found stays at its own level.
  ground_ = ground - (clearance_ < kAnyDrop ? rise : glide_.value);
  clearance_ += rise;
  return rise;
}

}  // namespace cg
