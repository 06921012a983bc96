// A solid that bodies meet. The floor is one too. They move only those that are on a rigid body.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "api/cloth_ghost.h"
#include "contact/rigid_body.h"
#include "contact/touches.h"
#include "geometry/aabb.h"
#include "geometry/shape.h"
#include "math/quat.h"
#include "math/scalar.h"
#include "math/vector.h"

namespace cg {

/// Coulomb's coefficient against the floor, for a body that has none of its own.
constexpr float kFloorFriction = 0.5F;

struct ColliderDesc {
  Shape shape{};
  Vec3d position{};
  Quat rotation{};
  float friction = 0.3F;         ///< Coulomb's coefficient; 0 is ice
  uint32_t layers = 1;           ///< a bit for each layer that it is in
  float maxSpeedChange = 1e15F;  ///< m/s in a substep, beyond which it lets go of any cloth
};

/// How a solid is scaled along its own axes, as a tick starts and as it ends.
struct Stretch {
  Vec3 from{1, 1, 1};
  Vec3 to{1, 1, 1};
};

/// Where a collider is, and where it will be when the next tick ends.
struct ColliderState {
  Vec3d position;
  Vec3d goal;
  Quat rotation;
  Quat goalRotation;
  bool teleporting = false;
  RigidPose earlier;  ///< at the start of the last tick, for drawing
  float scale = 1;    ///< its size over the size that it was made with
};

class Collider {
 public:
  /// A mesh comes with its triangles. On a `rigid` body, which must outlive it, its place is given
  /// in that body's axes.
  Collider(int id, const ColliderDesc& desc, std::unique_ptr<const TriangleMesh> mesh = nullptr,
           RigidBody* rigid = nullptr)
      : id_(id), desc_(desc), mesh_(std::move(mesh)), rigid_(rigid) {
    desc_.shape.mesh = mesh_.get();
    unscaled_ = desc_.shape;
    reset();
  }

  static Collider floorAt(double height) {
    return {CG_FLOOR, {{ShapeKind::Plane}, {0, height, 0}, {}, kFloorFriction, UINT32_MAX}};
  }

  /// A ball that is part of a body, through one tick. It has no id, and is reported as that body.
  static Collider partOfBody(ColliderDesc desc, RigidPose from, RigidPose to, Stretch stretch,
                             bool isInSolids, Touches& owner);

  void moveTo(Vec3d goal) { moveTo(goal, endRotation()); }
  void moveTo(Vec3d goal, Quat rotation);
  /// Makes the next tick's move a jump, however short.
  void teleport();
  /// Has it be so many times the size that it was made with, at once. A mesh keeps its size.
  void setScale(float scale);
  /// Takes this tick's path from its rigid body.
  void followRigidBody();
  /// Says where it is drawn, until the next tick.
  void show(const RigidPose& pose) { shown_ = pose; }
  void endTick();
  void reset();
  [[nodiscard]] ColliderState state() const { return state_; }
  void setState(const ColliderState& state);

  [[nodiscard]] int id() const { return id_; }
  [[nodiscard]] bool isFloor() const { return id_ == CG_FLOOR; }
  [[nodiscard]] bool isPartOfBody() const { return id_ == kPartOfBody; }
  [[nodiscard]] RigidBody* rigidBody() const { return rigid_; }
  /// That body, if a push would move it in this substep.
  [[nodiscard]] RigidBody* yieldingBody() const {
    return rigid_ != nullptr && rigid_->isYielding() ? rigid_ : nullptr;
  }
  /// Records that a point of a body presses on it.
  void noteTouch(Touches& touches, int point) const;
  /// Whether it is a part of a body that is passing through solids. It then passes through whatever
  /// lies against them too, or it would push that in.
  [[nodiscard]] bool isInSolids() const { return isInSolids_; }
  /// Coulomb's coefficient against a body that has its `own`.
  [[nodiscard]] float frictionWith(float own) const {
    return isFloor() ? own : isPartOfBody() ? sqrt(own * desc_.friction) : desc_.friction;
  }
  [[nodiscard]] const ColliderDesc& desc() const { return desc_; }
  [[nodiscard]] const Shape& shape() const { return desc_.shape; }
  /// Holds all of it, all through the tick. A plane's hold everything.
  [[nodiscard]] const Aabb& bounds() const { return motion_.bounds; }
  /// Whether the tick takes it anywhere, by a sweep, a turn or a jump.
  [[nodiscard]] bool moves() const { return motion_.moves; }

  /// Its centre at the tick's end, relative to `origin`. For a plane this is its point nearest to
  /// `origin`, which a float holds well however far off the plane's own centre is.
  [[nodiscard]] Vec3d goalRelativeTo(Vec3d origin) const {
    const Vec3d offset = state_.goal - origin;
    if (!shape().isPlane()) return offset;
    const Vec3d normal = toDouble(endRotation().apply({0, 1, 0}));
    return normal * dot(offset, normal);
  }

  /// How far it moves in the course of the tick. A jump takes no time, and so counts as nothing.
  [[nodiscard]] Vec3 sweep() const { return motion_.sweep; }
  [[nodiscard]] Quat startRotation() const { return motion_.startRotation; }
  [[nodiscard]] Quat endRotation() const { return state_.goalRotation; }
  /// `time` is a fraction of the tick, as below.
  [[nodiscard]] Quat rotationAt(float time) const;
  [[nodiscard]] bool turns() const { return motion_.turns; }
  /// Takes its own axes to the world's, relative to `origin`.
  [[nodiscard]] Affine<float> poseAt(float time, Vec3d origin) const;
  /// For one that is on a rigid body.
  [[nodiscard]] RigidPose rigidPoseAt(float time) const;
  /// Whether its path may change within a tick, by a push on its rigid body.
  [[nodiscard]] bool isMovable() const {
    return rigid_ != nullptr && rigid_->isMovable() && !shape().isPlane();
  }
  /// About how far any part of a bounded shape moves in the tick, in metres, at most.
  [[nodiscard]] float maxTravel() const { return isMovable() ? rigidTravel() : motion_.maxTravel; }

  /// Where it was, `blend` of the way through the last tick.
  [[nodiscard]] RigidPose pastPose(float blend) const {
    return {mix(state_.position, state_.earlier.position, double(1 - blend)),
            nlerp(state_.earlier.rotation, state_.rotation, blend)};
  }
  [[nodiscard]] bool isShown() const { return shown_.has_value(); }
  [[nodiscard]] RigidPose shownPose() const {
    return shown_.value_or(RigidPose{state_.position, state_.rotation});
  }

 private:
  static constexpr int kPartOfBody = 0;

  /// What follows from the state. Every substep of every body that is near asks for it.
  struct Motion {
    Aabb bounds;
    Vec3 sweep;
    Quat startRotation;
    float maxTravel = 0;
    bool jumps = false;
    bool turns = false;
    bool moves = false;
  };

  void updateMotion();
  [[nodiscard]] float rigidTravel() const;
  [[nodiscard]] Aabb boundsAt(Vec3d position, Quat rotation) const;

  int id_;
  ColliderDesc desc_;
  Shape unscaled_;
  std::unique_ptr<const TriangleMesh> mesh_;
  RigidBody* rigid_;
  Touches* owner_ = nullptr;  ///< of the body that it is part of
  ColliderState state_;
  Stretch stretch_;
  bool isInSolids_ = false;
  Motion motion_;
  bool isSettled_ = false;  ///< it stood still in the last tick too
  std::optional<RigidPose> shown_;
};

}  // namespace cg
