// A ghost holds a cloth body and drives it: with locomotion that gives it targets, a solid head,
// and air to move in.
#pragma once

#include <cstdint>
#include <vector>

#include "cloth/cloth_body.h"
#include "ghost/breeze.h"
#include "ghost/eyes.h"
#include "ghost/footing.h"
#include "ghost/inflation.h"
#include "ghost/locomotion.h"
#include "ghost/options.h"

namespace cg {

/// Where a ghost starts, and its size.
struct GhostPlacement {
  Vec3d position{};  ///< on the ground
  float yaw = Locomotion::kFirstYaw;
  float scale = 1;
};

/// A point in the world, or none. Unlike an optional, it has no padding to spoil the hash.
struct HeldPoint {
  Vec3d point{};
  int64_t isSet = 0;
};

struct GhostState {
  GhostOptions options;
  Locomotion locomotion;
  Eyes eyes;
  double groundHeight;  ///< m, that it hovers over unless it is solid
  uint64_t ticks = 0;
  Footing footing{};
  HeldPoint goal{};
  HeldPoint interest{};
  Vec3 nudge{};             ///< m/s, at which other ghosts push it along in the next tick
  float extraDistance = 0;  ///< m added to the skirt's max distances, so that a grab can lift it
  float passingLeft = 0;    ///< s until its cloth is clear of a solid that its head has been in
  float partingLeft = 0;    ///< s, likewise, of a ghost whose head has been in its own
  // These are at the tick before, for drawing between ticks.
  Face previousFace{};
  Pose previousPose{};

  void visit(StateArchive& archive) {
    archive.options(asTable(options));
    archive.state(locomotion, eyes, groundHeight, ticks, footing, goal, interest, nudge,
                  extraDistance, passingLeft, partingLeft);
    archive.unhashed(previousFace, previousPose);
  }
};

/// The cloth's origin is kept on the ground straight below the head. Nothing but that origin knows
/// where in the world the ghost is, so it behaves the same everywhere.
class Ghost final : public ClothDriver {
 public:
  static constexpr BodyKind kKind = BodyKind::Ghost;

  /// Its own seed follows from the world's and from its `number`, so that no two have the same
  /// folds, or bob or blink together.
  Ghost(const GhostOptions& options, const GhostPlacement& placement, uint32_t worldSeed,
        uint32_t number);

  void steer(double x, double z);
  /// With no goal it stops.
  void goTo(HeldPoint goal);
  void lookAt(HeldPoint interest) { state_.interest = interest; }
  void express(CgExpression expression) { state_.eyes.express(expression); }
  void hop() { state_.locomotion.hop(); }
  /// Moves it with its cloth to a point on the ground.
  void place(Vec3d position);
  /// Turns it at once, with its cloth.
  void setYaw(float yaw);
  /// Takes effect from the next tick. The grid and the counts of passes must be as they were.
  void tune(const GhostOptions& options);

  [[nodiscard]] uint32_t number() const { return number_; }
  [[nodiscard]] ClothBody& body() { return body_; }
  [[nodiscard]] const ClothBody& body() const { return body_; }
  [[nodiscard]] const ClothSolver& solver() const { return body_.solver(); }
  [[nodiscard]] const GhostOptions& options() const { return state_.options; }
  [[nodiscard]] const Locomotion& locomotion() const { return state_.locomotion; }
  [[nodiscard]] GhostScale scale() const { return scale_; }
  /// m/s, level.
  [[nodiscard]] Vec3 velocity() const {
    return locomotion().velocity() * scale_.time + state_.nudge;
  }
  [[nodiscard]] Pose pose() const { return state_.locomotion.pose().scaledBy(scale_.length); }
  /// The pose `blend` of the way from the tick before to the last tick.
  [[nodiscard]] Pose poseAt(float blend) const {
    return interpolate(pose(), state_.previousPose, 1 - blend);
  }
  /// The face `blend` of the way from the tick before to the last tick.
  [[nodiscard]] Face face(float blend) const;

 private:
  /// The body's motion through one tick.
  struct Scratch {
    Pose from;
    Pose to;
    Pose now;  ///< at the end of the substep that is being solved
    Vec3 travel;
    Breeze breeze;
  };

  [[nodiscard]] ClothTick beginTick(const Environment& environment) override;
  void beginSubstep(Substep substep) override;
  [[nodiscard]] bool holdsCloth() const override { return true; }
  /// Keeps the cloth out of the head.
  void beforeContacts() override;
  [[nodiscard]] const Collider* solidPart() const override { return &*head_; }
  [[nodiscard]] bool isParting() const override { return state_.partingLeft > 0; }
  void reactTo(const Body& other) override;
  void endTick() override { body_.solver().shiftOrigin(scratch_.travel); }
  [[nodiscard]] GrabPatch grabPatch() const override;
  /// A ghost has one grab, which a grab of another particle replaces.
  void onGrab() override { body_.releaseAll(); }
  void visitState(StateArchive& archive) override { state_.visit(archive); }
  void onStateLoaded() override { applyMaterial(); }

  /// Two ghosts that come too close push each other apart.
  void giveWayTo(const Ghost& ghost);
  /// A pinned edge cannot give way to the head, so it ends a hop as a ceiling does.
  void stopUnderPins(const ClothSolver& cloth);
  /// How far the body goes in this tick.
  [[nodiscard]] Vec3 findTravel(const Environment& environment);
  /// Acts on what it has been told to go to and to look at, and on a grab.
  void direct();
  void updateHead();
  void updateMaxDistances();
  void applyMaterial() {
    body_.solver().setMaterial(options().material(scale_, state_.passingLeft > 0));
  }
  [[nodiscard]] ClothTick findClothTick();
  [[nodiscard]] Vec3 fromHead(Vec3d point) const {
    return toFloat(point - solver().origin()) - pose().centre;
  }
  /// s, as a ghost of scale 1 counts them.
  [[nodiscard]] double age() const { return double(state_.ticks) / kTicksPerSecond / scale_.time; }

  uint32_t number_;
  uint32_t seed_;
  GhostScale scale_;
  GhostState state_;
  ClothBody body_;
  std::vector<Vec3x4> bell_;  ///< see buildBell
  Inflation inflation_;
  Scratch scratch_{};
  std::optional<Collider> head_;  ///< as other bodies meet it in this tick
};

}  // namespace cg
