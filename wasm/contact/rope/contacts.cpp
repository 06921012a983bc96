#include "contact/rope/contacts.h"

#include <algorithm>
#include <utility>

#include "geometry/approach.h"
#include "geometry/shape_query.h"
#include "math/scalar.h"
#include "math/tick.h"

namespace cg {
namespace {

constexpr double kDragAllowance = 0.3;  // m that tension might add to a point's move in a tick
/// A segment may dip into a round solid by this fraction of its radius, and needs no contact for
/// that.
constexpr float kMaxSegmentDip = 0.2F;
/// A plane that is further off than this many spacings is of no use to a segment.
constexpr double kSegmentReach = 0.25;
/// A contact lets go beside a segment that is this many times as long as it should be.
constexpr double kMaxStretch = 1.25;
/// An overlap closes by this fraction in a tick, and no faster than this in m/s. All at once, it
/// would throw the two apart.
constexpr double kRecovery = 0.5;
constexpr double kMaxRecoverySpeed = 2;

/// A rope meets the nearest colliders: this many, and one more for each of its points.
constexpr size_t kMaxNearby = 257;

}  // namespace

[[gnu::cold]] RopeContacts::RopeContacts(RopeState& state, Touches& touches)
    : state_(state), touches_(touches), contacts_(2 * pointCount() - 1), frictions_(pointCount()) {
  nearby_.reserve(kMaxNearby + pointCount());
  touches.points.resize(pointCount());
}

double RopeContacts::maxDiameter() const {
  return std::ranges::max_element(state_.settings, {}, &PointSettings::diameter)->diameter;
}

double RopeContacts::margin() const { return maxDiameter() + kDragAllowance; }

void RopeContacts::beginTick(const ColliderSet& colliders) {
  nearby_.clear();
  maxDiameter_ = maxDiameter();
  spacing_ = state_.longestRestLength();
  for (const Collider* collider : colliders) add(*collider);
}

RopeContacts::Nearby RopeContacts::describe(const Collider& collider) const {
  const Vec3d sweep = toDouble(collider.sweep());
  const bool isPlane = collider.shape().isPlane();
  const Vec3d origin = isPlane ? state_.position[0] : Vec3d{};
  const Vec3 turn = isPlane || !collider.turns()
                        ? Vec3{}
                        : turnFrom(collider.startRotation(), collider.endRotation());
  Nearby nearby{&collider,
                collider.shape(),
                {origin + collider.goalRelativeTo(origin) - sweep, collider.endRotation()},
                sweep * double(kTicksPerSecond),
                toDouble(turn) * double(kTicksPerSecond),
                collider.frictionWith(kFloorFriction)};
  if (collider.isPartOfBody()) {
    const Affine<float> pose = collider.poseAt(1, {});
    nearby.shape.radius *= std::max(length(pose.x), length(pose.y));
  }
  return nearby;
}

void RopeContacts::add(const Collider& collider) {
  Nearby nearby = describe(collider);
  const Shape& shape = nearby.shape;
  const Vec3d normal = toDouble(nearby.pose.rotation.apply({0, 1, 0}));
  const double radius = shape.boundingRadius() + 2 * spacing_;  // takes in both ends of a segment
  for (int point = 0; point < pointCount(); ++point) {
    const Vec3d offset = state_.position[point] - nearby.pose.position;
    const double gap = shape.isPlane() ? dot(offset, normal) : length(offset) - radius;
    const double closing = length(state_.velocity[point] - nearby.velocity) * kTickSeconds;
    if (gap > closing + maxDiameter_ + kDragAllowance) continue;
    if (nearby.lastPoint < 0) nearby.firstPoint = point;
    nearby.lastPoint = point;
    nearby.gap = std::min(nearby.gap, gap);
  }
  if (nearby.lastPoint < 0) return;
  if (shape.isPlane()) nearby.gap = -Aabb::kFar;
  if (nearby_.size() < kMaxNearby + pointCount()) {
    nearby_.push_back(nearby);
    return;
  }
  Nearby& furthest = *std::ranges::max_element(nearby_, {}, &Nearby::gap);
  if (nearby.gap < furthest.gap) furthest = nearby;
}

void RopeContacts::findContacts(std::span<ChainPoint> points, Substep substep, WorkAccount& work) {
  seconds_ = 1.0 / kTicksPerSecond / substep.count;
  for (ChainPoint& point : points) point.contact.normal = point.segmentContact.normal = {};
  if (nearby_.empty()) return;
  std::ranges::fill(contacts_, Contact{});
  for (int index = 0; index < int(nearby_.size()); ++index) {
    Nearby& solid = nearby_[index];
    const Collider& collider = *solid.collider;
    if (collider.isMovable()) {
      solid.pose = collider.rigidPoseAt(substep.start());
      solid.velocity = collider.rigidBody()->velocityAt(solid.pose.position);
      solid.spin = collider.rigidBody()->spin();
    } else {
      if (substep.index > 0) solid.pose.position += solid.velocity * seconds_;
      if (!solid.shape.isPlane()) solid.pose.rotation = collider.rotationAt(substep.start());
    }
    solid.contactCount = 0;
    if (work.isSpent() && !solid.shape.isPlane()) continue;
    const int tests = findPointContacts(index, points);
    work.count(int64_t{kNarrowTest} * (tests + findSegmentContacts(index, points)));
  }
  for (const auto& [nearby, gap, rise] : contacts_) {
    if (nearby >= 0 && gap < spacing_ / 10) ++nearby_[nearby].contactCount;
  }
  for (size_t slot = 0; slot < contacts_.size(); ++slot) {
    if (contacts_[slot].nearby < 0) continue;
    // A body's mass is shared among the points that touch it, or each would stop the whole of it.
    const Nearby& nearby = nearby_[contacts_[slot].nearby];
    const ContactSlot place(points, slot);
    ContactPlane& plane = place.plane();
    const RigidBody* rigid = nearby.collider->yieldingBody();
    plane.friction = nearby.friction;
    plane.inverseMass =
        rigid == nullptr
            ? 0
            : rigid->inverseMassAt(mix(place.first.free, place.second.free, place.along),
                                   plane.normal) *
                  std::max(1, nearby.contactCount);
  }
  for (size_t index = 0; index < points.size(); ++index) applyFriction(points, index);
}

std::pair<Vec3, Vec3> RopeContacts::localPath(const Nearby& solid, int index,
                                              const ChainPoint& point) const {
  const Quat inverse = solid.pose.rotation.inverse();
  const Vec3d start = state_.position[index];
  return {inverse.apply(toFloat(start - solid.pose.position)),
          inverse.apply(toFloat(point.free - start - solid.velocityAt(start) * seconds_))};
}

int RopeContacts::findPointContacts(int nearby, std::span<ChainPoint> points) {
  const Nearby& solid = nearby_[nearby];
  const Shape& shape = solid.shape;
  const auto& [position, rotation] = solid.pose;
  const int last = solid.lastPoint;
  int tests = 0;
  for (int index = solid.firstPoint; shape.mesh != nullptr && index <= last; ++index) {
    const auto [start, move] = localPath(solid, index, points[index]);
    const float reach = float(maxDiameter_ / 2 + kSegmentReach * spacing_) + length(move);
    const SurfacePoint first = shape.mesh->nearest(start, tests);
    for (const auto [normal, distance] :
         {first, shape.mesh->secondNearest(start, first, reach, tests)}) {
      if (distance < reach + spacing_)
        offer(nearby, index, 0, rotation.apply(normal), distance, points);
    }
  }
  const Affine<Float4> axes = splat(rotation.axes());
  for (int first = solid.firstPoint; shape.mesh == nullptr && first <= last;
       first += kLanes, ++tests) {
    Vec3x4 offsets;
    for (int lane = 0; lane < kLanes; ++lane) {
      setLane(offsets, lane, toFloat(state_.position[std::min(first + lane, last)] - position));
    }
    const auto [normal, distance] = nearestOn(shape, axes.rotateBack(offsets));
    const Vec3x4 normals = axes.rotate(normal);
    for (int lane = 0; lane < kLanes && first + lane <= last; ++lane) {
      offer(nearby, first + lane, 0, getLane(normals, lane), distance[lane], points);
    }
  }
  return tests;
}

int RopeContacts::findSegmentContacts(int nearby, std::span<ChainPoint> points) {
  constexpr int kMaxTests = 32;  // for each four segments
  constexpr float kAtEnd = 0.999F;
  const Nearby& solid = nearby_[nearby];
  const Shape& shape = solid.shape;
  const Chord chord{float(spacing_) / 2, kMaxSegmentDip * float(maxDiameter_) / 2};
  if (shape.isPlane() || chord.radius * chord.radius < 2 * shape.minRadius() * chord.maxDip)
    return 0;
  const float reach = shape.maxRadius() + float(maxDiameter_ / 2 + kSegmentReach * spacing_);
  int total = 0;
  for (int first = solid.firstPoint; first < solid.lastPoint; first += kLanes) {
    Packet packet;
    Box box;
    for (int lane = 0; lane < kLanes; ++lane) {
      for (int corner = 0; corner < 3; ++corner) {
        const int index = std::min(first + lane, solid.lastPoint - 1) + std::min(corner, 1);
        const auto [start, move] = localPath(solid, index, points[index]);
        setLane(packet.start[corner], lane, start);
        setLane(packet.move[corner], lane, move);
        box.include(toPoint(start));
        box.include(toPoint(start + move));
      }
    }
    int tests = 0;
    shape.forEachFeature(kSegment, box.expanded(reach), chord, [&](const Feature& feature) {
      if (tests == kMaxTests) return;
      ++tests;
      const Packet bare{{splat(feature.from), splat(feature.to), splat(feature.to)}, {}};
      const auto [weights, along, normals, before, after] =
          findApproach(kSegment, packet, bare, splat(2 * reach));
      const Float4 atStart = after - dot(normals, blend(packet.move, weights));
      const Float4 distance = atStart - shape.radiusAt(blend(bare.start, along).y);
      const Mask4 isNear = (min(before, after) < reach) & (max(weights.x, weights.y) < kAtEnd) &
                           (dot(normals, splat(feature.outward)) >= 0);
      for (int lane = 0; lane < kLanes && first + lane < solid.lastPoint; ++lane) {
        if (isNear[lane] == 0 || !state_.isWhole(first + lane)) continue;
        offer(nearby, first + lane, weights.y[lane],
              solid.pose.rotation.apply(getLane(normals, lane)), distance[lane], points);
      }
    });
    total += tests + 1;
  }
  return total;
}

/// A segment only grows longer than its tension allows when the solve has no answer: when a solid
/// holds the rope further from its pins than it can reach.
bool RopeContacts::isOverloaded(int index) const {
  if (index < 0 || index + 1 >= pointCount() || !state_.isWhole(index)) return false;
  const ChainSegment& segment = state_.segments[index];
  const Vec3d span = state_.position[index + 1] - state_.position[index];
  const double limit = kMaxStretch * segment.maxLength;
  return dot(span, span) > limit * limit &&
         length(span) > limit + segment.compliance * length(segment.pull);
}

bool RopeContacts::isBySolid(int point) const {
  const int end = std::min(2 * point + 2, int(contacts_.size()));
  for (int slot = std::max(2 * point - 1, 0); slot < end; ++slot) {
    const auto [nearby, gap, rise] = contacts_[slot];
    if (nearby < 0 || gap > kSegmentReach * spacing_) continue;
    if (!nearby_[nearby].collider->isFloor() && !nearby_[nearby].collider->isPartOfBody())
      return true;
  }
  return false;
}

void RopeContacts::offer(int nearby, int point, double along, Vec3 normal, float distance,
                         std::span<ChainPoint> points) {
  const int next = along > 0 ? point + 1 : point;
  const PointSettings& first = state_.settings[point];
  const PointSettings& second = state_.settings[next];
  if (first.collides == 0 || second.collides == 0) return;
  const bool isFloor = nearby_[nearby].collider->isFloor();
  if (!isFloor && (isOverloaded(point - 1) || isOverloaded(point))) return;
  if (nearby_[nearby].collider->isInSolids() && isBySolid(point)) return;
  double gap = distance - mix(first.diameter, second.diameter, along) / 2;
  if (gap < 0) gap = seconds_ * std::max(gap * kRecovery * kTicksPerSecond, -kMaxRecoverySpeed);
  const Vec3d start = mix(state_.position[point], state_.position[next], along);
  const Vec3d carried = start + nearby_[nearby].velocityAt(start) * seconds_;
  ContactPlane plane{normalize(toDouble(normal))};
  plane.height = dot(plane.normal, carried) - gap;
  Contact contact{
      nearby, dot(plane.normal, mix(points[point].free, points[next].free, along)) - plane.height,
      -gap};
  if (along > 0) return offerToSegment(contact, plane, point, along, points);

  Contact& own = contacts_[2 * point];
  ContactPlane& ownPlane = points[point].contact;
  if (own.nearby < 0 || contact.gap < own.gap) {
    std::swap(own, contact);
    std::swap(ownPlane.normal, plane.normal);
    std::swap(ownPlane.height, plane.height);
  }
  // A second plane adds nothing if it faces the same way, and has no answer if it faces the first.
  constexpr double kParallel = 0.98;
  if (contact.nearby < 0 || std::abs(dot(plane.normal, ownPlane.normal)) > kParallel) return;
  const bool isLast = point + 1 == pointCount();
  offerToSegment(contact, plane, isLast ? point - 1 : point, isLast ? 1 : 0, points);
}

void RopeContacts::offerToSegment(Contact contact, const ContactPlane& plane, int segment,
                                  double along, std::span<ChainPoint> points) {
  Contact& own = contacts_[2 * segment + 1];
  ChainPoint& point = points[segment];
  const bool canMove =
      point.inverseMass * (1 - along) + points[segment + 1].inverseMass * along > 0;
  if (!canMove || contact.gap > (own.nearby < 0 ? kSegmentReach * spacing_ : own.gap)) return;
  own = contact;
  point.segmentContact.normal = plane.normal;
  point.segmentContact.height = plane.height;
  point.along = along;
}

}  // namespace cg
