#include "ghost/worn_ghost.h"

#include <utility>

namespace cg {
namespace {

/// A part of waking, in seconds at scale 1.
struct Phase {
  float from;
  float to;

  [[nodiscard]] float at(double age) const { return smoothstep(from, to, float(age)); }
};

/// The head swells before cloth that has lost its pins can fall far.
constexpr Phase kSwelling{0, 0.65F};
constexpr Phase kTurning{0.05F, 0.9F};
constexpr Phase kRising{0.25F, 1.45F};
constexpr Phase kDraping{0.5F, 1.1F};
constexpr Phase kHanging{1.1F, 1.9F};
constexpr Phase kFreeing{1.5F, 2.3F};
constexpr Phase kEyesShowing{0.55F, 0.9F};
constexpr Phase kEyesOpening{1.15F, 1.4F};

/// Of its full size. Nothing starts from zero, which sizes are divided by.
constexpr float kFirstSize = 0.002F;
/// m/N. A flat cloth has to shear to lie on a ball, or it stands off in stiff cones. With much more
/// than this it falls in jagged wrinkles.
constexpr float kShearCompliance = 0.3F;
/// The drape starts this much stronger and tighter, which shakes out cloth that wakes in a heap.
constexpr float kFirstStrength = 2.5F;
constexpr float kFirstFreedom = 0.4F;
constexpr float kSlackRate = 18;  // 1/s

}  // namespace

float WornGhost::scaleFor(const Cloth& cloth, const Cap& cap) {
  constexpr float kSide = 2.4F;           // m, of a square whose corners reach the hem at scale 1
  constexpr float kLeastInradius = 1.1F;  // m, from the crown to well under the chin
  return std::clamp(std::min(sqrt(cloth.scale().area) / kSide, cap.inradius() / kLeastInradius),
                    0.05F, 4.0F);
}

[[gnu::cold]] WornGhost::WornGhost(Cloth& cloth, Cap cap, const GhostOptions& options,
                                   const GhostPlacement& placement, uint32_t worldSeed,
                                   uint32_t number)
    : Ghost(options, placement, worldSeed, number),
      cloth_(cloth),
      cap_(std::move(cap)),
      drape_(cloth.solver().grid(), cap_, fullRadius()),
      firstOptions_(options),
      firstPlacement_(placement) {
  cloth.posing().prepareToPin();
  wear(cloth.body());
  for (int particle = 0; particle < cloth.solver().grid().particles(); ++particle) {
    if (cap_.holds(particle, fullRadius())) held_.push_back({particle, 0, {}});
  }
}

[[gnu::cold]] void WornGhost::putOn(const Environment& environment) {
  body().setWearer(this);
  body().wake();
  cloth_.posing().letGo();
  cloth_.loosen(kShearCompliance / scale().length);
  for (Held& each : held_) each = {each.particle, 0, {}};

  // It starts on the ground, or in the air if its cloth hangs higher than its head would hover.
  const Vec3d middle = solver().inWorld(cap_.middle());
  const Obstacles obstacles(environment.colliders, body(), middle, scale().length, kHeadRadius);
  const float height = firstOptions_.hoverHeight() + kSkirtDrop;
  const std::optional<float> drop = findDrop(obstacles);
  GhostPlacement placement = firstPlacement_;
  placement.position = middle - Vec3d{0, drop.value_or(height) * scale().length, 0};
  restart(firstOptions_, placement);
  const Vec3 aboveOrigin{0, std::min(drop.value_or(height), height) * scale().length, 0};
  body().solver().shiftOrigin(solver().at(cap_.middle()) - aboveOrigin);
  start_ = {aboveOrigin, cap_.findRotation(solver())};
  forgetLastTick();
}

[[gnu::cold]] void WornGhost::takeOff() {
  for (const Held& each : held_) cloth_.posing().unpin(body().vertexMap().vertexOf(each.particle));
  cloth_.drop();
  body().setWearer(nullptr);
  body().wake();
}

[[gnu::cold]] void WornGhost::visitState(StateArchive& archive) {
  Ghost::visitState(archive);
  archive.state(start_, held_);
}

Quat WornGhost::findTilt(const Pose& pose) const {
  const Quat upright{0, sin(pose.yaw / 2), 0, cos(pose.yaw / 2)};
  return nlerp(start_.rotation, upright, kTurning.at(age())) * upright.inverse();
}

Affine<float> WornGhost::findHeadFrame(const Pose& pose) const {
  const Affine<float> frame = pose.frame();
  const Quat tilt = age() < kTurning.to ? findTilt(pose) : Quat{};
  const auto axis = [&](Vec3 upright) { return tilt.apply(upright) * kHeadRadius; };
  return {axis(frame.x), axis(frame.y), axis(frame.z), frame.origin};
}

/// The head grows from its lowest point, so it lifts the cloth clear of whatever that lay on.
Pose WornGhost::pose() const {
  Pose pose = Ghost::pose();
  if (age() >= kRising.to) return pose;
  const Vec3 lowest = mix(start_.place, pose.centre - Vec3{0, fullRadius(), 0}, kRising.at(age()));
  pose.scale *= mix(kFirstSize, 1.0F, kSwelling.at(age()));
  pose.centre = lowest + findTilt(pose).apply({0, kHeadRadius * pose.scale, 0});
  return pose;
}

float WornGhost::risen() const { return kHanging.at(age()); }

/// Its fabric is not squashed with the head, so the eyes have nothing to undo.
Face WornGhost::face() const {
  Face face = eyes().face(options(), {.centre{}, .lean{}, .yaw = 0, .height = 1});
  const float size = mix(kFirstSize, 1.0F, kEyesShowing.at(age()));
  face.width *= size;
  face.height *= size;
  face.open *= kEyesOpening.at(age());
  return face;
}

void WornGhost::pushOut(Substep substep) {
  const Pose pose = poseAfter(substep);
  Spheroid head = pose.head();
  head.bottomRadius = mix(head.radius, head.bottomRadius, kRising.at(age()));
  // With no self-collision, cloth that is thrown over the head would lie in the cap, hooked on.
  head.isOneSided = !solver().material().selfCollision && body().grabs().all().empty();
  drape_.pushOut(body().solver().particles(), findHeadFrame(pose), head);
}

void WornGhost::move(const Environment& environment) {
  Ghost::move(environment);
  const Pose& to = stride().to;
  const Affine<float> head = findHeadFrame(to);
  const float radius = kHeadRadius * to.scale;
  const float slackKept = 1 - decayFraction(kSlackRate, locomotion().step());
  for (auto& [particle, isPinned, slack] : held_) {
    if (!cap_.holds(particle, radius)) continue;
    const Vec3 place = head.apply(cap_.directionOf(particle, radius, to.width(), to.height));
    if (std::exchange(isPinned, 1) == 0) {
      slack = solver().at(particle) + to.centre - stride().from.centre - place;
    }
    slack = slack * slackKept;
    cloth_.posing().pin(body().vertexMap().vertexOf(particle),
                        solver().origin() + toDouble(place + slack));
  }
}

void WornGhost::pull(Substep substep) {
  if (!body().grabs().all().empty()) return;
  const float freed = kFreeing.at(age());
  drape_.solve(body().solver().particles(), findHeadFrame(poseAfter(substep)),
               kDraping.at(age()) * mix(kFirstStrength, 1.0F, freed),
               mix(kFirstFreedom, 1.0F, freed), solver().stepping().seconds());
}

}  // namespace cg
