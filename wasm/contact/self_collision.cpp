#include "contact/self_collision.h"

#include <bit>
#include <utility>

#include "contact/exact_leaves.h"
#include "contact/friction.h"

namespace cg {
namespace {

// These are in diameters.
constexpr float kMargin = 0.2F;    // pairs that will come this near to touching are listed
constexpr float kMaxStray = 0.5F;  // a particle that is further from its path sets off a search
// These are fractions of a pair's distance at rest. Flat cloth has many neighbours within a
// diameter, but none that has come much nearer than it was.
constexpr float kMaxGap = 0.6F;
constexpr float kMaxListed = 0.8F;
/// The fraction of its gap by which a pair may be pushed in a substep. Under a greater load it
/// gives way, or a tangle would be held until it boiled.
constexpr float kMaxPush = 0.18F;
/// Spacings in a tick. An untangler is faster, and so wins where layers have crossed.
constexpr float kPartingSpeed = 0.35F;
/// Balls that are pressed in by this fraction of their gap may slip past each other, so there the
/// edges and triangles meet too.
constexpr float kMaxSquash = 0.15F;
/// Cells are narrow if they are this many times as long as they are wide.
constexpr float kMaxAspect = 4;
/// A pair that is within this fraction of its gap has been forced together.
constexpr float kTangledGap = 0.7F;

/// This is far more than a crumpled heap has. Further pairs are dropped, because a tick allocates
/// nothing.
constexpr int kMaxPairsPerParticle = 12;

constexpr float kFullScale = 125;

/// Of the sixteen pairs of one group's leaves, those whose second is no earlier than the first.
constexpr uint32_t kEachPairOnce = 0b1000'1100'1110'1111;

/// Along each axis, two points come at most this much nearer than they are at their paths' middle.
[[gnu::always_inline]] inline Float4 halfRelativeMove(const Box& moves, const Box& others) {
  return max(moves.high - others.low, others.high - moves.low) * 0.5F;
}

}  // namespace

[[gnu::cold]] SelfCollision::SelfCollision(Surface& surface, bool isRegular)
    : surface_(surface),
      maxPairs_(kMaxPairsPerParticle *
                size_t(surface_.pointCount() - surface_.state.firstLoosePoint)),
      takesPart_(surface_.tree().nodeCount()),
      alwaysExact_(isRegular ? std::vector<uint8_t>(surface_.tree().leafCount())
                             : findExactLeaves(surface_)),
      leafOf_(surface_.pointCount()),
      forecast_(surface_.particles().blocks()),
      balls_(surface_.tree().leafCount()),
      groups_((balls_.size() + kLanes - 1) / kLanes),
      paired_(balls_.size()),
      gripped_(surface_.particles().blocks()),
      isExact_(balls_.size()) {
  const int firstPoint = surface_.state.firstLoosePoint;
  pairs_.reserve(maxPairs_);
  surface_.tree().refit(takesPart_, [&](int leaf) {
    Balls& balls = balls_[leaf];
    balls.points = Mask4{} - 1;
    int lane = 0;
    for (const Surface::Element& element : surface_.elements(kPoint, leaf)) {
      const int point = element.points[0];
      leafOf_[point] = leaf;
      if (point >= firstPoint) balls.points[lane] = point;
      ++lane;
    }
    return Mark{any(balls.points >= 0)};
  });
  updateRest();
}

[[gnu::cold]] void SelfCollision::updateRest() {
  for (int leaf = 0; leaf < int(balls_.size()); ++leaf) {
    int lane = 0;
    for (const Surface::Element& element : surface_.elements(kPoint, leaf)) {
      setLane(balls_[leaf].rest, lane++, surface_.restAt(element.points[0]));
    }
  }
}

bool SelfCollision::hasNarrowCells() const {
  return surface_.state.spacing >= kMaxAspect * surface_.cellWidth() && !surface_.hasTargetShape();
}

bool SelfCollision::needsExactPairs() const {
  return hasNarrowCells() || std::ranges::count(alwaysExact_, 1) > 0;
}

void SelfCollision::solve(Conditions conditions, SurfaceContacts::Self* exact, Untangler& untangler,
                          WorkAccount& work) {
  exact_ = exact;
  const Substep substep = surface_.state.substep;
  const float diameter = surface_.state.spacing;
  // Cloth that is in the open, and does not touch itself, is not watched.
  const auto strays = [&] {
    return (conditions.expectsImpact || isTouching_) &&
           !forecast_.holds(surface_.particles(), substep, kMaxStray * diameter);
  };
  if (substep.index == 0) {
    isTouching_ = false;
    isExact_ = alwaysExact_;
    if (exact != nullptr) {
      *exact = {.isOn = std::ranges::count(isExact_, 1) > 0,
                .friction = conditions.friction,
                .leaves = isExact_};
    }
    findBallPairs(work);
    findTangles(untangler, work);
  } else if (!work.isSpent() && strays()) {
    findBallPairs(work);
  }
  solvePairs(conditions, untangler);
  work.count(int64_t(pairs_.size()) * kBoxTest / 2);
}

void SelfCollision::requireExact(int point) {
  if (std::exchange(isExact_[leafOf_[point]], 1) == 0) exact_->isOn = exact_->hasGrown = true;
}

float SelfCollision::reachSquared() const {
  const float reach = (1 + kMargin) * surface_.state.spacing;
  return reach * reach;
}

void SelfCollision::gatherPaths() {
  Group* group = groups_.data();
  for (int first = 0; first < int(balls_.size()); first += kLanes) {
    std::array<Float4, kLanes> lows;
    std::array<Float4, kLanes> highs;
    Box moves;
    for (int lane = 0; lane < kLanes; ++lane) {
      Box middles;
      if (const int leaf = first + lane;
          leaf < int(balls_.size()) && any(balls_[leaf].points >= 0)) {
        Balls& balls = balls_[leaf];
        const Packet paths = surface_.pathsOf(kPoint, surface_.elements(kPoint, leaf));
        balls.move = paths.move[0];
        balls.middle = paths.start[0] + balls.move * 0.5F;
        balls.moves = Box::of(balls.move);
        middles = Box::of(balls.middle);
        moves.include(balls.moves);
      }
      lows[lane] = middles.low;
      highs[lane] = middles.high;
    }
    *group++ = {toLanes(lows), toLanes(highs), moves};
  }
}

void SelfCollision::findBallPairs(WorkAccount& work) {
  const Substep substep = surface_.state.substep;
  forecast_.record(surface_.particles(), substep);
  surface_.predictPaths(forecast_);
  surface_.refit(false);
  gatherPaths();
  pairs_.clear();
  std::ranges::fill(paired_, 0);
  const float reach = sqrt(reachSquared());
  const auto mayOverlap = [&](int a, int b) {
    return takesPart_[a].isSet && takesPart_[b].isSet &&
           surface_.box(a).mayMeet(surface_.box(b), reach) && pairs_.size() < maxPairs_ &&
           !work.isSpent();
  };
  surface_.tree().forEachGroupPair(mayOverlap, [&](int a, int b) {
    work.count(2 * kNarrowTest);
    addGroupPairs(a, b);
  });
  // Narrow cells can fold up between their balls, so they meet exactly once they begin to fold.
  if (!hasNarrowCells()) return;
  for (const BallPair& pair : pairs_) {
    requireExact(pair.a);
    requireExact(pair.b);
  }
}

void SelfCollision::addGroupPairs(int groupA, int groupB) {
  const Group& a = groups_[groupA];
  const Group& b = groups_[groupB];
  if (a.moves.isEmpty()) return;
  const Vec3x4 half = splat(fromPoint(halfRelativeMove(a.moves, b.moves)));
  const Vec3x4 low = b.low - half;
  const Vec3x4 high = b.high + half;
  const Float4 reach = splat(reachSquared());
  // Each pair of leaves gets a bit, because a branch for each would be hard to predict.
  uint32_t near = 0;
  for (int lane = 0; lane < kLanes; ++lane) {
    const Vec3x4 gap =
        max(max(low - splat(getLane(a.high, lane)), splat(getLane(a.low, lane)) - high), Vec3x4{});
    near |= laneBits(dot(gap, gap) < reach) << (kLanes * lane);
  }
  if (groupA == groupB) near &= kEachPairOnce;
  for (; near != 0; near &= near - 1) {
    const int pair = std::countr_zero(near);
    addPairs(kLanes * groupA + pair / kLanes, kLanes * groupB + pair % kLanes);
  }
}

/// Nearly all that comes here is neighbours, which a cheap test at the paths' middle rules out.
void SelfCollision::addPairs(int leafA, int leafB) {
  const Balls& a = balls_[leafA];
  const Balls& b = balls_[leafB];
  const Float4 half = halfRelativeMove(a.moves, b.moves);
  // For any x and y, (x + y)² is at most 1.25 x² + 5 y².
  const Float4 slack = splat(5 * sumLanes(half * half));
  const Float4 reach = splat(1.25F * reachSquared());
  uint32_t near = 0;
  for (int lane = 0; lane < kLanes; ++lane) {
    const Vec3x4 apart = b.middle - splat(getLane(a.middle, lane));
    const Vec3x4 atRest = b.rest - splat(getLane(a.rest, lane));
    const Float4 restSquared = dot(atRest, atRest);
    const Float4 limit = min(reach, 1.25F * kMaxListed * kMaxListed * restSquared);
    near |= uint32_t(any((dot(apart, apart) < limit + slack) & (restSquared > 0))) << lane;
  }
  for (; near != 0; near &= near - 1) addPairsOf(leafA, std::countr_zero(near), leafB);
}

void SelfCollision::addPairsOf(int leafA, int laneA, int leafB) {
  const Balls& a = balls_[leafA];
  const Balls& b = balls_[leafB];
  const Vec3x4 move = b.move - splat(getLane(a.move, laneA));
  const Vec3x4 apart = b.middle - splat(getLane(a.middle, laneA)) - move * 0.5F;
  const Vec3x4 atRest = b.rest - splat(getLane(a.rest, laneA));
  const Float4 closing = max(-dot(apart, move), Float4{});
  const Float4 moveSquared = dot(move, move);
  const Float4 time = min(closing / (moveSquared + kTinySquare), splat(1));
  const Float4 nearest = dot(apart, apart) + time * (time * moveSquared - 2 * closing);
  const Float4 restSquared = dot(atRest, atRest);
  const int first = a.points[laneA];
  const Mask4 near = (nearest < min(splat(reachSquared()), kMaxListed * kMaxListed * restSquared)) &
                     (b.points > (leafA == leafB ? first : -1));
  if (first < 0 || !any(near)) return;
  paired_[leafA] = paired_[leafB] = 1;
  const std::span<const float> inverseMass = surface_.state.inverseMass;
  const Vec3x4 directions = normalize(apart) * kFullScale;
  const Float4 gaps =
      min(kMaxGap * sqrt(restSquared) / surface_.state.spacing, splat(1)) * kFullScale;
  for (int lane = 0; lane < kLanes && pairs_.size() < maxPairs_; ++lane) {
    const int second = b.points[lane];
    if (near[lane] == 0 || inverseMass[first] + inverseMass[second] == 0) continue;
    if (surface_.state.isUnfolding && inverseMass[first] * inverseMass[second] == 0) continue;
    if (surface_.hasTargetShape() && isInsideOut(first, second)) continue;
    if (surface_.seams.joins({first, first, first}, surface_.seams, {second, second, second}))
      continue;
    const auto [x, y, z] = getLane(directions, lane);
    pairs_.push_back({first, second, {int8_t(x), int8_t(y), int8_t(z)}, int8_t(gaps[lane])});
  }
}

/// Two points that the pose has far apart, and the other way round, are let through each other.
bool SelfCollision::isInsideOut(int a, int b) const {
  const float far = surface_.state.targetShapeLength / 7;  // a mere fold can reverse nearer points
  const Vec3 posed = surface_.targetOf(b) - surface_.targetOf(a);
  return dot(posed, posed) > far * far && dot(posed, surface_.startOf(b) - surface_.startOf(a)) < 0;
}

/// Layers that cross have pairs, so cloth that touches nothing is never checked.
void SelfCollision::findTangles(Untangler& untangler, WorkAccount& work) {
  bool isRefitted = false;
  for (int leaf = 0; leaf < int(paired_.size()); ++leaf) {
    const bool mayCross = paired_[leaf] != 0 || alwaysExact_[leaf] != 0;
    if (!mayCross || !untangler.isDue(leaf)) continue;
    if (!isRefitted) surface_.refit(true);
    isRefitted = true;
    untangler.check(leaf, untangler, work);
  }
}

/// A pair is parted along the line between them as the substep began, so that however fast they
/// meet, each stays on its own side.
void SelfCollision::solvePairs(Conditions conditions, const Untangler& untangler) {
  const float friction = surface_.state.isUnfolding ? 0 : conditions.friction;
  const float diameter = surface_.state.spacing;
  const std::span<const float> inverseMass = surface_.state.inverseMass;
  const bool mayBeExact =
      conditions.isForced && surface_.state.isInelastic && !surface_.hasTargetShape();
  const ContactLimits limits{.maxRecovery = kPartingSpeed * surface_.cappedSpacing() /
                                            float(surface_.state.substep.count)};
  // Pairs give way before solids do, or with many substeps a fold would hold cloth inside one.
  const float maxPush = surface_.state.limits.maxPush / 2;
  for (const auto& [a, b, direction, packedGap] : pairs_) {
    const Vec3 span = surface_.at(b) - surface_.at(a);
    const Vec3 along{float(direction[0]), float(direction[1]), float(direction[2])};
    if (dot(span, along) >= float(packedGap) * diameter) continue;
    const float gap = float(packedGap) * (diameter / kFullScale);
    const Vec3 before = surface_.startOf(b) - surface_.startOf(a);
    const float distance = sqrt(dot(before, before) + kTinySquare);
    const Vec3 normal = before * (1 / distance);
    const float depth = gap - dot(span, normal);
    if (depth <= 0) continue;
    isTouching_ = true;
    // The balls in a knot would hold each other in place for good.
    if (untangler.isKnotted(a) || untangler.isKnotted(b)) continue;
    const auto [wanted, recovery] = Response(depth, gap - distance, 0.0F, false, limits);
    // Layers that have crossed have no exact pairs.
    const bool isCrossed = untangler.isWatched(a) || untangler.isWatched(b);
    if (mayBeExact && depth > kMaxSquash * gap && !isCrossed) {
      requireExact(a);
      requireExact(b);
    }
    const float push = min(wanted, min(kMaxPush * gap, maxPush));
    Vec3 pushed = normal * push;
    // Friction would hold a tangle fast, or a link that is caught across a third particle.
    const bool isTangled = distance < kTangledGap * gap || isCrossed;
    if (friction > 0 && !isTangled)
      pushed -= frictionCorrection(normal, push, span - before, friction);
    const float weight = inverseMass[b] / (inverseMass[a] + inverseMass[b]);
    surface_.move(a, pushed * (weight - 1), normal * (recovery * (weight - 1)));
    surface_.move(b, pushed * weight, normal * (recovery * weight));
    if (friction == 0 || isTangled) continue;
    gripped_[a / kLanes][a % kLanes] = gripped_[b / kLanes][b % kLanes] = -1;
  }
}

/// Each pair's friction undoes a little of the last one's, so a soft heap would slump for minutes.
/// Where the ground holds it, static friction is passed up to the layers that only creep.
void SelfCollision::stopCreep(bool isGrounded) {
  constexpr float kCreepSpeed = 0.03F;  // m/s
  Particles& particles = surface_.particles();
  const float seconds = surface_.seconds();
  const float creep = kCreepSpeed * seconds;
  for (int block = 0; isTouching_ && block < particles.blocks(); ++block) {
    const Mask4 gripped = std::exchange(gripped_[block], Mask4{}) & particles.movable[block];
    if (!isGrounded || !any(gripped)) continue;
    const Vec3x4 start = particles.predicted[block] - particles.velocity[block] * seconds;
    Vec3x4& position = particles.position[block];
    const Vec3x4 move = position - start;
    position = select(gripped & (dot(move, move) < creep * creep), start, position);
  }
}

}  // namespace cg
