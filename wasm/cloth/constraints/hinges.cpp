#include "cloth/constraints/hinges.h"

#include "cloth/build/quads.h"
#include "cloth/constraints/colouring.h"

namespace cg {
namespace {

struct Hinge {
  std::array<int, 4> particles;
  float shape;
};

/// The angle at four hinges, and its gradient at each of their particles.
struct Dihedral {
  Float4 cosine;
  Float4 sine;
  std::array<Vec3x4, 4> gradient;
};

[[gnu::always_inline]] inline Dihedral measure(const std::array<Vec3x4, 4>& point) {
  // This keeps the gradient of a collapsed wing finite: its area counts as at least this much of
  // the edge's length squared.
  constexpr float kMinArea = 1e-3F;
  const Vec3x4 edge = point[1] - point[0];
  const Float4 perLength = 1 / sqrt(dot(edge, edge) + 1e-18F);
  // In units of the edge's length, no product below can leave the range of a float.
  const Vec3x4 axis = edge * perLength;
  const Vec3x4 left = (point[2] - point[0]) * perLength;
  const Vec3x4 right = (point[3] - point[0]) * perLength;
  const Vec3x4 leftNormal = cross(axis, left);
  const Vec3x4 rightNormal = cross(right, axis);
  const Float4 perLeft = 1 / (dot(leftNormal, leftNormal) + kMinArea * kMinArea);
  const Float4 perRight = 1 / (dot(rightNormal, rightNormal) + kMinArea * kMinArea);
  const Float4 perBoth = sqrt(perLeft * perRight);
  const Vec3x4 atLeft = leftNormal * (perLeft * perLength);
  const Vec3x4 atRight = rightNormal * (perRight * perLength);
  const Vec3x4 atEnd = Vec3x4{} - atLeft * dot(left, axis) - atRight * dot(right, axis);
  return {dot(leftNormal, rightNormal) * perBoth,
          dot(leftNormal, right) * perBoth,
          {Vec3x4{} - atLeft - atRight - atEnd, atEnd, atLeft, atRight}};
}

/// In a quad, the wing's tip is the corner next to the edge's end A, whichever way the quad is
/// split. The two tips then lie on one yarn, and the cloth bends alike on both its diagonals.
int wingTip(const MeshTopology& topology, const Quads& quads, int edge, int triangle) {
  const int corner = topology.opposite(triangle, edge);
  const int diagonal = quads.diagonalOf(triangle);
  if (diagonal == MeshTopology::kNone || diagonal == edge) return corner;
  const int end = topology.edges[edge].a;
  if (topology.edgeBetween(end, corner) != diagonal) return corner;
  const std::span<const int> halves = topology.trianglesOn[diagonal];
  return topology.opposite(halves[0] + halves[1] - triangle, diagonal);
}

std::vector<Hinge> findHinges(const MeshTopology& topology, std::span<const Vec3> rest) {
  const Quads quads(topology, rest);
  std::vector<Hinge> hinges;
  hinges.reserve(topology.edges.size());
  for (int edge = 0; edge < int(topology.edges.size()); ++edge) {
    const auto [a, b] = topology.edges[edge];
    const std::span<const int> faces = topology.trianglesOn[edge];
    for (size_t face = 1; face < faces.size(); ++face) {
      const int left = wingTip(topology, quads, edge, faces[face - 1]);
      const int right = wingTip(topology, quads, edge, faces[face]);
      const Vec3 span = rest[b] - rest[a];
      const float area =
          (length(cross(span, rest[left] - rest[a])) + length(cross(span, rest[right] - rest[a]))) /
          2;
      if (left == right || left == b || right == b || !(area > 1e-3F * dot(span, span))) continue;
      // A quad's diagonal measures twist alone, and at full weight would count it twice.
      const float weight = quads.isDiagonal(edge) ? 0.5F : 1;
      hinges.push_back({{a, b, left, right}, weight * dot(span, span) / area});
    }
  }
  return hinges;
}

}  // namespace

Hinges::Hinges(const ClothDesc& desc, const MeshTopology& topology)
    : topology_(topology), buffer_(desc.grid) {
  const std::vector<Hinge> hinges = findHinges(topology, desc.rest);
  Colouring colouring(desc.grid.particles());
  for (int hinge = 0; hinge < int(hinges.size()); ++hinge) {
    colouring.add(hinge, hinges[hinge].particles);
  }
  size_t count = 0;
  colouring.forEachInBatches([&](int /*hinge*/, int lane) { count += lane == 0 ? 1 : 0; });
  batches_.reserve(count);
  const Offsets4 spares = buffer_.spares();
  colouring.forEachInBatches([&](int hinge, int lane) {
    if (lane == 0) batches_.push_back({{spares, spares, spares, spares}});
    Hinge4& batch = batches_.back();
    std::array<Vec3x4, kCorners> rest;
    for (int corner = 0; corner < kCorners; ++corner) {
      batch.at[corner][lane] = buffer_.offsetOf(hinges[hinge].particles[corner]);
      rest[corner] = splat(desc.rest[hinges[hinge].particles[corner]]);
    }
    const Dihedral angle = measure(rest);
    batch.restCosine[lane] = angle.cosine[0];
    batch.restSine[lane] = angle.sine[0];
    batch.shape[lane] = hinges[hinge].shape;
  });
}

void Hinges::updateWeights(std::span<const float> inverseMass, const Damage& damage, float rigidity,
                           float substepSeconds) {
  const float stiffness = rigidity * kFabricDensity * substepSeconds * substepSeconds;
  for (Hinge4& batch : batches_) {
    batch.compliance = 1 / (batch.shape * stiffness + 1e-25F);
    for (int lane = 0; lane < kLanes && batch.shape[lane] > 0; ++lane) {
      std::array<int, kCorners> particles;
      bool torn = false;
      for (int corner = 0; corner < kCorners; ++corner) {
        particles[corner] = buffer_.particleAt(batch.at[corner][lane]);
        if (corner == 0 || damage.brokenEdge.empty()) continue;
        torn |= damage.broken(topology_.edgeBetween(particles[0], particles[corner]));
      }
      for (int corner = 0; corner < kCorners; ++corner) {
        batch.inverseMass[corner][lane] = torn ? 0 : inverseMass[particles[corner]];
      }
    }
  }
}

void Hinges::solve(std::span<Vec3x4> position) {
  Float4* points = buffer_.load(position);
  for (const Hinge4& batch : batches_) {
    std::array<Vec3x4, kCorners> point;
    forEachLane([&](int corner) { point[corner] = gather(points, batch.at[corner]); });
    const Dihedral angle = measure(point);
    const Float4 cosine = angle.cosine * batch.restCosine + angle.sine * batch.restSine;
    const Float4 sine = angle.sine * batch.restCosine - angle.cosine * batch.restSine;
    Float4 mobility = batch.compliance;
    forEachLane([&](int corner) {
      mobility += batch.inverseMass[corner] * dot(angle.gradient[corner], angle.gradient[corner]);
    });
    // 3 sin / (2 + cos) is within 0.3% of the angle up to 45°. It falls to zero at a half turn, so
    // a hinge that is folded flat does not chatter.
    const Float4 impulse = 3 * sine / ((2 + cosine) * mobility);
    forEachLane([&](int corner) {
      scatter(point[corner] - angle.gradient[corner] * (impulse * batch.inverseMass[corner]),
              points, batch.at[corner]);
    });
  }
  buffer_.store(position);
}

}  // namespace cg
