// What every ghost is, whatever it wears: locomotion, a solid head, eyes, and air to move in.
// PolarGhost makes a skirt of its own, and WornGhost takes any cloth.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "cloth/cloth_body.h"
#include "ghost/breeze.h"
#include "ghost/eyes.h"
#include "ghost/footing.h"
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
  Vec3 nudge{};           ///< m/s, at which other ghosts push it along in the next tick
  float passingLeft = 0;  ///< s until its cloth is clear of a solid that its head has been in
  float partingLeft = 0;  ///< s, likewise, of a ghost whose head has been in its own
  // These are at the tick before, for drawing between ticks.
  Face previousFace{};
  Pose previousPose{};

  void visit(StateArchive& archive) {
    archive.options(asTable(options));
    archive.state(locomotion, eyes, groundHeight, ticks, footing, goal, interest, nudge,
                  passingLeft, partingLeft);
    archive.unhashed(previousFace, previousPose);
  }
};

/// The cloth's origin is kept on the ground straight below the head. Nothing but that origin knows
/// where in the world the ghost is, so it behaves the same everywhere.
class Ghost : public ClothWearer {
 public:
  /// The ghost that wears a body, or null.
  static Ghost* in(const Body& body);

  void steer(double x, double z);
  /// With no goal it stops.
  void goTo(HeldPoint goal);
  /// The same for its head's centre, in three dimensions. With no goal it floats down.
  void flyTo(HeldPoint goal);
  void lookAt(HeldPoint interest) { state_.interest = interest; }
  void express(CgExpression expression) { state_.eyes.express(expression); }
  void hop() { state_.locomotion.hop(); }
  /// Moves it with its cloth to a point on the ground.
  void place(Vec3d position);
  /// Turns it at once, with its cloth.
  void setYaw(float yaw);
  /// Takes effect from the next tick. The grid and the counts of passes must be as they were.
  virtual void tune(const GhostOptions& options) { state_.options = options; }

  [[nodiscard]] uint32_t number() const { return number_; }
  [[nodiscard]] ClothBody& body() const { return *body_; }
  [[nodiscard]] const ClothSolver& solver() const { return body_->solver(); }
  [[nodiscard]] const GhostOptions& options() const { return state_.options; }
  [[nodiscard]] const Locomotion& locomotion() const { return state_.locomotion; }
  [[nodiscard]] GhostScale scale() const { return scale_; }
  /// m/s, level.
  [[nodiscard]] Vec3 velocity() const {
    return locomotion().velocity() * scale_.time + state_.nudge;
  }
  [[nodiscard]] bool isGrounded() const {
    return !locomotion().isFlying() && locomotion().hopState().phase() == Hop::Phase::Hovering;
  }
  [[nodiscard]] virtual Pose pose() const {
    return state_.locomotion.pose().scaledBy(scale_.length);
  }
  /// The pose `blend` of the way from the tick before to the last tick.
  [[nodiscard]] Pose poseAt(float blend) const {
    return interpolate(pose(), state_.previousPose, 1 - blend);
  }
  /// The face `blend` of the way from the tick before to the last tick.
  [[nodiscard]] Face faceAt(float blend) const {
    return interpolate(face(), state_.previousFace, 1 - blend);
  }
  /// The particles round its cloth's edge.
  [[nodiscard]] virtual std::span<const int> hem() const = 0;

 protected:
  /// The body's motion through one tick, from where the origin is as that begins.
  struct Stride {
    Pose from;
    Pose to;
    Vec3 travel;
  };

  /// Its own seed follows from the world's and from its `number`, so that no two have the same
  /// folds, or bob or blink together.
  Ghost(const GhostOptions& options, const GhostPlacement& placement, uint32_t worldSeed,
        uint32_t number);

  /// Call it first, with the body that it wears.
  void wear(ClothBody& body);
  /// Has it be as it was made, at this placement, and leaves its cloth alone.
  void restart(const GhostOptions& options, const GhostPlacement& placement);
  /// Has it drawn as it is now at every moment of the last tick.
  void forgetLastTick();

  void move(const Environment& environment) override;
  void visitState(StateArchive& archive) override { state_.visit(archive); }

  [[nodiscard]] virtual Face face() const { return state_.eyes.face(options(), pose()); }
  /// From 0 while its cloth lies where it was, to 1 once all of that hangs from the head.
  [[nodiscard]] virtual float risen() const { return 1; }

  [[nodiscard]] const Stride& stride() const { return stride_; }
  /// The pose as a substep of this tick ends.
  [[nodiscard]] Pose poseAfter(Substep substep) const {
    return interpolate(stride_.from, stride_.to, substep.end());
  }
  /// m/s at scale 1, with its rise and fall.
  [[nodiscard]] Vec3 airspeed() const {
    const float rise = stride_.to.centre.y - stride_.from.centre.y;
    return locomotion().velocity() + Vec3{0, rise * kTicksPerSecond / scale_.time, 0};
  }
  /// Whether its head is in a solid, or lately was.
  [[nodiscard]] bool isPassingThrough() const { return state_.passingLeft > 0; }
  [[nodiscard]] const Eyes& eyes() const { return state_.eyes; }
  [[nodiscard]] uint32_t seed() const { return seed_; }
  [[nodiscard]] uint64_t ticks() const { return state_.ticks; }
  /// s, as a ghost of scale 1 counts them.
  [[nodiscard]] double age() const { return double(state_.ticks) / kTicksPerSecond / scale_.time; }

 private:
  void carry(ClothTick& tick) override;
  void arrive() override { body_->solver().shiftOrigin(stride_.travel); }
  [[nodiscard]] const Collider* solidPart() const override { return &*head_; }
  [[nodiscard]] bool isParting() const override { return state_.partingLeft > 0; }
  void reactTo(const Body& other) override;

  /// Two ghosts that come too close push each other apart.
  void giveWayTo(const Ghost& ghost);
  /// A pinned edge cannot give way to the head, so it ends a hop as a ceiling does.
  void stopUnderPins(const ClothSolver& cloth);
  /// How far the body goes in this tick.
  [[nodiscard]] Vec3 findTravel(const Environment& environment);
  /// Acts on what it has been told to go to and to look at, and on a grab.
  void direct();
  void updateHead();
  [[nodiscard]] Vec3 fromHead(Vec3d point) const {
    return toFloat(point - solver().origin()) - pose().centre;
  }

  uint32_t number_;
  uint32_t seed_;
  GhostScale scale_;
  GhostState state_;
  ClothBody* body_ = nullptr;

  // Scratch.
  Stride stride_{};
  Breeze breeze_{};
  std::optional<Collider> head_;  ///< as other bodies meet it in this tick
};

}  // namespace cg
