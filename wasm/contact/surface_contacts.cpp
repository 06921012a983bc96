#include "contact/surface_contacts.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "math/random.h"

namespace cg {
namespace {

// These are in spacings. Points are held far enough off triangles that edges seldom come near each
// other, because the search for those is the slowest.
constexpr float kPointGap = 0.6F;
constexpr float kEdgeGap = 0.2F;
constexpr float kTolerance = 0.2F;
/// m. Coarser cloth counts as this fine, or its layers would lie far apart.
constexpr float kMaxSpacing = 0.04F;
/// Within one cloth it is no more than this many cell widths, or all neighbours would be listed.
constexpr float kMaxWidths = 2.4F;
/// Pairs within this many gaps are solved, because other contacts may push them together.
constexpr float kNearGaps = 1.02F;
/// 1/s, at which an overlap closes.
constexpr float kRecoveryRate = 15;
/// Any more are dropped, because a tick allocates nothing.
constexpr size_t kPairsPerPoint = 8;

float scaleOf(const Surface& surface) {
  constexpr float kRadii = 4;
  return surface.isRope() ? std::max(kRadii * surface.state.maxRadius, kMaxSpacing / 2)
                          : std::min(surface.state.spacing, kMaxSpacing);
}

size_t maxPairsOf(const Surface& surface) {
  return kPairsPerPoint * size_t(std::max(surface.pointCount(), Work::kMinParticles));
}

}  // namespace

float maxPairReach(const Surface& surface) {
  return surface.state.thickness + surface.state.maxRadius +
         (kPointGap + kTolerance) * scaleOf(surface) / 2;
}

SurfaceContacts::SurfaceContacts(Surface& surface, std::vector<WarmStart>& warmStarts)
    : surface_(surface),
      forecast_(surface.particles().blocks()),
      selfMarks_(surface.tree().nodeCount()),
      relaxation_(warmStarts, maxPairsOf(surface) / 2, surface.pointCount()) {
  pairs_.reserve(maxPairsOf(surface));
}

void SurfaceContacts::checkForecast(bool hasSearched) {
  const float maxStray = (kEdgeGap + kTolerance) * scaleOf(surface_) * 0.75F;
  surface_.state.isStale = !hasSearched || self.hasGrown ||
                           !forecast_.holds(surface_.particles(), surface_.state.substep, maxStray);
}

void SurfaceContacts::beginSearch(WorkAccount& work) {
  if (isStale()) {
    pairs_.clear();
    self.hasGrown = false;
    forecast_.record(surface_.particles(), surface_.state.substep);
  }
  std::erase_if(pairs_, [](const Pair& pair) { return pair.other->state.isStale; });
  surface_.predictPaths(forecast_);
  surface_.refit(true);
  work.count(int64_t{4} * kBoxTest * surface_.pointCount());
}

void SurfaceContacts::prepareFor(const Surface& other) {
  surface_.shareSlabs(other.box(Bvh::kRoot).shifted(other.offsetFrom(surface_)),
                      maxPairReach(surface_) + maxPairReach(other));
}

void SurfaceContacts::search(Surface& other, SimplexKind kind, WorkAccount& work) {
  const auto order = [](const Surface& each) {
    return std::tuple(each.isRope(), each.state.spacing, each.state.rank);
  };
  const bool isCoarser = order(other) < order(surface_);
  if (work.isSpent() || (kind == kSegment ? isCoarser : other.isRope())) return;
  work.count(kNarrowTest);
  const bool isSelf = &other == &surface_;
  const bool hasRope = surface_.isRope() || other.isRope();
  float scale = std::min(scaleOf(surface_), scaleOf(other));
  if (isSelf && !hasRope) scale = std::min(scale, kMaxWidths * surface_.cellWidth());
  const float thickness = isSelf ? 0 : surface_.state.thickness + other.state.thickness;
  // Between cloths the points keep the whole thickness, so edges at half of it are seldom listed.
  const float edgeGap = surface_.isRope() && other.isRope()
                            ? 0
                            : std::max(hasRope ? thickness : thickness / 2, kEdgeGap * scale);
  const float friction =
      isSelf ? self.friction : sqrt(surface_.state.friction * other.state.friction);
  PairSearch wanted{kind, edgeGap, thickness, kTolerance * scale, friction};
  if (isSelf && !self.leaves.empty()) {
    surface_.tree().refit(selfMarks_, [&](int leaf) { return Mark{self.leaves[leaf] != 0}; });
    wanted.marks = selfMarks_;
  }
  if (kind == kPoint && !isSelf) {
    if (!hasRope) wanted.gap = std::max(thickness, kPointGap * scale);
    // Cloth that is held keeps its place among other such cloth.
    const auto isHeld = [](const Surface& each) {
      return each.isHeld() && !each.isRope() && !each.hasTargetShape();
    };
    wanted.mayBeLayered = isHeld(surface_) && isHeld(other);
  }
  findPairs(surface_, other, wanted, pairs_, maxPairsOf(surface_), work);
}

void SurfaceContacts::addContacts(WorkAccount& work) {
  std::array<std::array<Pair*, kLanes>, 2> waiting{};
  std::array<size_t, 2> counts{};
  const auto flush = [&](int kind) {
    if (counts[kind] > 0) addFour(std::span(waiting[kind]).first(std::exchange(counts[kind], 0)));
    work.count(kNarrowTest);
  };
  relaxation_.begin(surface_.seconds());
  for (Pair& pair : pairs_) {
    if (pair.isParted(&Node::end, pair.gap * kNearGaps)) continue;
    const int kind = pair.kind - 1;
    waiting[kind][counts[kind]++] = &pair;
    if (counts[kind] == kLanes) flush(kind);
  }
  flush(0);
  flush(1);
  work.count(int64_t(pairs_.size()) * kBoxTest);
}

/// A pair is parted along the line between its closest places as the substep began, so that however
/// fast the two meet, each stays on its own side.
void SurfaceContacts::addFour(std::span<Pair* const> four) {
  const SimplexKind kind = four[0]->kind;
  const auto lanesOf = [&](auto part) {
    const auto at = [&](size_t lane) { return part(*four[std::min(lane, four.size() - 1)]); };
    return toLanes({at(0), at(1), at(2), at(3)});
  };
  const auto own = [&](int index) {
    return lanesOf([&](const Pair& pair) { return pair.nodes[index]->start + pair.offset; });
  };
  const auto theirs = [&](int index) {
    return lanesOf([&](const Pair& pair) { return pair.nodes[index]->start; });
  };
  const Vec3x4 last = own(kind - 1);
  const auto [weights, otherWeights, apart] =
      findClosest(kind, {own(0), last, last}, {theirs(kind), theirs(kind + 1), theirs(3)});
  const Float4 distances = length(apart);
  const Vec3x4 normals = apart * (1 / (distances + kTinySquare));

  for (int lane = 0; lane < int(four.size()); ++lane) {
    Pair& pair = *four[lane];
    pair.setPlaces(getLane(weights, lane), getLane(otherWeights, lane), getLane(normals, lane));
    if (kind == kPoint) {
      // A triangle that lies behind the point's last one adds nothing. There may be five of those.
      Float4& known = pair.nodes[0]->apart;
      const Float4 found = pair.normal * distances[lane];
      if (dot(found, known) > 0.99F * dot(known, known)) continue;
      known = found;
    }
    const float shift = dot(pair.normal, pair.weighed(&Node::shift));
    const float overlap = pair.gap - distances[lane];
    const float step = std::max(0.0F, overlap - pair.slop) * kRecoveryRate * surface_.seconds();
    const float recovery = std::max(0.0F, std::min(step, overlap) - shift);
    for (Node* node : pair.nodes) {
      node->touch();
      node->isPaired = node->isPushed = true;
      node->isLayered |= pair.side != 0;
    }
    if (pair.side != 0) {
      for (Surface* each : {&surface_, pair.other}) each->state.layersDepth = each->cappedSpacing();
    }
    if (recovery > 0) {
      const Float4 moves = pair.shares() * recovery;
      forEachLane(
          [&](int index) { pair.nodes[index]->move(Float4{}, pair.normal * moves[index]); });
    }
    const float room = std::max(0.0F, shift + recovery - overlap);
    const bool letsGo = pair.maxPush < ContactLimits::kNone &&
                        -dot(pair.normal, pair.weighed(&Node::motion)) - room > pair.maxPush;
    relaxation_.add(pair, room, letsGo ? surface_.state.limits.weakPush : ContactLimits::kNone);
  }
}

void SurfaceContacts::addSupports() {
  for (Node* node : surface_.touched()) {
    if (!node->isPaired || node->isInside || !any(node->firmSide() != 0)) continue;
    relaxation_.addSupport(*node, scramble(uint32_t(node - &surface_.node(0)), 0));
  }
}

void SurfaceContacts::noteTouches() const {
  relaxation_.forEachPressed([&](const Pair& pair) {
    if (pair.other == &surface_) return;
    const Mask4 isFirst = pair.weights == maxLane(pair.weights);
    const Mask4 isSecond = pair.weights == minLane(pair.weights);
    Touches& own = *surface_.state.touches;
    Touches& theirs = *pair.other->state.touches;
    for (int index = 0; index < 4; ++index) {
      if (isFirst[index] != 0) own.note(surface_.pointOf(*pair.nodes[index]), theirs.bodyId);
      if (isSecond[index] != 0) theirs.note(pair.other->pointOf(*pair.nodes[index]), own.bodyId);
    }
  });
}

}  // namespace cg
