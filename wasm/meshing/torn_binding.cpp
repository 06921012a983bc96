#include "meshing/torn_binding.h"

#include <algorithm>
#include <utility>

namespace cg {

/// A corner's lead is positive on its own side of the line through the places where its edges
/// parted.
[[gnu::cold]] Binding keepOneSide(Binding binding, const MeshTopology& topology,
                                  const Tearing& tearing) {
  constexpr float kLeast = 1e-4F;
  Triangle& particles = binding.particles;
  std::array<float, 3>& weights = binding.weights;
  const auto brokenEdge = [&](int from, int to) {
    const int edge = topology.edgeBetween(particles[from], particles[to]);
    return edge != MeshTopology::kNone && tearing.damage().broken(edge) ? edge
                                                                        : MeshTopology::kNone;
  };
  int side = 0;
  float greatest = -1 / kTinySquare;
  for (int corner = 0; corner < 3; ++corner) {
    float lead = weights[corner];
    int broken = 0;
    for (const int other : {(corner + 1) % 3, (corner + 2) % 3}) {
      const int edge = brokenEdge(corner, other);
      if (edge == MeshTopology::kNone) continue;
      const float along = std::max(tearing.partedAt(edge, particles[corner]), kLeast);
      lead -= weights[other] * (1 - along) / along;
      ++broken;
    }
    if (broken == 2 && lead < 0) lead /= kLeast;
    if (lead <= greatest) continue;
    greatest = lead;
    side = corner;
  }
  std::swap(particles[0], particles[side]);
  std::swap(weights[0], weights[side]);
  for (const int other : {1, 2}) {
    if (brokenEdge(0, other) != MeshTopology::kNone) weights[0] += std::exchange(weights[other], 0);
  }
  return binding;
}

[[gnu::cold]] bool areJoined(int a, int b, const MeshTopology& topology, const Damage& damage) {
  if (a == b) return true;
  const int between = topology.edgeBetween(a, b);
  if (between != MeshTopology::kNone) return !damage.broken(between);
  bool isNearTear = false;
  for (const int edge : topology.edgesAt[a]) {
    const int onward = topology.edgeBetween(topology.edges[edge].other(a), b);
    if (onward == MeshTopology::kNone) continue;
    if (!damage.broken(edge) && !damage.broken(onward)) return true;
    isNearTear = true;
  }
  return !isNearTear;
}

}  // namespace cg
