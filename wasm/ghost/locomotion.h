// The body under the cloth: it travels, turns, leans and squashes. It moves once per tick and knows
// nothing of the cloth, so its path is the same at every resolution. Its metres and seconds are
// those of a ghost of scale 1.
#pragma once

#include "ghost/hop.h"
#include "ghost/options.h"
#include "ghost/pose.h"
#include "math/spring.h"

namespace cg {

class Locomotion {
 public:
  /// The first heading is half way between +z and +x, where an isometric camera stands.
  static constexpr float kFirstYaw = kPi / 4;

  explicit Locomotion(const GhostOptions& options, GhostScale scale = {}, float yaw = kFirstYaw)
      : step_(kTickSeconds / scale.time),
        heading_(yaw),
        yaw_(yaw),
        hover_{.value = options.hoverHeight()} {}

  /// Takes a direction in world axes, whose length is capped at 1. It ends a flight.
  void steer(double x, double z);
  /// Steers for one tick so as to stop at a point that is `offset` from the body.
  void steerTo(Vec3 offset, const GhostOptions& options);
  /// Has it keep its height in the air, until it is steered.
  void takeFlight() { isFlying_ = 1; }
  /// Steers a flight for one tick, so as to stop with the head at a `point` from the origin. The
  /// origin can sink by `clearance` metres, and after that the head comes down alone.
  void flyTo(Vec3 point, float clearance, const GhostOptions& options);
  /// Heads for a point that is `offset` from the head, if it is more than `reach` radians to the
  /// side. Steering comes first.
  void turnTowards(Vec3 offset, float reach);
  /// Turns it at once, with its speed and its lean. Returns that turn.
  Affine<float> setYaw(float yaw);
  void hop() { hop_.request(); }
  /// `seconds` is the ghost's age, which times the bob.
  void tick(const GhostOptions& options, double seconds);
  /// Takes away a `fraction` of the speed into a wall, whose level `normal` points at the body.
  void stopAgainst(Vec3 normal, float fraction = 1);
  void stopRising();
  void raiseGround(float metres) { hop_.raiseGround(metres); }
  /// Carries the head so many metres lower than it hovers.
  void setStoop(float metres) { stoop_ = metres; }

  /// The head is straight above the origin, which is on the ground.
  [[nodiscard]] Pose pose() const;
  [[nodiscard]] Vec3 velocity() const { return velocity_.value; }  ///< m/s, level
  /// m/s, with the climb of a flight.
  [[nodiscard]] Vec3 flightVelocity() const { return velocity() + Vec3{0, climb_.value, 0}; }
  [[nodiscard]] bool isFlying() const { return isFlying_ != 0; }
  [[nodiscard]] float stoop() const { return stoop_; }
  [[nodiscard]] float yawRate() const { return yawRate_; }  ///< rad/s
  /// The angle from where the body points to where it is heading.
  [[nodiscard]] float turnLeft() const { return wrapAngle(heading_ - yaw_); }
  [[nodiscard]] float step() const { return step_; }
  [[nodiscard]] const Hop& hopState() const { return hop_; }

 private:
  /// The steering, of any length, that stops the body at an `offset` from where it is.
  [[nodiscard]] Vec3 approach(Vec3 offset, const GhostOptions& options) const;
  void turn(const GhostOptions& options);
  void lean(const GhostOptions& options, double seconds);
  void squash(const GhostOptions& options);

  float step_;  ///< s in a tick
  Vec3 steering_;
  Spring<Vec3> velocity_;
  int32_t isFlying_ = 0;
  float climbSteering_ = 0;
  Spring<float> climb_;  ///< m/s
  float descent_ = 0;    ///< m that a flight wants the head under its hovering height
  float stoop_ = 0;      ///< m
  float heading_;
  float yaw_;
  float yawRate_ = 0;
  Spring<Vec3> lean_;
  Spring<float> stretch_;  ///< the head's height over its height at rest, less 1
  Spring<float> hover_;    ///< m; it glides to a newly tuned height
  Hop hop_;
};

}  // namespace cg
