// A rolled hem: a smooth curve through the vertices of a border, and a thin roll along it.
// It is built afresh for each frame and never simulated, so it cannot unroll.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "meshing/mesh.h"
#include "meshing/splines.h"

namespace cg {

/// A point of a hem's cross-section. Each pair is along the cloth's normal and then away from the
/// cloth, and places are in radii from the border.
struct HemRow {
  float out, down;
  float normalOut, normalDown;
  float inset;  ///< radii from the border to the place on the cloth whose UV it has
};

/// One side of a triangle, with the cloth on its left.
struct BorderEdge {
  Segment segment;
  Uv inward;  ///< the change of UV for each radius into the cloth
};

class Hem {
 public:
  explicit Hem(std::span<const HemRow> section) : section_(section) {}

  /// Hems a closed border. Its triangles become fans, whose rims follow the curve.
  void add(std::span<const BorderEdge> border, Mesh& mesh);

  /// The lip stands `radius` metres beyond the border. A seam has none.
  void write(float radius, const CurveLimits& limits, Mesh& mesh) const;
  /// Takes a value for each vertex of the mesh, and fills in the hem's from its border.
  template <class Value>
  void interpolate(std::span<Value> values) const {
    curve_.interpolate(values);
    for (const Ring& ring : rings_) {
      std::fill_n(&values[ring.first], section_.size(), values[ring.vertex]);
    }
  }

 private:
  /// One cross-section, at a vertex of the curve.
  struct Ring {
    int before;
    int vertex;
    int after;
    int first;  ///< its own first vertex
  };

  void addRing(int before, int vertex, int after, Uv inward, Mesh& mesh);

  std::span<const HemRow> section_;
  Splines curve_;
  std::vector<Ring> rings_;
};

}  // namespace cg
