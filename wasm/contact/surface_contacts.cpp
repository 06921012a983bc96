#include "contact/surface_contacts.h"

#include <algorithm>
#include <utility>

namespace cg {
namespace {

// These are in spacings. Points are held far enough off triangles that edges seldom come near each
// other, because the search for those is the slowest.
constexpr float kPointGap = 0.6F;
constexpr float kEdgeGap = 0.2F;
constexpr float kTolerance = 0.2F;
/// m. Coarser cloth counts as this fine, or its layers would lie far apart.
constexpr float kMaxSpacing = 0.04F;
/// Ropes within this many gaps are solved, because other contacts may push them together.
constexpr float kRopeMargin = 1.1F;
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

/// Both are in metres. It also notes the loads for friction, and passes a support on to the layer
/// that has been pushed.
void pushPair(const Pair& pair, float push, float recovery) {
  constexpr float kFirm = 0.7F;
  const auto [moves, impulses, blocked] = pair.part();
  const Mask4 isFirst = pair.weights > 0;
  const Float4 firm = blocked * pair.weights;
  const float firstFirm = sumLanes(max(firm, Float4{}));
  const float secondFirm = -sumLanes(min(firm, Float4{}));
  // Friction is worked out for the layer on top.
  const bool firstGrips =
      std::max(firstFirm, secondFirm) > kFirm ? secondFirm > firstFirm : pair.firstGrips;
  for (int index = 0; index < 4; ++index) {
    if (pair.weights[index] == 0) continue;
    Node& node = *pair.nodes[index];
    const float impulse = impulses[index] * push;
    node.move(moves[index] * push, moves[index] * recovery);
    node.borne += blocked[index] * impulse;
    if (pair.isCrossing) continue;
    if ((isFirst[index] != 0 ? secondFirm : firstFirm) > kFirm && !any(node.support != 0)) {
      node.support = isFirst[index] != 0 ? pair.normal : -pair.normal;
    }
    if ((isFirst[index] != 0) != firstGrips || impulse == 0) continue;
    node.pairGrip += pair.friction * impulse;
    if (impulse <= node.hardestPush) continue;
    node.hardestPush = impulse;
    node.hardest = &pair;
  }
}

/// Friction between one node and a place on the other surface. A node that a solid still has the
/// grip to hold does not give way, or each layer would creep over the one beneath it.
void holdBack(Node& node, const Pair& pair, bool mayHold) {
  const Float4 weights = pair.weightsFacing(node);
  const Float4 inverseMasses = pair.inverseMasses();
  Float4 slid = node.motion();
  for (int index = 0; index < 4; ++index) slid -= pair.nodes[index]->motion() * weights[index];
  // What is left along the normal is rocking, which friction damps too.
  slid -=
      pair.normal * (dot(pair.normal, pair.weighed(&Node::motion)) * (pair.isFirst(node) ? 1 : -1));
  const float distance = sqrt(dot(slid, slid) + kTinySquare);
  const float theirs = inverseMassAt(weights, inverseMasses);
  const auto impulseFor = [&](float inverseMass) {
    return std::min(distance / (inverseMass + kTinySquare), node.pairGrip);
  };
  const Float4 grips{pair.nodes[0]->grip, pair.nodes[1]->grip, pair.nodes[2]->grip,
                     pair.nodes[3]->grip};
  const bool theyHold =
      mayHold && !any(weights * inverseMasses * impulseFor(node.inverseMass) > grips);
  const float impulse = impulseFor(node.inverseMass + (theyHold ? 0 : theirs));
  node.end -= slid * (impulse * node.inverseMass / distance);
  for (int index = 0; index < 4; ++index) {
    const float metres = impulse * weights[index] * inverseMasses[index];
    if (theyHold) {
      pair.nodes[index]->grip -= metres;
    } else {
      pair.nodes[index]->end += slid * (metres / distance);
    }
  }
  node.pairGrip -= impulse;
  if (theyHold) node.grip += std::exchange(node.pairGrip, 0) * node.inverseMass;
}

}  // namespace

float maxPairReach(const Surface& surface) {
  return surface.state.thickness + surface.state.maxRadius +
         (kPointGap + kTolerance) * scaleOf(surface) / 2;
}

SurfaceContacts::SurfaceContacts(Surface& surface)
    : surface_(surface), forecast_(surface.particles().blocks()),
      relaxation_(surface.isRope() ? maxPairsOf(surface) / 2 : 0) {
  pairs_.reserve(maxPairsOf(surface));
}

bool SurfaceContacts::isStale() const {
  const float maxStray = (kEdgeGap + kTolerance) * scaleOf(surface_) * 0.75F;
  return self.hasGrown || !forecast_.holds(surface_.particles(), surface_.state.substep, maxStray);
}

void SurfaceContacts::beginSearch(WorkAccount& work) {
  pairs_.clear();
  self.hasGrown = false;
  forecast_.record(surface_.particles(), surface_.state.substep);
  surface_.predictPaths(forecast_);
  surface_.refit(true);
  work.count(int64_t{4} * kBoxTest * surface_.pointCount());
}

void SurfaceContacts::find(Surface& other, const PairSearch& search, WorkAccount& work) {
  findPairs(surface_, other, search, pairs_, maxPairsOf(surface_), work);
}

void SurfaceContacts::search(SurfaceContacts& other, WorkAccount& work) {
  Surface& second = other.surface_;
  const auto rank = [](const Surface& each) {
    return std::pair(each.isRope(), each.state.spacing);
  };
  if (rank(second) < rank(surface_)) return other.search(*this, work);
  const bool isSelf = &other == this;
  const float scale = std::min(scaleOf(surface_), scaleOf(second));
  const float thickness = isSelf ? 0 : surface_.state.thickness + second.state.thickness;
  const float edgeGap = surface_.isRope() ? 0 : std::max(second.isRope() ? thickness : thickness / 2, kEdgeGap * scale);
  const float friction =
      isSelf ? self.friction : sqrt(surface_.state.friction * second.state.friction);
  PairSearch wanted{kSegment, edgeGap, kTolerance * scale, friction,
                    isSelf ? self.leaves : std::span<const uint8_t>()};
  const PairSearch edges = wanted;
  wanted.kind = kPoint;
  if (!second.isRope() && !isSelf) wanted.gap = std::max(thickness, kPointGap * scale);
  if (!second.isRope()) find(second, wanted, work);
  if (!surface_.isRope() && !isSelf) other.find(surface_, wanted, work);
  find(second, edges, work);
}

void SurfaceContacts::solveNormals(WorkAccount& work) {
  std::array<std::array<Pair*, kLanes>, 2> waiting{};
  std::array<size_t, 2> counts{};
  const auto flush = [&](int kind) {
    if (counts[kind] > 0) solveFour(std::span(waiting[kind]).first(std::exchange(counts[kind], 0)));
    work.count(kNarrowTest);
  };
  relaxation_.clear();
  for (Pair& pair : pairs_) {
    if (pair.isParted(&Node::end, pair.gap * (isBetweenRopes(pair) ? kRopeMargin : 1))) continue;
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
void SurfaceContacts::solveFour(std::span<Pair* const> four) {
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
    const float closing = -dot(pair.normal, pair.weighed(&Node::motion));
    const float shift = dot(pair.normal, pair.weighed(&Node::shift));
    const float overlap = pair.gap - distances[lane];
    if (isBetweenRopes(pair)) {
      pushPair(pair, 0, std::max(0.0F, std::min(overlap, pair.maxRecovery) - shift));
      relaxation_.add(pair, std::max(0.0F, shift - overlap));
      continue;
    }
    const float depth = overlap + closing - shift;
    if (depth <= 0) continue;
    // The untangler's shifts are not undone.
    const float undone = pair.isCrossing ? 0 : shift;
    const auto [push, recovery] =
        Response<float>(depth, overlap - shift + undone, undone, false,
                        {pair.maxPush, surface_.state.limits.weakPush, pair.maxRecovery});
    pushPair(pair, push, recovery);
  }
}

void SurfaceContacts::addSupports() {
  if (!surface_.isRope()) return;
  for (Node* node : surface_.touched()) {
    if (node->isPushed && node->supportFriction > 0) relaxation_.addSupport(*node);
  }
}

void SurfaceContacts::passLoadsDown() {
  for (Node* each : std::span(surface_.touched())) {
    Node& node = *each;
    if (node.borne == 0) continue;
    if (node.grip > 0) {
      node.addGrip(node.supportFriction * node.borne * node.inverseMass, node.carry / node.grip);
    } else if (node.pairGrip > 0) {
      const Pair& pair = *node.hardest;
      node.pairGrip += pair.friction * node.borne;
      const Float4 loads = pair.weightsFacing(node) * node.borne;
      forEachLane([&](int index) { pair.nodes[index]->borne += loads[index]; });
    }
  }
}

void SurfaceContacts::applyFriction(bool mayHold) {
  for (Node* node : surface_.touched()) {
    if (node->pairGrip > 0) holdBack(*node, *node->hardest, mayHold);
  }
}

}  // namespace cg
