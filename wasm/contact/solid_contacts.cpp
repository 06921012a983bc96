#include "contact/solid_contacts.h"

#include <algorithm>
#include <bit>

#include "contact/reactions.h"

namespace cg {
namespace {

/// Cloth may dip into its clearance by this many thicknesses between its contacts.
constexpr float kMaxDip = 0.5F;
/// Planes are kept for particles within this many spans, because other contacts may push them in.
constexpr float kPlaneReach = 0.3F;
/// A particle is lifted by no more than this many spans.
constexpr float kMaxLift = 0.42F;
/// Lift follows shear and stretch up to this factor. Any further, it would add to the stretch.
constexpr float kMaxSpanGrowth = 1.2F;
/// A mesh is taken to be this much more curved than most of it is, which spares many features.
constexpr float kCurvatureMargin = 1.5F;
/// The boxes are refitted once a particle may have moved this many spans.
constexpr float kMaxDrift = 0.2F;
/// From a pin inside a solid, cloth has to come out by this much for each metre of its length. At 1
/// it would be taut, and at right angles to the surface.
constexpr float kExitSlope = 0.6F;
constexpr size_t kSharpPerLeaf = 8;
constexpr size_t kMaxThreadings = 4;
constexpr size_t kMaxNoted = 256;
/// A push on an edge or a triangle may swing its neighbours through, and so may friction.
constexpr int kFeatureRounds = 4;

/// The radius of the least circle round a triangle.
float spanOf(Vec3 a, Vec3 b, Vec3 c) {
  const Float4 squares{dot(b - a, b - a), dot(c - b, c - b), dot(a - c, a - c), 0};
  const float longest = maxLane(squares);
  if (2 * longest >= sumLanes(squares)) return sqrt(longest) / 2;
  return sqrt(squares[0] * squares[1] * squares[2]) / (2 * length(cross(b - a, c - a)));
}

/// Spheres and capsules are round all over.
bool isRound(const Shape& shape) {
  const auto [x, y, z] = shape.core;
  return shape.kind == ShapeKind::RoundedBox && int(x > 0) + int(y > 0) + int(z > 0) < 2;
}

/// m by which a chord of `spans` sags into a ball, beyond what its thickness allows.
Float4 liftFor(Float4 spans, Float4 radius, float thickness) {
  const Float4 sag = spans * spans / (sqrt(spans * spans + radius * radius) + radius);
  return max(min(sag, kMaxLift * min(spans, radius)) - kMaxDip * thickness, Float4{});
}

Float4 liftFor(Float4 spans, const TriangleMesh& mesh, float thickness) {
  const float radius = 1 / (kCurvatureMargin * mesh.features().usualCurvature() + 1e-6F);
  return liftFor(spans, max(splat(radius), spans), thickness);
}

}  // namespace

struct SolidContacts::Meeting {
  const MovingSolid& solid;
  int leaf = 0;
  Box box{};  ///< all of the leaf; this and the next two are in the solid's axes
  Vec3x4 from{};
  Vec3x4 to{};
  float friction;
  float size = 0;
  int noted = -1;  ///< see Plane4::solid
};

[[gnu::cold]] SolidContacts::SolidContacts(Surface& surface, std::vector<MeshCache>& meshCaches)
    : surface_(surface),
      leaves_(surface.tree().leafCount()),
      caches_(meshCaches, surface.tree().leafCount()),
      boxes_(surface.tree().nodeCount()) {
  fitted_.resize(surface.particles().blocks());
  checked_.resize(surface.pointCount());
  surface.state.anchors.resize(surface.pointCount());
  touched_.reserve(leaves_.size());
  sharp_.reserve(kSharpPerLeaf * leaves_.size());
  threadings_.reserve(kMaxThreadings);
  noted_.reserve(kMaxNoted);
  std::vector<int> leafOf(surface.pointCount());
  for (int leaf = 0; leaf < int(leaves_.size()); ++leaf) {
    const std::span<const Surface::Element> own = surface.elements(kPoint, leaf);
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const int point = own[std::min(lane, own.size() - 1)].points[0];
      leaves_[leaf].nodes[lane] = &surface.node(point);
      leafOf[point] = leaf;
    }
  }
  edgesAt_ = Adjacency(int(leaves_.size()), [&](auto add) {
    for (int leaf = 0; leaf < int(leaves_.size()); ++leaf) {
      for (const Surface::Element& edge : surface.elements(kSegment, leaf)) {
        const int index = int(&edge - surface.edges().data());
        add(leaf, index);
        if (leafOf[edge.points[1]] != leaf) add(leafOf[edge.points[1]], index);
      }
    }
  });
  updateRest();
}

[[gnu::cold]] void SolidContacts::updateRest() {
  spans_.assign(surface_.pointCount(), 0);
  longestSpan_ = 0;
  for (int leaf = 0; leaf < int(leaves_.size()); ++leaf) {
    for (const auto& [points, source] : surface_.elements(kTriangle, leaf)) {
      const auto [a, b, c] = points;
      const float span = spanOf(surface_.restAt(a), surface_.restAt(b), surface_.restAt(c));
      for (const int point : points) spans_[point] = std::max(spans_[point], span);
      longestSpan_ = std::max(longestSpan_, span);
    }
  }
  for (int leaf = 0; leaf < int(leaves_.size()); ++leaf) {
    const std::span<const Surface::Element> own = surface_.elements(kPoint, leaf);
    for (size_t lane = 0; lane < kLanes; ++lane) {
      leaves_[leaf].spans[lane] = spans_[own[std::min(lane, own.size() - 1)].points[0]];
    }
  }
}

float SolidContacts::reach() const {
  return surface_.state.thickness + surface_.state.layersDepth +
         (kMaxLift + kPlaneReach) * longestSpan_;
}

void SolidContacts::beginTick() {
  for (Leaf& leaf : leaves_) {
    for (Node* node : leaf.nodes) node->isStranded = node->isLayered = false;
    leaf.travelled = leaf.stretchedSpan = 0;
  }
  surface_.state.layersDepth = 0;
  isFitted_ = false;
  caches_.beginTick();
  threadings_.clear();
}

bool SolidContacts::findSnags(bool letsGo) {
  bool found = false;
  for (const Surface::Element& edge : surface_.edges()) {
    const auto [a, b, last] = edge.points;
    const Float4 span = surface_.node(b).start - surface_.node(a).start;
    const Vec3 rest = (surface_.restAt(b) - surface_.restAt(a)) * kSnagStretch;
    if (dot(span, span) < dot(rest, rest) || !surface_.takesPart(kSegment, edge)) continue;
    found = true;
    surface_.node(a).isStranded = surface_.node(b).isStranded = letsGo;
  }
  return found;
}

void SolidContacts::beginSubstep(float pushed) {
  for (const int leaf : touched_) leaves_[leaf].hasPlanes = leaves_[leaf].isBySolid = false;
  for (const Sharp& each : sharp_) leaves_[each.leaf].isBySolid = false;
  touched_.clear();
  noted_.clear();
  sharp_.clear();
  drift_ = std::exchange(isFitted_, true) ? surface_.distanceFrom(fitted_) : Box::kFar;
  if (drift_ < kMaxDrift * longestSpan_) return;
  drift_ = 0;
  // Yarns keep their lengths until a contact pushes hard.
  const bool mayHaveStretched = !surface_.state.isInelastic || pushed > kMaxDrift * longestSpan_;
  std::ranges::copy(surface_.particles().position, fitted_.begin());
  surface_.tree().refit(boxes_, [&](int leaf) {
    if (mayHaveStretched) leaves_[leaf].stretchedSpan = 0;
    return surface_.sweptBoxOf(leaf);
  });
}

template <class Visit>
void SolidContacts::forEachLeafNear(Meeting& meeting, const Box& core, float reach,
                                    WorkAccount& work, Visit visit) {
  const MovingSolid& solid = meeting.solid;
  const bool isFloor = solid.collider().isFloor();
  const auto enters = [&](int node) {
    work.count(kBoxTest);
    meeting.box = solid.localBox(boxes_[node].expanded(drift_));
    return meeting.box.squaredDistanceTo(core) <= reach * reach && (isFloor || !work.isSpent());
  };
  surface_.tree().forEachLeaf(enters, [&](int leaf) {
    const auto [a, b, c, d] = leaves_[leaf].nodes;
    meeting.leaf = leaf;
    meeting.from = solid.localAtStart(toLanes({a->start, b->start, c->start, d->start}));
    meeting.to = solid.localAtEnd(toLanes({a->end, b->end, c->end, d->end}));
    work.count(kNarrowTest);
    visit();
  });
}

void SolidContacts::meet(const Collider& collider, WorkAccount& work) {
  const SurfaceState& state = surface_.state;
  const MovingSolid solid(collider, state.origin, state.substep);
  const Shape& shape = collider.shape();
  const Box core = shape.coreBounds();
  const float planeSize = collider.isFloor() ? Plane4::kFloorSize : Plane4::kFloorSize / 2;
  Meeting meeting{.solid = solid,
                  .friction = collider.frictionWith(state.friction),
                  .size = shape.isPlane()           ? planeSize
                          : collider.isPartOfBody() ? 0
                                                    : shape.boundingRadius()};
  if (state.substep.index == 0 && isRound(shape) && shape.core.y > 0 &&
      !surface_.hasTargetShape()) {
    forEachLeafNear(meeting, core, capDepth(shape), work, [&] {
      if (threadings_.size() == kMaxThreadings || threadingOf(meeting) != nullptr) return;
      if (const auto found = findThreading(surface_, meeting.leaf, solid, work))
        threadings_.push_back(*found);
    });
  }

  if (collider.isInSolids()) {
    // It lets go of all of a cloth that a solid holds within it. To push on the rest would drag
    // the held part into that solid.
    bool isHeld = false;
    forEachLeafNear(meeting, core, shape.maxRadius(), work,
                    [&] { isHeld |= leaves_[meeting.leaf].isBySolid; });
    if (isHeld) return;
  }

  const bool isNoted =
      state.touches->isOn() || collider.isPartOfBody() || collider.yieldingBody() != nullptr;
  const float folds = collider.isFloor() ? surface_.foldsDepth() : 0;
  forEachLeafNear(meeting, core, shape.maxRadius() + reach() + folds, work, [&] {
    if (isNoted && meeting.noted < 0 && noted_.size() < kMaxNoted) {
      meeting.noted = int(noted_.size());
      noted_.push_back(&collider);
    }
    if (shape.mesh == nullptr) findConvexPlanes(meeting);
    const bool isSharp = shape.mesh != nullptr ? findMeshPlanes(meeting, work) : isSharpAt(meeting);
    if (!isSharp || sharp_.size() == kSharpPerLeaf * leaves_.size()) return;
    sharp_.push_back({&collider, meeting.leaf});
    leaves_[meeting.leaf].isBySolid |= !collider.isPartOfBody();
  });
}

const Threading* SolidContacts::threadingOf(const Meeting& meeting) const {
  const auto found = std::ranges::find_if(threadings_, [&](const Threading& each) {
    return each.collider == &meeting.solid.collider() && any(each.leads(surface_, meeting.leaf));
  });
  return found == threadings_.end() ? nullptr : &*found;
}

bool SolidContacts::isSharpAt(const Meeting& meeting) {
  const Shape& shape = meeting.solid.shape();
  if (shape.isPlane() || threadingOf(meeting) != nullptr) return false;
  // A ball could slip between particles that have been drawn far apart.
  if (isRound(shape)) return maxLane(currentSpans(meeting.leaf)) > shape.minRadius();
  // An edge of the core is at one of its ends along two axes.
  const Box near = meeting.box.expanded(shape.maxRadius() + reach());
  const Mask4 isAtEnd = (near.low <= -toPoint(shape.core)) | (near.high >= toPoint(shape.core));
  return isAtEnd[0] + isAtEnd[1] + isAtEnd[2] <= -2;
}

void SolidContacts::solveNormals(WorkAccount& work) {
  work.count(int64_t{kFreeMotion} / 2 * surface_.pointCount());  // loading and storing the nodes
  for (const int leaf : touched_) leaves_[leaf].planes.solve(leaves_[leaf].nodes, surface_, noted_);
  squeezed_ = {};
  for (const int leaf : sharp_.empty() ? std::span<int>() : touched_) {
    for (const Node* node : leaves_[leaf].nodes) {
      if (node->isSqueezed) squeezed_.include(node->end);
    }
  }
  meetFeatures(work);
}

/// Round particles that are squeezed, the edges and triangles give up their clearance too.
float SolidContacts::clearanceIn(int leaf) const {
  const bool isSqueezed =
      squeezed_.squaredDistanceTo(leaves_[leaf].nodes[0]->end) < 25 * longestSpan_ * longestSpan_;
  return surface_.state.thickness * (isSqueezed ? kSqueezedClearance : 1);
}

/// A leaf is due at first, and again once its corners have been moved by much of their clearance.
bool SolidContacts::meetFeatures(WorkAccount& work) {
  const SurfaceState& state = surface_.state;
  bool isAnyDue = false;
  for (auto& [collider, leaf, isDue] : sharp_) {
    float squared = 0;
    for (const int point : isDue ? std::span<const int>() : surface_.pointsReached(leaf)) {
      const Float4 moved = surface_.node(point).end - checked_[point];
      squared = std::max(squared, dot(moved, moved));
    }
    isDue |= 4 * squared > state.thickness * state.thickness;
    isAnyDue |= isDue;
    if (isDue) leaves_[leaf].travelled += sqrt(squared);
  }
  for (const auto& [collider, leaf, isDue] : sharp_) {
    for (const int point : isDue ? surface_.pointsReached(leaf) : std::span<const int>())
      checked_[point] = surface_.node(point).end;
  }
  std::optional<FeatureQueue> queue;
  for (auto& [collider, leaf, isDue] : sharp_) {
    if (!std::exchange(isDue, false) || work.isSpent()) continue;
    if (!queue || &queue->solid().collider() != collider) {
      if (queue) queue->flush();
      queue.emplace(surface_, *collider, work);
    }
    collider->shape().mesh != nullptr ? queueMeshFeatures(leaf, *queue)
                                      : queueConvexFeatures(leaf, *queue, work);
  }
  if (queue) queue->flush();
  return isAnyDue;
}

/// They grow once the cloth is stretched, or a ball could slip between its particles.
Float4 SolidContacts::currentSpans(int leaf) {
  float& stretched = leaves_[leaf].stretchedSpan;
  if (stretched == 0) {
    for (const int index : edgesAt_[leaf]) {
      const Surface::Element& edge = surface_.edges()[index];
      const Float4 span = surface_.node(edge.points[1]).start - surface_.node(edge.points[0]).start;
      if (dot(span, span) > stretched && surface_.takesPart(kSegment, edge))
        stretched = dot(span, span);
    }
    stretched = sqrt(stretched) / 2;
  }
  return max(leaves_[leaf].spans, splat(stretched));
}

/// The sweep is by conservative advancement. A convex shape lies wholly behind the tangent plane
/// nearest to a point. If the point's path ends in front of that plane, it has missed. If not, it
/// can safely advance to the plane and ask again.
void SolidContacts::findConvexPlanes(const Meeting& meeting) {
  constexpr int kMaxAdvances = 8;
  constexpr float kTouching = 1e-3F;  // m
  const Shape& shape = meeting.solid.shape();
  const float thickness = surface_.state.thickness;
  const Threading* threading = threadingOf(meeting);
  // Most leaves come here by their edges alone, or by the corners of their boxes.
  const bool mayMiss = !shape.isPlane() && threading == nullptr;
  if (mayMiss &&
      !mayReach(shape, min(meeting.from, meeting.to), max(meeting.from, meeting.to), reach()))
    return;
  Vec3x4 point = meeting.from;
  SurfacePoint4 near = nearestOn(shape, point);
  Float4 before = near.distance;
  Float4 after = near.distance + dot(meeting.to - point, near.normal);
  if (mayMiss && !any(after < reach())) return;
  Float4 clearance = splat(thickness);
  if (isRound(shape))
    clearance +=
        liftFor(min(currentSpans(meeting.leaf), kMaxSpanGrowth * leaves_[meeting.leaf].spans),
                shape.radiusAt(point.y), thickness);
  for (int advance = 0; advance < kMaxAdvances; ++advance) {
    const Mask4 isUnsure = (after < clearance) & (near.distance > clearance + kTouching);
    if (!any(isUnsure)) break;
    const Float4 fraction = (near.distance - clearance) / (near.distance - after);
    point += (meeting.to - point) * select(isUnsure, fraction, Float4{});
    near = nearestOn(shape, point);
    after = near.distance + dot(meeting.to - point, near.normal);
  }
  if (threading != nullptr) {
    const Mask4 isLed =
        threading->leads(surface_, meeting.leaf) & (before < surface_.state.spacing);
    const Vec3x4 wayOut = splat(threading->wayOut);
    near.normal = select(isLed, wayOut, near.normal);
    before = select(isLed, dot(meeting.from, wayOut) - threading->height, before);
    after = select(isLed, dot(meeting.to, wayOut) - threading->height, after);
  }
  const Float4 inset = insetsFor(meeting, clearance);
  offerPlane(meeting, near.normal, before + inset, after + inset, clearance);
}

Float4 SolidContacts::insetsFor(const Meeting& meeting, Float4 clearance) const {
  const Shape& shape = meeting.solid.shape();
  Float4 rise;
  std::array<Float4, kLanes> pins;
  forEachLane([&](int lane) {
    const auto [pin, length] =
        surface_.state.anchors[surface_.pointOf(*leaves_[meeting.leaf].nodes[lane])];
    rise[lane] = kExitSlope * length;
    pins[lane] = surface_.node(pin).end;
  });
  const float deepest = shape.isPlane() ? ContactLimits::kNone : shape.boundingRadius();
  if (!any(rise < clearance + deepest)) return Float4{};
  const Float4 height = nearestOn(shape, meeting.solid.localAtEnd(toLanes(pins))).distance;
  return max(clearance - height - rise, Float4{});
}

void SolidContacts::queueConvexFeatures(int leaf, FeatureQueue& queue, WorkAccount& work) {
  const MovingSolid& solid = queue.solid();
  const float clearance = clearanceIn(leaf);
  const float reach = solid.shape().maxRadius() + clearance;
  const Box box = solid.localBox(surface_.sweptBoxOf(leaf)).expanded(reach);
  for (const SimplexKind kind : {kTriangle, kSegment}) {
    solid.shape().forEachFeature(counterpart(kind), box, {}, [&](const Feature& feature) {
      const Box near = feature.bounds().expanded(reach);
      surface_.forEachFour(kind, leaf, [&](std::span<const Surface::Element> four) {
        work.count(kNarrowTest);
        uint32_t lanes = FeatureContacts(surface_, solid, kind, four).lanesIn(near);
        for (; lanes != 0; lanes &= lanes - 1)
          queue.add(kind, four[std::countr_zero(lanes)], feature, clearance, nullptr);
      });
    });
  }
}

bool SolidContacts::findMeshPlanes(const Meeting& meeting, WorkAccount& work) {
  const TriangleMesh& mesh = *meeting.solid.shape().mesh;
  const float thickness = surface_.state.thickness;
  Leaf& leaf = leaves_[meeting.leaf];
  MeshCache& cache = caches_.find(meeting.leaf, meeting.solid.collider());
  if (std::exchange(cache.isUsed, 1) == 0) {
    cache.lift = liftFor(leaf.spans, mesh, thickness);
    cache.beginTick({thickness, maxLane(leaf.spans), maxLane(cache.lift)}, meeting.from);
  }
  const float span = cache.sizes().span;
  const float lift = cache.sizes().lift;
  cache.updatePlanes(mesh, meeting.from, meeting.to, thickness + lift, kPlaneReach * span, work);
  for (const TangentPlanes& planes : cache.planes()) {
    offerPlane(meeting, planes.normal, planes.distanceTo(meeting.from),
               planes.distanceTo(meeting.to), thickness + cache.lift);
  }
  leaf.travelled +=
      cache.updateFeatures(surface_, meeting.solid, {span, lift + kMaxDip * thickness}, work);
  return cache.hasNearby();
}

void SolidContacts::queueMeshFeatures(int leaf, FeatureQueue& queue) {
  const Collider& collider = queue.solid().collider();
  MeshCache& cache = caches_.find(leaf, collider);
  const float clearance = clearanceIn(leaf);
  const float travelled =
      leaves_[leaf].travelled + collider.maxTravel() * surface_.state.substep.end();
  for (const SimplexKind kind : {kTriangle, kSegment}) {
    const auto elements = surface_.elements(kind, leaf);
    const auto features = collider.shape().mesh->features().all(counterpart(kind));
    for (auto& [element, feature, dueAt] : cache.nearby(kind)) {
      if (travelled < dueAt) continue;
      dueAt = travelled;
      queue.add(kind, elements[element], features[feature], clearance, &dueAt);
    }
  }
}

void SolidContacts::offerPlane(const Meeting& meeting, const Vec3x4& normal, Float4 before,
                               Float4 after, Float4 clearance) {
  Leaf& leaf = leaves_[meeting.leaf];
  const float layers =
      meeting.size == Plane4::kFloorSize ? surface_.foldsDepth() : surface_.state.layersDepth;
  if (!any(after < clearance + kPlaneReach * leaf.spans + layers)) return;
  const auto [a, b, c, d] = leaf.nodes;
  if (!std::exchange(leaf.hasPlanes, true)) {
    leaf.planes.reset(toLanes({a->end, b->end, c->end, d->end}));
    touched_.push_back(meeting.leaf);
  }
  const Vec3x4 gradient = meeting.solid.gradientOf(normal);
  const Float4 scale = 1 / sqrt(dot(gradient, gradient) + 1e-12F);
  const Float4 moved = dot(normal, meeting.solid.localAtEnd(leaf.planes.ends()) - meeting.to);
  const Collider& collider = meeting.solid.collider();
  leaf.isBySolid |= !collider.isPartOfBody() && !collider.isFloor();
  const bool letsGo = collider.isPartOfBody() && surface_.state.isSnagged;
  leaf.planes.offer({gradient * scale, clearance - (after + moved) * scale,
                     clearance - before * scale, clearance, meeting.solid.moveAt(meeting.from),
                     splat(meeting.friction), splat(meeting.size),
                     splat(letsGo ? 0 : collider.desc().maxSpeedChange * surface_.seconds()),
                     Mask4{} + meeting.noted});
}

void SolidContacts::solvePlanesAgain() {
  for (const int leaf : touched_) {
    bool isPushed = false;
    for (Node* node : leaves_[leaf].nodes) isPushed |= std::exchange(node->isPushed, false);
    if (isPushed) leaves_[leaf].planes.solve(leaves_[leaf].nodes, surface_, noted_);
  }
}

void SolidContacts::applyFriction() {
  solvePlanesAgain();
  // Where cloth passes through a solid's surface, friction would keep it from coming out.
  for (const int leaf : touched_) {
    if (std::ranges::none_of(leaves_[leaf].nodes, &Node::isInside)) continue;
    for (const int index : edgesAt_[leaf]) {
      for (const int point : surface_.edges()[index].points) {
        if (!surface_.node(point).isSqueezed) surface_.node(point).grip = 0;
      }
    }
  }
  if (!noted_.empty()) limitSqueezes(surface_);
  surface_.applySolidFriction();
}

void SolidContacts::guard(WorkAccount& work) {
  solvePlanesAgain();
  for (int round = 0; round < kFeatureRounds && meetFeatures(work); ++round) solvePlanesAgain();
}

}  // namespace cg
