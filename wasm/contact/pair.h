// A point against a triangle, or an edge against an edge, of two surfaces or of one.
#pragma once

#include <array>
#include <functional>

#include "contact/node.h"
#include "geometry/approach.h"

namespace cg {

class Surface;

struct Pair {
  Float4 offset;     ///< m, from the second surface's origin to the first's
  Float4 normal{};   ///< from the second to the first, when it was last measured
  Float4 weights{};  ///< of the nodes at the closest places; the second's are negative
  /// The first's one or two, and then the second's.
  std::array<Node*, 4> nodes{};
  Surface* other;    ///< the second
  SimplexKind kind;  ///< the first's
  /// The guard has had to sweep it, so its normal may not part the two as the substep starts.
  bool wasSwept = false;
  bool isCrossing = false;  ///< both of its elements have lately passed through cloth
  int8_t side = 0;  ///< between layers, 1 if the point is in front of the triangle and -1 if behind
  uint32_t key;     ///< the same in every search
  float gap;        ///< m
  float slop;       ///< m of the gap that is not won back once it has been lost
  float friction;
  float maxPush;  ///< see ContactLimits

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
  /// How far each node moves for each metre that the two are parted.
  [[nodiscard]] Float4 shares() const {
    const Float4 each = inverseMasses();
    return weights * each / (inverseMassAt(weights, each) + kTinySquare);
  }
  /// Whether a plane across the normal parts all of the first from all of the second by `metres`.
  [[nodiscard, gnu::always_inline]] bool isParted(Float4 Node::*place, float metres) const {
    const Float4 first = nodes[0]->*place + offset;
    const Float4 last = nodes[kind - 1]->*place + offset;
    const Vec3x4 spans = toLanes({first - nodes[kind]->*place, first - nodes[3]->*place,
                                  last - nodes[2]->*place, last - nodes[3]->*place});
    return !any(dot(spans, splat(fromPoint(normal))) <= metres);
  }
  /// Takes one lane of the closest places.
  void setPlaces(Vec3 own, Vec3 other, Vec3 apart) {
    weights = kind == kPoint ? Float4{1, -other.x, -other.y, -other.z}
                             : Float4{own.x, own.y, -other.x, -other.y};
    normal = toPoint(apart);
  }
};

}  // namespace cg
