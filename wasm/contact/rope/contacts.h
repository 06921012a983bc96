// A rope's contacts with colliders, and its pushes on their rigid bodies. In each substep, each
// point takes the tangent plane of the nearest one, and each segment that of the nearest corner or
// edge. The direct solve keeps them in front of those planes. A point that touches two things
// borrows a segment's plane for the second.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "contact/broad_phase.h"
#include "contact/work.h"
#include "math/tick.h"
#include "rope/chain.h"
#include "rope/state.h"

namespace cg {

/// One of a point's two contacts: its own, or else its segment's.
template <class Point>
struct ContactSlot {
  Point& first;
  Point& second;  ///< the same point again, for its own contact
  double along;

  ContactSlot(std::span<Point> points, size_t slot)
      : first(points[slot / 2]),
        second(points[(slot + 1) / 2]),
        along(slot % 2 == 0 ? 0 : first.along) {}
  [[nodiscard]] auto& plane() const {
    return &first == &second ? first.contact : first.segmentContact;
  }
};

/// All of it is scratch. It allocates only when it is made.
class RopeContacts {
 public:
  RopeContacts(RopeState& state, Touches& touches);

  /// Finds, for each collider, the run of points that could reach it in this tick.
  void beginTick(const ColliderSet& colliders);
  /// The same for one more collider.
  void add(const Collider& collider);
  /// Sets the contact planes, and takes friction off the `free` positions.
  void findContacts(std::span<ChainPoint> points, Substep substep, WorkAccount& work);
  /// Pushes back on what was touched, and notes it.
  void applyReactions(std::span<const ChainPoint> points);

  /// m that a point may come from a collider's surface and still touch it in this tick, at most.
  [[nodiscard]] double margin() const;

 private:
  struct Contact {
    int nearby = -1;  ///< an index into `nearby_`
    double gap = 0;   ///< m at the substep's end, were the point to move freely
    double rise = 0;  ///< m that the plane lies out from where the place would be carried to
  };

  struct Friction {
    int nearby = -1;
    Vec3d push{};          ///< kg m, on the point
    double stiffness = 0;  ///< kg: that of a spring to `anchor`, times the step squared
    Vec3d anchor{};
  };

  /// A collider, as the substep starts.
  struct Nearby {
    const Collider* collider;
    Shape shape;
    RigidPose pose;
    Vec3d velocity;
    Vec3d spin;
    float friction;
    int firstPoint = 0;  ///< only the points from this to `lastPoint` can reach it
    int lastPoint = -1;
    int contactCount = 0;
    double gap = Aabb::kFar;  ///< m from the nearest point, roughly

    [[nodiscard]] Vec3d velocityAt(Vec3d place) const {
      return velocity + cross(spin, place - pose.position);
    }
  };

  [[nodiscard]] Nearby describe(const Collider& collider) const;
  [[nodiscard]] int pointCount() const { return int(state_.position.size()); }
  /// Both return how many narrow tests they took.
  int findPointContacts(int nearby, std::span<ChainPoint> points);
  int findSegmentContacts(int nearby, std::span<ChainPoint> points);
  /// A point's path in this substep, in a solid's own axes.
  [[nodiscard]] std::pair<Vec3, Vec3> localPath(const Nearby& solid, int index,
                                                const ChainPoint& point) const;
  /// Offers the tangent plane of a solid that is `distance` metres from the rope's middle, at the
  /// fraction `along` of the way from a point to the next.
  void offer(int nearby, int point, double along, Vec3 normal, float distance,
             std::span<ChainPoint> points);
  void offerToSegment(Contact contact, const ContactPlane& plane, int segment, double along,
                      std::span<ChainPoint> points);
  [[nodiscard]] bool isOverloaded(int segment) const;
  /// Whether it or a segment beside it has met one that is neither the floor nor part of a body.
  [[nodiscard]] bool isBySolid(int point) const;
  void applyFriction(std::span<ChainPoint> points, size_t index);
  /// Gives a collider the opposite of a `push` on the rope, in kg m.
  void pushBack(int nearby, Vec3d position, Vec3d push);
  [[nodiscard]] double maxDiameter() const;

  RopeState& state_;
  Touches& touches_;
  std::vector<Nearby> nearby_;
  std::vector<Contact> contacts_;    ///< for each point, and then for the segment after it
  std::vector<Friction> frictions_;  ///< for each point
  double seconds_ = 0;               ///< of a substep
  double maxDiameter_ = 0;           ///< m
  double spacing_ = 0;               ///< m, of the longest segment at rest
};

}  // namespace cg
