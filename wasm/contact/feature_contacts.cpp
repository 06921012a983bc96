#include "contact/feature_contacts.h"

#include "contact/reactions.h"

namespace cg {
namespace {

/// A contact this near to one corner is left to that particle's own.
constexpr float kAtCorner = 0.999F;
/// A yarn that passes through a solid, at this many times its length, is caught on both sides of
/// it.
constexpr float kStrandStretch = 1.2F;
constexpr float kBlockedCosine = -0.3F;
/// A contact with less than this of its weight on free particles would fling them, as a lever.
constexpr float kMinFreeShare = 0.15F;

}  // namespace

FeatureContacts::FeatureContacts(Surface& surface, const MovingSolid& solid, SimplexKind kind,
                                 std::span<const Surface::Element> four)
    : surface_(surface),
      solid_(solid),
      kind_(kind),
      four_(four),
      takesPart_(surface.lanesTakingPart(kind, four)),
      world_(surface.movesOf(kind, four)) {
  for (int corner = 0; corner < kind; ++corner) {
    local_.start[corner] = solid.localAtStart(world_.start[corner]);
    local_.move[corner] =
        solid.localAtEnd(world_.start[corner] + world_.move[corner]) - local_.start[corner];
  }
  local_.start[2] = local_.start[kind - 1];
  local_.move[2] = local_.move[kind - 1];
}

uint32_t FeatureContacts::lanesIn(const Box& box) const {
  Vec3x4 low = local_.start[0];
  Vec3x4 high = low;
  for (int corner = 0; corner < kind_; ++corner) {
    const Vec3x4 end = local_.start[corner] + local_.move[corner];
    low = min(low, min(local_.start[corner], end));
    high = max(high, max(local_.start[corner], end));
  }
  const auto [x, y, z] = max(low - splat(fromPoint(box.high)), splat(fromPoint(box.low)) - high);
  return laneBits(takesPart_ & (max(x, max(y, z)) <= 0));
}

float FeatureContacts::longestMove() const {
  Float4 squared{};
  for (const Vec3x4& move : local_.move) squared = max(squared, dot(move, move));
  return sqrt(maxLane(squared));
}

Float4 FeatureContacts::distancesTo(const Feature& feature, WorkAccount& work) const {
  work.count(kNarrowTest);
  const Corners4 corners{splat(feature.from), splat(feature.to), splat(feature.to)};
  const Vec3x4 apart = findClosest(kind_, local_.start, corners).separation;
  const Vec3x4 outward = splat(feature.outward);
  const Mask4 isBehind = takesPart_ & (dot(apart, outward) < 0);
  const Float4 distance =
      select(takesPart_, length(apart) * select(isBehind, splat(2), splat(1)), splat(Box::kFar));
  return any(isBehind)
             ? select(findPast(corners, outward, isBehind, work).lanes, Float4{}, distance)
             : distance;
}

FeatureContacts::Past FeatureContacts::findPast(const Corners4& features, const Vec3x4& outward,
                                                Mask4 lanes, WorkAccount& work) const {
  const Vec3x4 inward = outward * -surface_.state.spacing;
  Past past;
  if (kind_ == kTriangle) {
    const Piercing4 piercing = findPiercing(features[0], features[0] + inward, local_.start);
    past = {piercing.pierces, piercing.weights};
  } else {
    const Vec3x4 across = cross(features[1] - features[0], outward);
    const Float4 first = dot(local_.start[0] - features[0], across);
    const Float4 second = dot(local_.start[1] - features[0], across);
    const Float4 along = first / select(first * second < 0, first - second, splat(1));
    past = {first * second < 0, {1 - along, along, Float4{}}};
  }
  const Vec3x4 place = blend(local_.start, past.weights);
  const Vec3x4 edge = features[1] - features[0];
  const Float4 fraction = dot(place - features[0], edge);
  past.depth = dot(features[0] - place, outward);
  past.lanes &= lanes & (past.depth > 0) & (past.depth < surface_.state.spacing) & (fraction >= 0) &
                (fraction <= dot(edge, edge));
  // Beyond a thin solid, it is outside again.
  const Shape& shape = solid_.shape();
  for (int lane = 0; lane < kLanes; ++lane) {
    if (past.lanes[lane] == 0) continue;
    work.count(shape.mesh != nullptr ? 16 * kNarrowTest : kNarrowTest);
    if (nearestOn(shape, getLane(place, lane)).distance >= -shape.radius) past.lanes[lane] = 0;
  }
  return past;
}

Float4 FeatureContacts::solve(const Features4& features, WorkAccount& work) {
  work.count(2 * kNarrowTest);
  const auto& [from, to, outward, thickness] = features;
  const Packet bare{{from, to, to}, {}};
  const Shape& shape = solid_.shape();
  auto [weights, along, normals, before, after] =
      findApproach(kind_, local_, bare, shape.maxRadius() + thickness);
  const Vec3x4 place = blend(bare.start, along);
  const Float4 radius = shape.radiusAt(place.y);
  const Mask4 isBetween = takesPart_ & (max(weights.x, max(weights.y, weights.z)) < kAtCorner);
  const Mask4 isBehind = dot(normals, outward) < 0;
  Mask4 isNear = isBetween & ~isBehind & (after < radius + 1.25F * thickness);
  if (any(takesPart_ & isBehind)) {
    // What a feature has come through is lifted back over it.
    const auto [isPast, pastWeights, depth] =
        findPast(bare.start, outward, takesPart_ & isBehind, work);
    weights = select(isPast, pastWeights, weights);
    normals = select(isPast, outward, normals);
    before = select(isPast, -depth, before);
    after = select(isPast, dot(outward, blend(local_.move, weights)) - depth, after);
    isNear |= isPast;
  }
  const Float4 room = min(before, after) - radius - thickness;
  if (!any(isNear)) return room;

  const float friction = solid_.collider().frictionWith(surface_.state.friction);
  const auto worldNormals = toPoints(solid_.gradientOf(normals));
  const auto ends = toPoints(blend(world_.start, weights) + blend(world_.move, weights));
  const auto carries = toPoints(solid_.moveAt(place));
  const auto allWeights = toPoints(weights);
  for (int lane = 0; lane < kLanes; ++lane) {
    if (isNear[lane] == 0) continue;
    const auto [first, second, third] = four_[lane].points;
    const std::array nodes{&surface_.node(first), &surface_.node(second), &surface_.node(third)};
    const Float4 weight = allWeights[lane];
    const auto weighed = [&](Float4 Node::*part) {
      return nodes[0]->*part * weight[0] + nodes[1]->*part * weight[1] +
             nodes[2]->*part * weight[2];
    };
    // A ghost goes on through a solid, so its cloth has to be let go of at once.
    if (kind_ == kSegment && surface_.state.isInelastic &&
        (before[lane] < 0 || surface_.hasTargetShape())) {
      const Vec3 longest = (surface_.restAt(second) - surface_.restAt(first)) *
                           (before[lane] < 0 ? kStrandStretch : kSnagStretch);
      const Float4 span = nodes[1]->start - nodes[0]->start;
      if (dot(span, span) > dot(longest, longest))
        nodes[0]->isStranded = nodes[1]->isStranded = true;
    }
    if (std::ranges::any_of(nodes, &Node::isStranded) && !solid_.collider().moves()) continue;
    const Float4 normal = worldNormals[lane];
    const float gap = radius[lane] + thickness[lane];
    // Earlier contacts may have moved the corners since they were measured.
    const float depth = gap - after[lane] - dot(normal, weighed(&Node::end) - ends[lane]);
    const Float4 inverseMasses{nodes[0]->inverseMass, nodes[1]->inverseMass, nodes[2]->inverseMass,
                               0};
    if (depth <= 0 || sumLanes(select(inverseMasses > 0, weight, Float4{})) < kMinFreeShare)
      continue;
    // Nothing can be lifted over a feature that is sunk in what the cloth lies on.
    const auto isBlocked = [&](const Node* node) {
      return node->isSqueezed || dot(node->support, normal) < kBlockedCosine;
    };
    if (before[lane] < 0 && std::ranges::any_of(nodes, isBlocked)) continue;
    // What two features squeeze cannot come out, and the squeeze is its load.
    const bool isSqueezed = std::ranges::any_of(
        nodes, [&](const Node* node) { return dot(node->pressure, normal) < kSqueezeCosine; });
    ContactLimits limits = surface_.state.limits;
    if (isSqueezed) limits.maxRecovery = 0;
    const auto [push, recovery] = Response<float>(
        depth, gap - before[lane], dot(normal, weighed(&Node::shift)), before[lane] < 0, limits);
    const float squeeze = isSqueezed ? squeezeLoad(depth - push, surface_.cappedSpacing()) : 0;
    // As a lever, a hard push would tip the corners so far that the solid slid off between them.
    const Float4 shares = mix(weight * inverseMasses / inverseMassAt(weight, inverseMasses),
                              select(inverseMasses > 0, splat(1), Float4{}),
                              smoothstep(0.1F, 0.6F, push / surface_.state.spacing));
    for (int corner = 0; corner < kind_; ++corner) {
      nodes[corner]->move(normal * (push * shares[corner]), normal * (recovery * shares[corner]));
      nodes[corner]->addGrip(friction * (push + squeeze) * shares[corner], carries[lane]);
      nodes[corner]->supportFriction = friction;
      if (!isSqueezed) nodes[corner]->pressure = normal;
      const float load = (push + squeeze) * shares[corner];
      if (load > 0)
        notePush(surface_, *nodes[corner], solid_.collider(),
                 normal * (isSqueezed || nodes[corner]->isSqueezed ? 0 : load), friction * load);
    }
  }
  return room;
}

}  // namespace cg
