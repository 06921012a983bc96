#include "cloth/bending/hinge.h"

#include <algorithm>

namespace cg {

Vec3 placeOfTip(Vec3 u, Vec3 v, Vec3 tip) {
  const Vec3 normal = cross(u, v);
  return Vec3{dot(cross(tip, v), normal), dot(cross(u, tip), normal), dot(tip, normal)} *
         (1 / (dot(normal, normal) + kTinySquare));
}

/// The spring on the angle is that of Grinspun and others 2003, "Discrete Shells". The tip moves by
/// that angle times its height.
float hingeStiffness(Vec3 edge, Vec3 wing, Vec3 tip, bool isDiagonal) {
  const float tipArea = length(cross(edge, tip)) + 1e-15F;  // twice its triangle's
  const float area = (length(cross(edge, wing)) + tipArea) / 2;
  const float perHeight = dot(edge, edge) / tipArea;  // in lengths of the edge
  return isDiagonal ? 2 * (area / tipArea) / tipArea : perHeight * perHeight / area;
}

bool isTorn(const Hinge::Corners& particles, const MeshTopology& topology, const Damage& damage) {
  const auto [corner, u, v, tip] = particles;
  return std::ranges::any_of(
      std::array<Edge, 4>{{{corner, u}, {corner, v}, {corner, tip}, {u, tip}}}, [&](Edge ends) {
        const int edge = topology.edgeBetween(ends.a, ends.b);
        return edge != MeshTopology::kNone && damage.broken(edge);
      });
}

HingeLimits::HingeLimits(const ClothDesc& desc) : desc_(desc), claimed_(desc.rest.size()) {}

Float4 HingeLimits::leversOf(const Hinge& hinge) const {
  const auto side = [&](int from, int to) {
    return length(desc_.rest[hinge.particles[to]] - desc_.rest[hinge.particles[from]]);
  };
  const auto [a, b, c] = hinge.place;
  const Float4 inPlane{1 - a - b, a, b, 1};
  const Float4 outOfPlane = Float4{side(1, 2), side(0, 2), side(0, 1), 0} * c;
  return sqrt(inPlane * inPlane + outOfPlane * outOfPlane);
}

float HingeLimits::claimOf(const Hinge& hinge, float leverSum) const {
  constexpr float kMaxClaim = 256;  // over the spacing squared; a square grid's hinges claim 16
  return std::min(hinge.stiffness * leverSum * leverSum,
                  kMaxClaim / (desc_.particleDiameter * desc_.particleDiameter));
}

void HingeLimits::add(const Hinge& hinge) {
  const Float4 levers = leversOf(hinge);
  const float sum = sumLanes(levers);
  for (int corner = 0; corner < kLanes; ++corner) {
    claimed_[hinge.particles[corner]] += claimOf(hinge, sum) * levers[corner] / sum;
  }
}

float HingeLimits::limitOf(const Hinge& hinge) const {
  float greatest = kTinySquare;
  for (const int particle : hinge.particles) {
    greatest = std::max(greatest, claimed_[particle] * desc_.inverseMass[particle]);
  }
  const float sum = sumLanes(leversOf(hinge));
  return claimOf(hinge, sum) / (sum * sum * greatest);
}

}  // namespace cg
