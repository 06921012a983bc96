#include "contact/solid_contacts.h"

#include <algorithm>
#include <utility>

#include "contact/friction.h"
#include "geometry/feature_query.h"

namespace cg {
namespace {

/// Between its contacts, cloth may dip into a round solid's clearance by this many thicknesses.
constexpr float kMaxDip = 0.7F;
/// A solid's edge that is under this many thicknesses long is sealed by its two corners.
constexpr float kMinEdge = 4;
/// A search looks ahead no further than the cloth may travel by this many of its longest edges.
constexpr float kMaxTravel = 2;
/// A contact that is nearer than this to a pin would act as a lever, and fling the free corners.
constexpr float kMinFreeShare = 0.15F;
/// A contact on a sharp edge takes back this fraction of its corners' rocking, up to its own push.
/// Taut cloth would otherwise seesaw there for ever, and never sleep.
constexpr float kRockingDamping = 0.12F;

/// Takes the world's axes to those of a `pose`.
Affine<float> inverseOf(const Affine<float>& pose) {
  const auto [x, y, z, origin] = pose;
  return {{x.x, y.x, z.x},
          {x.y, y.y, z.y},
          {x.z, y.z, z.z},
          Vec3{dot(origin, x), dot(origin, y), dot(origin, z)} * -1.0F};
}

}  // namespace

/// One of a collider's poses, ready for many boxes and points.
class LocalFrame {
 public:
  explicit LocalFrame(const Affine<float>& pose) {
    const Affine<float> inverse = inverseOf(pose);
    wide_ = splat(inverse);
    columns_ = {toPoint(inverse.x), toPoint(inverse.y), toPoint(inverse.z),
                toPoint(inverse.origin)};
  }

  [[nodiscard]] Vec3x4 operator()(const Vec3x4& points) const { return wide_.apply(points); }
  [[nodiscard, gnu::always_inline]] Box operator()(const Box& box) const {
    const auto& [x, y, z, origin] = columns_;
    const Float4 middle = (box.low + box.high) * 0.5F;
    const Float4 size = box.high - middle;
    const Float4 centre = x * middle[0] + y * middle[1] + z * middle[2] + origin;
    const Float4 half = abs(x) * size[0] + abs(y) * size[1] + abs(z) * size[2];
    return {centre - half, centre + half};
  }

 private:
  Affine<Float4> wide_;
  std::array<Float4, 4> columns_;
};

/// One collider's part of a search, between two moments of the tick.
class SolidContacts::Search {
 public:
  Search(SolidContacts& owner, const Collider& collider, float from, float until)
      : owner_(owner),
        surface_(owner.surface_),
        collider_(collider),
        gap_(surface_.state.thickness),
        tolerance_(owner.tolerance()),
        query_(collider.shape(), gap_ + tolerance_, kMinEdge * gap_,
               {surface_.longestEdge(), kMaxDip * gap_}),
        first_(collider.poseAt(from, surface_.state.origin)),
        last_(collider.poseAt(until, surface_.state.origin)),
        intoFirst_(first_),
        intoLast_(last_),
        from_(from),
        span_(until - from) {}

  /// Returns the fraction of its span for which the planes that it has found stay true.
  float run(bool looksInside) {
    if (!looksInside) query_.assumeOutside();
    Box box;
    const auto enters = [&](int node) {
      box = intoFirst_(surface_.box(node).start);
      box.include(intoLast_(surface_.box(node).end()));
      return query_.mayTouch(box);
    };
    surface_.tree().forEachLeaf(enters, [&](int leaf) {
      const bool isMesh = collider_.shape().mesh != nullptr;
      if (!isMesh && staysClear(leaf, box)) return;
      const int lastKind = query_.mayTouchTriangles(box) ? kTriangle : kSegment;
      for (int kind = isMesh ? kPoint : kSegment; kind <= lastKind; ++kind) {
        const std::span<const Surface::Element> elements =
            surface_.elements(SimplexKind(kind), leaf);
        for (size_t first = 0; first < elements.size(); first += kLanes) {
          searchPacket(SimplexKind(kind), elements.subspan(first));
        }
      }
    });
    return std::min(lifetime_, query_.lifetime());
  }

 private:
  /// Whether the corners of a leaf's elements stay so far from a convex solid that nothing between
  /// them can come near it. `box` holds their paths.
  [[nodiscard]] bool staysClear(int leaf, const Box& box) const {
    constexpr float kMaxLeafSize = 4;  // longest edges, beyond which the cloth is stretched
    const float edge = surface_.longestEdge();
    if (any(box.high - box.low > kMaxLeafSize * edge)) return false;
    const std::span<const int> points = surface_.pointsReached(leaf);
    for (size_t first = 0; first < points.size(); first += kLanes) {
      Vec3x4 start;
      Vec3x4 move;
      surface_.gather(points.subspan(first), start, move);
      if (query_.mayReach(intoFirst_(start), intoLast_(start + move))) return false;
    }
    return true;
  }

  void searchPacket(SimplexKind kind, std::span<const Surface::Element> elements) {
    Packet packet = surface_.packetOf(kind, elements);
    for (int corner = 0; corner < 3; ++corner) {
      const Vec3x4 end = intoLast_(packet.start[corner] + packet.move[corner]);
      packet.start[corner] = intoFirst_(packet.start[corner]);
      packet.move[corner] = end - packet.start[corner];
    }
    NearestFew4 found;
    query_.find(packet, found);
    for (int lane = 0; lane < kLanes; ++lane) {
      for (const Proximity& proximity : found[lane].all()) {
        const BarycentricPoint site = pointOn(elements[lane], proximity.weights);
        const float gap = gap_ - embeddingAt(site);
        if (proximity.leastDistance() > gap + tolerance_) continue;
        owner_.longestMove_ = std::max(owner_.longestMove_, length(proximity.move));
        owner_.foundInside_ |= proximity.distance < 0;
        lifetime_ = std::min(lifetime_, lifetimeOf(proximity, gap, tolerance_));
        add(kind, site, getLane(blend(packet.start, splat(proximity.weights)), lane), proximity,
            gap);
      }
    }
  }

  /// That of its deepest corner, because a round solid bulges between the corners.
  [[nodiscard]] float embeddingAt(const BarycentricPoint& site) const {
    const std::span<const Float4> embedding = surface_.state.embedding;
    float deepest = 0;
    for (int corner = 0; corner < 3 && !embedding.empty(); ++corner) {
      const int point = site.points[corner];
      deepest = std::max(deepest, embedding[point / kLanes][point % kLanes]);
    }
    return deepest;
  }

  /// The part of a place's weights that is on free particles.
  [[nodiscard]] float freeShareOf(const BarycentricPoint& site) const {
    float share = 0;
    for (int corner = 0; corner < 3; ++corner) {
      if (surface_.state.inverseMass[site.points[corner]] > 0) share += site.weights[corner];
    }
    return share;
  }

  void add(SimplexKind kind, const BarycentricPoint& site, Vec3 place, const Proximity& proximity,
           float gap) {
    std::vector<Contact>& contacts = owner_.contacts_;
    // Cloth that is held may belong where it is, round a solid that runs far through it.
    const bool isFree = surface_.state.limits.maxPush == ContactLimits::kNone;
    const float maxDepth = kind == kTriangle && isFree ? Box::kFar : 2 * surface_.longestEdge();
    if (kind != kPoint && isLeftToPoints(proximity, maxDepth)) return;
    if (freeShareOf(site) < kMinFreeShare || contacts.size() == maxContacts(surface_.pointCount()))
      return;
    const Vec3 onPlane = place + proximity.normal * (gap - proximity.distance);
    const Vec3 anchor = first_.apply(onPlane);
    const Vec3 move = (last_.apply(onPlane) - anchor) * (1 / span_);
    const Vec3 normal = first_.rotate(proximity.normal);
    contacts.push_back({site, normal, dot(normal, anchor - move * from_), move,
                        collider_.desc().friction, kind != kPoint && query_.isSharp()});
  }

  SolidContacts& owner_;
  const Surface& surface_;
  const Collider& collider_;
  float gap_;
  float tolerance_;
  FeatureQuery query_;
  Affine<float> first_;
  Affine<float> last_;
  LocalFrame intoFirst_;
  LocalFrame intoLast_;
  float from_;
  float span_;
  float lifetime_ = 1;
};

SolidContacts::SolidContacts(Surface& surface)
    : surface_(surface), forecast_(surface.particles().blocks()) {
  contacts_.reserve(maxContacts(surface.pointCount()));
}

bool SolidContacts::needsPlanes(const Collider& collider) const {
  return divisionsFor(collider.shape(),
                      {surface_.longestEdge(), kMaxDip * surface_.state.thickness}) != 1;
}

/// An edge that slides round a sharp corner turns as it goes, and so dips below the plane by about
/// the square of the slide over its length. This keeps that under half of the thickness.
float SolidContacts::tolerance() const {
  return sqrt(std::max(surface_.state.thickness, 1e-4F) * surface_.state.spacing) / 2;
}

void SolidContacts::search(const ColliderSet& colliders) {
  const Substep substep = surface_.state.substep;
  const float speed = forecast_.record(surface_.particles(), substep);
  float colliderSpeed = 0;
  for (const Collider* collider : colliders) {
    if (needsPlanes(*collider)) colliderSpeed = std::max(colliderSpeed, collider->maxTravel());
  }
  const float reach = kMaxTravel * surface_.longestEdge() * float(substep.count);
  const auto left = float(substep.count - substep.index);
  const int steps = int(std::clamp(reach / (speed + colliderSpeed + 1e-9F), 1.0F, left));
  const float until = float(substep.index + steps) / float(substep.count);
  surface_.predictPaths(forecast_, substep.start(), until);
  surface_.refit(true);

  contacts_.clear();
  // Nothing gets inside a mesh in mid-tick, unless contact lets go of it.
  const bool looksInside = std::exchange(foundInside_, false) || substep.index == 0;
  longestMove_ = 0;
  float lifetime = 1;
  for (const Collider* collider : colliders) {
    if (!needsPlanes(*collider)) continue;
    lifetime =
        std::min(lifetime, Search(*this, *collider, substep.start(), until).run(looksInside));
  }
  longestMove_ /= float(steps);
  nextSearch_ = substep.index + std::max(1, int(lifetime * float(steps)));
}

float SolidContacts::update(const ColliderSet& colliders, bool mustSearch) {
  const Substep substep = surface_.state.substep;
  if (std::ranges::none_of(colliders, [&](const Collider* each) { return needsPlanes(*each); })) {
    contacts_.clear();
    return 0;
  }
  if (mustSearch || substep.index >= nextSearch_ ||
      !forecast_.holds(surface_.particles(), substep, tolerance())) {
    search(colliders);
  }
  return longestMove_;
}

void SolidContacts::solve() {
  const Substep substep = surface_.state.substep;
  const float time = substep.end();
  const float step = 1 / float(substep.count);
  // Contacts that share a particle share its load, so each is judged before any has pushed.
  ContactLimits limits = surface_.state.limits;
  const float maxPush = limits.maxPush;
  for (Contact& contact : maxPush < ContactLimits::kNone ? contacts_ : std::span<Contact>()) {
    const float depth =
        contact.height - dot(contact.normal, surface_.at(contact.site) - contact.move * time);
    contact.letsGo = depth > maxPush;
  }
  for (const auto& [site, normal, height, move, friction, rocks, letsGo] : contacts_) {
    const Vec3 place = surface_.at(site);
    const float depth = height - dot(normal, place - move * time);
    if (depth <= 0) continue;
    const Vec3 moved = place - surface_.startOf(site) - move * step;
    limits.maxPush = letsGo ? 0 : maxPush;
    const auto [push, recovery] = Response(depth, depth + dot(normal, moved), limits);
    foundInside_ |= push + recovery < depth / 2;
    const float mass = 1 / surface_.inverseMassAt(site);
    surface_.push(site, normal * (push * mass), normal * (recovery * mass));
    // Friction moves the corners alike. As a lever it would overshoot, and one would tremble.
    const auto corners =
        float(std::ranges::count_if(site.weights, [](float each) { return each > 0; }));
    const auto [a, b, c] = site.weights;
    const Vec3 undone =
        frictionCorrection(normal, push / (corners * (a * a + b * b + c * c)), moved, friction);
    for (int corner = 0; corner < 3; ++corner) {
      const int point = site.points[corner];
      if (site.weights[corner] == 0 || surface_.state.inverseMass[point] == 0) continue;
      float resisted = 0;
      if (rocks) {
        const Vec3 own = surface_.at(point) - surface_.startOf(point) - move * step;
        resisted = std::clamp(kRockingDamping * (dot(normal, own - moved) - push), -push, push);
      }
      surface_.move(point, (undone + normal * resisted) * -1.0F, {});
    }
  }
}

}  // namespace cg
