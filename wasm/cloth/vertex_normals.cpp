#include "cloth/vertex_normals.h"

#include <algorithm>

#include "math/scalar.h"

namespace cg {
namespace {

/// The cross product of two vectors that each hold xyz and a spare.
Float4 crossXyz(Float4 a, Float4 b) {
  const auto yzx = [](Float4 v) { return __builtin_shufflevector(v, v, 1, 2, 0, 3); };
  return yzx(a * yzx(b) - yzx(a) * b);
}

}  // namespace

[[gnu::cold]] VertexNormals::VertexNormals(const MeshTopology& topology, const Grid& grid)
    : topology_(topology),
      grid_(grid),
      points_(grid.particles()),
      sums_((grid.particles() + kLanes - 1) / kLanes * kLanes) {}

std::span<Float4> VertexNormals::load(const ClothState& cloth, float blend) {
  const Vec3x4* now = cloth.particles.position.data();
  const Vec3x4* before = cloth.previousPosition.data();
  const int slots = grid_.slots();
  for (int row = 0, block = 0; row < grid_.rows; ++row) {
    Float4* points = &points_[grid_.particle(row, 0)];
    for (int slot = 0; slot < slots; ++slot, ++block) {
      const auto four = toPoints(mix(now[block], before[block], 1 - blend));
      forEachLane([&](int lane) {
        if (lane * slots + slot < grid_.columns) points[lane * slots + slot] = four[lane];
      });
    }
  }
  return points_;
}

void VertexNormals::update(const Damage& damage) {
  std::ranges::fill(sums_, Float4{});
  const Float4* points = points_.data();
  Float4* sums = sums_.data();
  int triangle = 0;
  for (const auto [a, b, c] : topology_.triangles) {
    if (damage.torn(triangle++)) continue;
    const Float4 normal = crossXyz(points[b] - points[a], points[c] - points[a]);
    sums[a] += normal;
    sums[b] += normal;
    sums[c] += normal;
  }
}

void VertexNormals::writeAreaNormals(std::span<const float> inverseMass,
                                     std::span<Vec3x4> out) const {
  const int slots = grid_.slots();
  for (int row = 0, block = 0; row < grid_.rows; ++row) {
    const int first = grid_.particle(row, 0);
    for (int slot = 0; slot < slots; ++slot, ++block) {
      std::array<Float4, kLanes> four;
      forEachLane([&](int lane) {
        const int column = lane * slots + slot;
        // The sum is of twice the areas, and a particle has a third of each.
        four[lane] = column < grid_.columns ? sums_[first + column] *
                                                  (kFabricDensity / 6 * inverseMass[first + column])
                                            : Float4{};
      });
      out[block] = toLanes(four);
    }
  }
}

std::span<const Float4> VertexNormals::normalize() {
  for (size_t first = 0; first < sums_.size(); first += kLanes) {
    Float4* sum = &sums_[first];
    const Vec3x4 four = toLanes({sum[0], sum[1], sum[2], sum[3]});
    const Float4 scale = 1 / sqrt(dot(four, four) + kTinySquare);
    forEachLane([&](int lane) { sum[lane] *= scale[lane]; });
  }
  return sums_;
}

}  // namespace cg
