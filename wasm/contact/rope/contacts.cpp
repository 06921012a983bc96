#include "contact/rope/contacts.h"

#include <algorithm>
#include <utility>

#include "geometry/feature_query.h"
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

RopeContacts::RopeContacts(const RopeDesc& desc, RopeState& state)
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
    const auto& [shape, position, rotation, friction, layers] = proxy.collider;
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
  if (colliders.empty() && proxies_.empty()) return;
  maxDiameter_ = maxDiameter();
  for (const Collider* collider : colliders) {
    addIfNear({proxyFor(*collider, state_.position[0], desc_.points), nullptr, collider, 0});
  }
  for (RigidProxy& proxy : proxies_) {
    if ((proxy.collider.layers & layers) != 0) addIfNear({proxy, &proxy, nullptr, 0});
  }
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

void RopeContacts::findContacts(std::span<ChainPoint> points, Substep substep) {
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
    shape.mesh != nullptr ? findFeatureContacts(index, kPoint, points)
                          : findPointContacts(index, points);
    if (divisionsFor(shape, {float(desc_.spacing), kMaxSegmentDip * float(maxDiameter_) / 2}) !=
        1) {
      findFeatureContacts(index, kSegment, points);
    }
    contactCount = 0;
  }
  for (const auto& [nearby, gap, rise] : contacts_) {
    if (nearby >= 0 && gap < desc_.spacing / 10) ++nearby_[nearby].contactCount;
  }
  for (size_t slot = 0; slot < contacts_.size(); ++slot) {
    if (contacts_[slot].nearby < 0) continue;
    // A body's mass is shared among the points that touch it, or each would stop the whole of it.
    const Nearby& nearby = nearby_[contacts_[slot].nearby];
    ContactPlane& plane = ContactSlot(points, slot).plane();
    plane.inverseMass = dot(plane.normal, nearby.proxy.velocityFrom(plane.normal)) *
                        std::max(1, nearby.contactCount);
  }
  for (size_t index = 0; index < points.size(); ++index) applyFriction(points, index);
}

void RopeContacts::findPointContacts(int nearby, std::span<ChainPoint> points) {
  const RigidProxy& proxy = nearby_[nearby].proxy;
  const ShapeQuery query(proxy.collider.shape, proxy.collider.rotation, 0);
  const int last = proxy.lastPoint;
  for (int first = proxy.firstPoint; first <= last; first += kLanes) {
    Vec3x4 offsets;
    for (int lane = 0; lane < kLanes; ++lane) {
      setLane(offsets, lane,
              toFloat(state_.position[std::min(first + lane, last)] - proxy.collider.position));
    }
    const auto [normal, distance] = query.nearestTo(offsets);
    for (int lane = 0; lane < kLanes && first + lane <= last; ++lane) {
      offer(nearby, first + lane, 0, getLane(normal, lane), distance[lane], points);
    }
  }
}

void RopeContacts::findFeatureContacts(int nearby, SimplexKind kind, std::span<ChainPoint> points) {
  const RigidProxy& proxy = nearby_[nearby].proxy;
  const Quat rotation = proxy.collider.rotation;
  FeatureQuery query(proxy.collider.shape, float(maxDiameter_ / 2 + kSegmentReach * desc_.spacing),
                     0);
  const int last = proxy.lastPoint - (kind - 1);
  for (int first = proxy.firstPoint; first <= last; first += kLanes) {
    Packet packet;
    packet.kind = kind;
    for (int lane = 0; lane < kLanes; ++lane) {
      const int index = std::min(first + lane, last);
      packet.used[lane] =
          first + lane <= last && (kind == kPoint || state_.isWhole(index)) ? -1 : 0;
      for (int corner = 0; corner < kind; ++corner) {
        const Vec3d start = state_.position[index + corner];
        const Vec3d move =
            points[index + corner].free - start - surfaceVelocity(proxy, start) * seconds_;
        setLane(packet.start[corner], lane,
                rotation.inverse().apply(toFloat(start - proxy.collider.position)));
        setLane(packet.move[corner], lane, rotation.inverse().apply(toFloat(move)));
      }
    }
    NearestFew4 found;
    query.find(packet, found);
    for (int lane = 0; lane < kLanes; ++lane) {
      for (const Proximity& near : found[lane].all()) {
        if (kind == kSegment && isLeftToPoints(near, float(desc_.spacing) / 2)) continue;
        offer(nearby, first + lane, near.weights.y, rotation.apply(near.normal), near.distance,
              points);
      }
    }
  }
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

void RopeContacts::offer(int nearby, int point, double along, Vec3 normal, float distance,
                         std::span<ChainPoint> points) {
  const int next = along > 0 ? point + 1 : point;
  const PointSettings& first = state_.settings[point];
  const PointSettings& second = state_.settings[next];
  if (first.collides == 0 || second.collides == 0) return;
  const bool isFloor = nearby_[nearby].proxy.id == CG_FLOOR;
  if (!isFloor && (isOverloaded(point - 1) || isOverloaded(point))) return;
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
