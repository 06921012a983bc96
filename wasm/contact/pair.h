// A point against a triangle, or an edge against an edge, of two surfaces or of one.
#pragma once

#include <array>
#include <functional>

#include "contact/node.h"
#include "geometry/approach.h"

namespace cg {

struct Pair {
  Float4 offset;     ///< m, from the second surface's origin to the first's
  Float4 normal{};   ///< from the second to the first, when it was last measured
  Float4 weights{};  ///< of the nodes at the closest places; the second's are negative
  /// The first's one or two, and then the second's.
  std::array<Node*, 4> nodes{};
  SimplexKind kind;  ///< the first's
  /// The two are being untangled, so the guard lets them through and friction does not hold them.
  bool isCrossing;
  bool firstGrips;  ///< friction is worked out for the first's nodes, or else for the second's
  /// The guard has had to sweep it, so its normal may not part the two as the substep starts.
  bool wasSwept = false;
  float gap;        ///< m
  float friction;
  float maxPush;  ///< see ContactLimits, as for the next
  float maxRecovery;

  /// The sum of some part of each node, by their weights.
  template <class Part>
  [[nodiscard, gnu::always_inline]] Float4 weighed(Part part) const {
    const auto of = [&](int index) { return std::invoke(part, *nodes[index]) * weights[index]; };
    return of(0) + of(1) + of(2) + of(3);
  }
  [[nodiscard]] Float4 inverseMasses() const {
    return Float4{nodes[0]->inverseMass, nodes[1]->inverseMass, nodes[2]->inverseMass,
                  nodes[3]->inverseMass};
  }
  [[nodiscard]] bool isFirst(const Node& node) const {
    return &node == nodes[0] || &node == nodes[kind - 1];
  }
  /// Those of the other side from one of its nodes, as positive numbers, and 0 for the rest.
  [[nodiscard]] Float4 weightsFacing(const Node& node) const {
    return max(isFirst(node) ? -weights : weights, Float4{});
  }
  /// Whether a plane across the normal parts all of the first from all of the second by `metres`.
  [[nodiscard, gnu::always_inline]] bool isParted(Float4 Node::*place, float metres) const {
    const Float4 first = nodes[0]->*place + offset;
    const Float4 last = nodes[kind - 1]->*place + offset;
    const Vec3x4 spans = toLanes({first - nodes[kind]->*place, first - nodes[3]->*place,
                                  last - nodes[2]->*place, last - nodes[3]->*place});
    return !any(dot(spans, splat(fromPoint(normal))) <= metres);
  }
  /// How each node moves for each metre that the two are parted. What lies on a solid, or on a
  /// layer that does, cannot give way towards it. So a stack is firm after one pass from the bottom
  /// up (Guendelman, Bridson and Fedkiw 2003).
  struct Parting {
    std::array<Float4, 4> moves;
    Float4 impulses;  ///< kg
    Float4 blocked;   ///< the fraction of each that its support takes
  };
  [[nodiscard]] Parting part() const {
    constexpr float kMinMobility = 0.1F;  // of that with no supports
    Parting result;
    const Float4 free = inverseMasses();
    for (int index = 0; index < 4; ++index) {
      const Float4 away = index < kind ? normal : -normal;
      const Float4 support =
          any(nodes[index]->pressure != 0) ? nodes[index]->pressure : nodes[index]->support;
      const float into = std::min(0.0F, dot(away, support));
      result.moves[index] = away - support * into;
      result.blocked[index] = into * into;
    }
    const float inverseMass = max(inverseMassAt(weights, free * (1 - result.blocked)),
                                  kMinMobility * inverseMassAt(weights, free) + kTinySquare);
    result.impulses = abs(weights) / inverseMass;
    for (int index = 0; index < 4; ++index)
      result.moves[index] *= result.impulses[index] * free[index];
    return result;
  }
  /// Takes one lane of the closest places.
  void setPlaces(Vec3 own, Vec3 other, Vec3 apart) {
    weights = kind == kPoint ? Float4{1, -other.x, -other.y, -other.z}
                             : Float4{own.x, own.y, -other.x, -other.y};
    normal = toPoint(apart);
  }
};

}  // namespace cg
