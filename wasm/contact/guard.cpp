#include "contact/guard.h"

namespace cg {
namespace {

constexpr int kPushRounds = 5;
/// The guard keeps this fraction of a pair's gap, or what the pair starts with if that is less.
constexpr float kGuardGap = 0.2F;

/// Returns how many metres too near the pair comes.
float measure(Pair& pair, float gap) {
  std::array<Packet, 2> sides;
  for (int corner = 0; corner < 3; ++corner) {
    const Node& own = *pair.nodes[std::min(corner, pair.kind - 1)];
    const Node& theirs = *pair.nodes[std::min(pair.kind + corner, 3)];
    sides[0].start[corner] = splat(fromPoint(own.start + pair.offset));
    sides[0].move[corner] = splat(fromPoint(own.end - own.start));
    sides[1].start[corner] = splat(fromPoint(theirs.start));
    sides[1].move[corner] = splat(fromPoint(theirs.end - theirs.start));
  }
  const auto [weights, otherWeights, normal, before, after] =
      findApproach(pair.kind, sides[0], sides[1], splat(gap));
  pair.setPlaces(getLane(weights, 0), getLane(otherWeights, 0), getLane(normal, 0));
  const float kept = std::min(gap, before[0]);
  return after[0] < kept / 2 ? kept - after[0] : 0;
}

/// Less whatever would take a node into the solid that it lies on.
Float4 alongSupport(const Node& node, Float4 move) {
  return move - node.firmSide() * std::min(0.0F, dot(move, node.firmSide()));
}

/// Whether solids press its two sides together.
bool isSqueezed(const Pair& pair) {
  constexpr float kFacingCosine = 0.5F;
  std::array<bool, 2> isPressed{};
  for (int index = 0; index < 4; ++index) {
    const bool isFirst = index < pair.kind;
    const float cosine = dot(pair.nodes[index]->firmSide(), pair.normal);
    isPressed[isFirst ? 0 : 1] |= (isFirst ? -cosine : cosine) > kFacingCosine;
  }
  return isPressed[0] && isPressed[1];
}

/// What lies on a solid cannot give way towards it, so the other side moves further.
void pushApart(const Pair& pair, float depth) {
  constexpr float kMinMobility = 0.1F;  // of that with no supports
  const Float4 free = pair.inverseMasses();
  std::array<Float4, 4> ways;
  Float4 mobility;
  for (int index = 0; index < 4; ++index) {
    ways[index] = alongSupport(*pair.nodes[index], index < pair.kind ? pair.normal : -pair.normal);
    mobility[index] = dot(ways[index], ways[index]);
  }
  const float inverseMass = max(inverseMassAt(pair.weights, free * mobility),
                                kMinMobility * inverseMassAt(pair.weights, free) + kTinySquare);
  const Float4 metres = abs(pair.weights) * free * (depth / inverseMass);
  for (int index = 0; index < 4; ++index)
    pair.nodes[index]->move(ways[index] * metres[index], Float4{});
}

/// The nodes take the move of a pin or a zone that is among them, or else their mean move.
void joinZone(const Pair& pair) {
  constexpr float kFixedMass = 1e6F;  // kg
  Float4 momentum{};
  float total = 0;
  for (const Node* node : pair.nodes) {
    const float mass =
        node->isInZone || node->inverseMass == 0 ? kFixedMass : 1 / node->inverseMass;
    momentum += (node->end - node->start) * mass;
    total += mass;
  }
  for (Node* node : pair.nodes) {
    if (node->inverseMass == 0) continue;
    node->move(alongSupport(*node, node->start + momentum / total - node->end), Float4{});
    node->shift = Float4{};
    node->isInZone = true;
  }
}

}  // namespace

bool guard(std::span<Pair> pairs, int round, WorkAccount& work) {
  if (work.isSpent()) return false;
  bool hasMoved = false;
  work.count(int64_t(pairs.size()) * kBoxTest);
  for (Pair& pair : pairs) {
    const float gap = kGuardGap * pair.gap;
    pair.wasSwept =
        !pair.isParted(&Node::end, gap / 2) || (pair.wasSwept && !pair.isParted(&Node::start, 0));
    if (!pair.wasSwept) continue;
    if (work.isSpent()) break;
    work.count(2 * kNarrowTest);
    const float depth = measure(pair, gap);
    if (depth == 0 || depth > pair.maxPush) continue;
    // Between two solids the only way apart is sideways, and many times as far.
    if (isSqueezed(pair)) continue;
    round < kPushRounds ? pushApart(pair, depth) : joinZone(pair);
    hasMoved = true;
  }
  return hasMoved;
}

}  // namespace cg
