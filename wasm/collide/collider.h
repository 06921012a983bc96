// A solid that cloth meets, still or moving. Spheres, capsules and boxes are all one shape, a box
// with rounded edges, whose core may shrink to a line or a point. A plane is the other.
#pragma once

#include "math/hash.h"
#include "math/vector.h"

namespace cg {

struct Rotation {
  float x = 0, y = 0, z = 0, w = 1;  ///< a unit quaternion

  [[nodiscard]] Vec3 apply(Vec3 vector) const {
    const Vec3 axis{x, y, z};
    const Vec3 twice = cross(axis, vector) * 2.0F;
    return vector + twice * w + cross(axis, twice);
  }
};

struct ColliderShape {
  bool isPlane = false;  ///< solid below its own y = 0
  Vec3 core{};           ///< m, half the box's size before it is rounded
  float radius = 0;      ///< m, added all round the core
  Rotation rotation{};
  float friction = 0.3F;  ///< Coulomb coefficient; 0 is ice
};

class Collider {
 public:
  /// A longer move in one tick is a jump, which sweeps nothing along.
  static constexpr double kLongestSweep = 2;  // m

  Collider(const ColliderShape& shape, Vec3d position)
      : shape_(shape), home_(position), position_(position), goal_(position) {}

  /// It gets there in the course of the next tick.
  void moveTo(Vec3d goal) { goal_ = goal; }
  void endTick() { position_ = goal_; }
  void reset() { position_ = goal_ = home_; }

  [[nodiscard]] const ColliderShape& shape() const { return shape_; }
  [[nodiscard]] Vec3d goal() const { return goal_; }
  [[nodiscard]] Vec3 sweep() const {
    const Vec3d move = goal_ - position_;
    return dot(move, move) > kLongestSweep * kLongestSweep ? Vec3{} : toFloat(move);
  }

  /// Its state is how it has moved. One that never has is scenery.
  void addTo(Hash& hash) const {
    for (const Vec3d moved : {position_ - home_, goal_ - position_}) {
      if (dot(moved, moved) > 0) hash.add(moved);
    }
  }

 private:
  ColliderShape shape_;
  Vec3d home_;
  Vec3d position_;
  Vec3d goal_;
};

}  // namespace cg
