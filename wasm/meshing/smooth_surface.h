// A finer mesh that follows a whole cloth's own. A coarse grid gains rows and columns on curves
// through its particles, and every border gains a hem. The cloth's vertices come first.
#pragma once

#include <span>
#include <vector>

#include "cloth/cloth.h"
#include "meshing/hem.h"
#include "meshing/splines.h"

namespace cg {

class SmoothSurface {
 public:
  /// `plain` has the triangles of the whole cloth.
  SmoothSurface(const Cloth& cloth, const Mesh& plain);

  /// `sewn` is empty, or is 1 for each vertex of `plain` that is on a seam and 0 for the others.
  void write(const Cloth& cloth, const Mesh& plain, std::span<const uint8_t> sewn);
  /// Takes a value for each vertex of the mesh, and fills in those that `plain` lacks.
  template <class Value>
  void interpolate(std::span<Value> values) const {
    grid_.interpolate(values);
    hem_.interpolate(values);
  }

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }

 private:
  void refineGrid(const Grid& grid, const VertexMap& map, const Mesh& plain);
  void hemBorders(const VertexMap& map, float radius);

  Mesh mesh_;
  Splines grid_;
  Hem hem_;
  std::vector<float> freedom_;  ///< scratch; see CurveLimits
};

}  // namespace cg
