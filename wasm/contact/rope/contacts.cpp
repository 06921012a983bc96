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

/// A rope meets the nearest colliders: this many, and one more for each of its points and proxies.
constexpr size_t kMaxNearby = 257;

RigidProxy proxyFor(const Collider& collider, Vec3d near, int points) {
  const Vec3d sweep = toDouble(collider.sweep());
  const Vec3d origin = collider.shape().isPlane() ? near : Vec3d{};
  ColliderDesc now = collider.desc();
  now.position = origin + collider.goalRelativeTo(origin) - sweep;
  now.rotation = collider.endRotation();
  if (collider.isPartOfBody()) {
    const Affine<float> pose = collider.poseAt(1, {});
    now.shape.radius *= std::max(length(pose.x), length(pose.y));
    now.friction = collider.frictionWith(kFloorFriction);
  }
  Quat turn = collider.endRotation() * collider.startRotation().inverse();
  if (collider.shape().isPlane() || !collider.turns()) turn = {};
  return {
      .id = collider.id(),
      .collider = now,
      .velocity = sweep * double(kTicksPerSecond),
      .spin = Vec3d{turn.x, turn.y, turn.z} * (turn.w < 0 ? -2.0 : 2.0) * double(kTicksPerSecond),
      .lastPoint = points - 1};
}

}  // namespace

[[gnu::cold]] RopeContacts::RopeContacts(const RopeDesc& desc, RopeState& state)
    : desc_(desc), state_(state), contacts_(2 * desc.points - 1), frictions_(desc.points) {
  nearby_.reserve(maxNearby(0));
}

std::span<RigidProxy> RopeContacts::setProxyCount(size_t count) {
  nearby_.reserve(maxNearby(count));
  proxies_.resize(count);
  proxiesAreCurrent_ = true;
  return proxies_;
}

size_t RopeContacts::maxNearby(size_t proxies) const { return kMaxNearby + desc_.points + proxies; }

bool RopeContacts::hashProxies(Hash& hash) const {
  for (const RigidProxy& proxy : proxiesAreCurrent_ ? proxies() : std::span<const RigidProxy>()) {
    for (const Vec3d each : {proxy.inverseMass, proxy.velocity, proxy.spin}) {
      if (dot(each, each) > 0) return false;
    }
    const auto& [shape, position, rotation, friction, layers, maxSpeedChange] = proxy.collider;
    hash.addEach(shape.core, shape.radius, position, rotation, friction, layers);
  }
  return true;
}

double RopeContacts::maxDiameter() const {
  return std::ranges::max_element(state_.settings, {}, &PointSettings::diameter)->diameter;
}

double RopeContacts::margin() const { return maxDiameter() + kDragAllowance; }

void RopeContacts::beginTick(const ColliderSet& colliders, uint32_t layers) {
  nearby_.clear();
  if (!std::exchange(proxiesAreCurrent_, false)) proxies_.clear();
  maxDiameter_ = maxDiameter();
  for (const Collider* collider : colliders) add(*collider);
  for (RigidProxy& proxy : proxies_) {
    if ((proxy.collider.layers & layers) != 0) addIfNear({proxy, &proxy, nullptr, 0});
  }
}

void RopeContacts::add(const Collider& collider) {
  addIfNear({proxyFor(collider, state_.position[0], desc_.points), nullptr, &collider, 0});
}

void RopeContacts::addIfNear(Nearby nearby) {
  RigidProxy& proxy = nearby.proxy;
  const Shape& shape = proxy.collider.shape;
  const Vec3d normal = toDouble(proxy.collider.rotation.apply({0, 1, 0}));
  const double radius =
      shape.boundingRadius() + 2 * desc_.spacing;  // takes in both ends of a segment
  const int last = std::min(proxy.lastPoint, desc_.points - 1);
  int firstNear = last + 1;
  int lastNear = -1;
  for (int point = proxy.firstPoint; point <= last; ++point) {
    const Vec3d offset = state_.position[point] - proxy.collider.position;
    const double gap = shape.isPlane() ? dot(offset, normal) : length(offset) - radius;
    const double closing = length(state_.velocity[point] - proxy.velocity) * kTickSeconds;
    if (gap > closing + maxDiameter_ + kDragAllowance) continue;
    firstNear = std::min(firstNear, point);
    lastNear = point;
    nearby.gap = std::min(nearby.gap, gap);
  }
  proxy.firstPoint = firstNear;
  proxy.lastPoint = lastNear;
  if (lastNear < 0) return;
  if (shape.isPlane()) nearby.gap = -Aabb::kFar;
  if (nearby_.size() < maxNearby(proxies_.size())) {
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
    auto& [proxy, source, collider, contactCount, gap] = nearby_[index];
    const Shape& shape = proxy.collider.shape;
    if (collider != nullptr && !shape.isPlane()) {
      proxy.collider.rotation = collider->rotationAt(substep.start());
    }
    contactCount = 0;
    if (work.isSpent() && !shape.isPlane()) continue;
    const int tests = findPointContacts(index, points);
    work.count(int64_t{kNarrowTest} * (tests + findSegmentContacts(index, points)));
  }
  for (const auto& [nearby, gap, rise] : contacts_) {
    if (nearby >= 0 && gap < desc_.spacing / 10) ++nearby_[nearby].contactCount;
  }
  for (size_t slot = 0; slot < contacts_.size(); ++slot) {
    if (contacts_[slot].nearby < 0) continue;
    // A body's mass is shared among the points that touch it, or each would stop the whole of it.
    const Nearby& nearby = nearby_[contacts_[slot].nearby];
    ContactPlane& plane = ContactSlot(points, slot).plane();
    plane.friction = nearby.proxy.collider.friction;
    plane.inverseMass = dot(plane.normal, nearby.proxy.velocityFrom(plane.normal)) *
                        std::max(1, nearby.contactCount);
  }
  for (size_t index = 0; index < points.size(); ++index) applyFriction(points, index);
}

std::pair<Vec3, Vec3> RopeContacts::localPath(const RigidProxy& proxy, int index,
                                              const ChainPoint& point) const {
  const Quat inverse = proxy.collider.rotation.inverse();
  const Vec3d start = state_.position[index];
  return {inverse.apply(toFloat(start - proxy.collider.position)),
          inverse.apply(toFloat(point.free - start - surfaceVelocity(proxy, start) * seconds_))};
}

int RopeContacts::findPointContacts(int nearby, std::span<ChainPoint> points) {
  const RigidProxy& proxy = nearby_[nearby].proxy;
  const auto& [shape, position, rotation, friction, layers, maxSpeedChange] = proxy.collider;
  const int last = proxy.lastPoint;
  int tests = 0;
  for (int index = proxy.firstPoint; shape.mesh != nullptr && index <= last; ++index) {
    const auto [start, move] = localPath(proxy, index, points[index]);
    const float reach = float(maxDiameter_ / 2 + kSegmentReach * desc_.spacing) + length(move);
    const SurfacePoint first = shape.mesh->nearest(start, tests);
    for (const auto [normal, distance] :
         {first, shape.mesh->secondNearest(start, first, reach, tests)}) {
      if (distance < reach + desc_.spacing)
        offer(nearby, index, 0, rotation.apply(normal), distance, points);
    }
  }
  const Affine<Float4> axes = splat(rotation.axes());
  for (int first = proxy.firstPoint; shape.mesh == nullptr && first <= last;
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
  const RigidProxy& proxy = nearby_[nearby].proxy;
  const Shape& shape = proxy.collider.shape;
  const Chord chord{float(desc_.spacing) / 2, kMaxSegmentDip * float(maxDiameter_) / 2};
  if (shape.isPlane() || chord.radius * chord.radius < 2 * shape.minRadius() * chord.maxDip)
    return 0;
  const float reach = shape.maxRadius() + float(maxDiameter_ / 2 + kSegmentReach * desc_.spacing);
  int total = 0;
  for (int first = proxy.firstPoint; first < proxy.lastPoint; first += kLanes) {
    Packet packet;
    Box box;
    for (int lane = 0; lane < kLanes; ++lane) {
      for (int corner = 0; corner < 3; ++corner) {
        const int index = std::min(first + lane, proxy.lastPoint - 1) + std::min(corner, 1);
        const auto [start, move] = localPath(proxy, index, points[index]);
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
      for (int lane = 0; lane < kLanes && first + lane < proxy.lastPoint; ++lane) {
        if (isNear[lane] == 0 || !state_.isWhole(first + lane)) continue;
        offer(nearby, first + lane, weights.y[lane],
              proxy.collider.rotation.apply(getLane(normals, lane)), distance[lane], points);
      }
    });
    total += tests + 1;
  }
  return total;
}

/// A segment only grows longer than its tension allows when the solve has no answer: when a solid
/// holds the rope further from its pins than it can reach.
bool RopeContacts::isOverloaded(int index) const {
  if (index < 0 || index + 1 >= desc_.points || !state_.isWhole(index)) return false;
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
    if (nearby < 0 || gap > kSegmentReach * desc_.spacing) continue;
    if (nearby_[nearby].proxy.id != CG_FLOOR && !nearby_[nearby].isPartOfBody()) return true;
  }
  return false;
}

void RopeContacts::offer(int nearby, int point, double along, Vec3 normal, float distance,
                         std::span<ChainPoint> points) {
  const int next = along > 0 ? point + 1 : point;
  const PointSettings& first = state_.settings[point];
  const PointSettings& second = state_.settings[next];
  if (first.collides == 0 || second.collides == 0) return;
  const bool isFloor = nearby_[nearby].proxy.id == CG_FLOOR;
  if (!isFloor && (isOverloaded(point - 1) || isOverloaded(point))) return;
  const Collider* collider = nearby_[nearby].collider;
  if (collider != nullptr && collider->isInSolids() && isBySolid(point)) return;
  double gap = distance - mix(first.diameter, second.diameter, along) / 2;
  if (gap < 0) gap = seconds_ * std::max(gap * kRecovery * kTicksPerSecond, -kMaxRecoverySpeed);
  const Vec3d start = mix(state_.position[point], state_.position[next], along);
  const Vec3d carried = start + surfaceVelocity(nearby_[nearby].proxy, start) * seconds_;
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
  const bool isLast = point + 1 == desc_.points;
  offerToSegment(contact, plane, isLast ? point - 1 : point, isLast ? 1 : 0, points);
}

void RopeContacts::offerToSegment(Contact contact, const ContactPlane& plane, int segment,
                                  double along, std::span<ChainPoint> points) {
  Contact& own = contacts_[2 * segment + 1];
  ChainPoint& point = points[segment];
  const bool canMove =
      point.inverseMass * (1 - along) + points[segment + 1].inverseMass * along > 0;
  if (!canMove || contact.gap > (own.nearby < 0 ? kSegmentReach * desc_.spacing : own.gap)) return;
  own = contact;
  point.segmentContact.normal = plane.normal;
  point.segmentContact.height = plane.height;
  point.along = along;
}

}  // namespace cg
