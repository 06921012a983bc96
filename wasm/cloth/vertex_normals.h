// Smooth normals from triangles, for a cloth that is no grid, or no longer a whole one.
#pragma once

#include <span>
#include <vector>

#include "cloth/state.h"
#include "geometry/topology.h"

namespace cg {

/// All of it is scratch.
class VertexNormals {
 public:
  VertexNormals(const MeshTopology& topology, const Grid& grid);

  /// Takes each particle's xyz and a spare, `blend` of the way through the last tick. The caller
  /// may move them.
  std::span<Float4> load(const ClothState& cloth, float blend);
  /// Sums the normals of the whole triangles.
  void update(const Damage& damage);
  /// Writes what Air::areaNormals takes, from the last update.
  void writeAreaNormals(std::span<const float> inverseMass, std::span<Vec3x4> out) const;

  [[nodiscard]] std::span<const Float4> points() const { return points_; }
  /// Scales the sums to unit length, in place. A particle in no whole triangle has zero.
  std::span<const Float4> normalize();

 private:
  const MeshTopology& topology_;
  Grid grid_;
  std::vector<Float4> points_;
  /// For each particle, the sum of its triangles' normals, each times twice the triangle's area.
  std::vector<Float4> sums_;
};

}  // namespace cg
