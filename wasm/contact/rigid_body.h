// A rigid body of another engine, which carries colliders and takes impulses.
//
// That engine says before each tick where the body is and how it moves. An island that may touch it
// then moves it through its own substeps, so that cloth and ropes feel its mass, and gives back the
// sum of their impulses. The two engines end the tick a little apart. The body makes that up in the
// course of the next few, so that it never jumps through what lies against it.
#pragma once

#include <cstdint>

#include "api/cloth_ghost.h"
#include "math/quat.h"
#include "math/symmetric.h"
#include "math/tick.h"
#include "math/vector.h"

namespace cg {

/// m. What moves further in one tick is teleported, and sweeps nothing along.
constexpr double kTeleportDistance = CG_TELEPORT_DISTANCE;

struct RigidPose {
  Vec3d position;
  Quat rotation;

  /// Takes a place in its own axes to the world.
  [[nodiscard]] Vec3d apply(Vec3d local) const {
    return position + toDouble(rotation.apply(toFloat(local)));
  }
};

/// See CgRigidState.
struct RigidState {
  RigidPose pose{};
  Vec3d velocity{};
  Vec3d spin{};
  Vec3d acceleration{};
  Vec3d inverseMass{};
  Symmetric inverseInertia{};
};

/// An impulse in N s, and its moment about a body's centre.
struct Impulse {
  Vec3d linear{};
  Vec3d angular{};

  void add(const Impulse& other, double scale = 1) {
    linear += other.linear * scale;
    angular += other.angular * scale;
  }
};

class RigidBody {
 public:
  RigidBody(int id, const RigidState& state) : id_(id) { setState(state, /*jumps=*/true); }

  void setState(const RigidState& state, bool jumps);

  // ---- The stages of a tick. Those between the first and the last are for a body in an island.

  void beginTick();
  /// Its island is at rest, and goes on bearing it as it did.
  void sleepTick();
  void beginSubstep(Substep substep);
  void endSubstep(Substep substep);
  void endTick();

  /// Gives it an impulse at a place in the world.
  void push(Vec3d place, Vec3d impulse);
  void push(const Impulse& impulse);
  /// Takes away its speed outwards along a unit `axis` at a place, as a solid there would.
  void stopAt(Vec3d place, Vec3d axis);

  [[nodiscard]] int id() const { return id_; }
  [[nodiscard]] bool isMovable() const { return mass_ > 0 || turns_; }
  /// Whether the island that is being solved is moving it. To any other it is immovable.
  [[nodiscard]] bool isYielding() const { return isYielding_; }
  /// Whether its own engine has it at rest.
  [[nodiscard]] bool isStill() const { return isStill_; }
  [[nodiscard]] double mass() const { return mass_; }  ///< kg; 0 if it cannot be moved along
  [[nodiscard]] const RigidState& state() const { return now_; }
  /// Of this tick, or of the last between ticks.
  [[nodiscard]] const Impulse& impulse() const { return impulse_; }
  /// See CgImpulses.
  [[nodiscard]] const Impulse& lead() const { return lead_; }

  /// Where it is at a fraction of the tick, if it keeps its present motion.
  [[nodiscard]] RigidPose poseAt(float time) const;
  [[nodiscard]] Vec3d armTo(Vec3d place) const { return place - now_.pose.position; }
  [[nodiscard]] Vec3d spin() const { return now_.spin + driftSpin_; }
  [[nodiscard]] Vec3d velocityAt(Vec3d place) const {
    return now_.velocity + drift_ + cross(spin(), armTo(place));
  }

  /// The velocity and the spin that an impulse would add.
  [[nodiscard]] Impulse responseTo(const Impulse& impulse) const;
  /// 1/kg, for a push at a place along a unit `direction`.
  [[nodiscard]] double inverseMassAt(Vec3d place, Vec3d direction) const;
  /// No less than that, in any direction.
  [[nodiscard]] double maxInverseMassAt(Vec3d place) const;

  // Scratch, for those who share it out.
  int ties = 0;        ///< how many pins pull on it in this tick
  int firstBody = -1;  ///< the index of a body in its island, if it has one

 private:
  int id_;
  RigidState now_;     ///< at `time_`
  RigidPose given_{};  ///< by its own engine
  Vec3d drift_;        ///< m/s that take it towards there in this tick, on top of its velocity
  Vec3d driftSpin_;
  double mass_ = 0;
  float time_ = 0;  ///< a fraction of the tick
  bool turns_ = false;
  bool isStill_ = false;
  bool isYielding_ = false;
  Impulse impulse_;
  Impulse lastImpulse_;
  Impulse lead_;
};

}  // namespace cg
