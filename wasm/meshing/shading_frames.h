// Bends a mesh's own normals and tangents with the cloth, so that it is shaded as its source was.
//
// Vertices at one particle that share a normal are a smoothing group. Each group has a frame, made
// of its triangles' normal and one of their edges, and its vertices' vectors are fixed in that.
#pragma once

#include <span>
#include <vector>

#include "meshing/mesh.h"

namespace cg {

/// Either list may be empty.
struct SourceShading {
  std::span<const float> normals{};   ///< three for each vertex
  std::span<const float> tangents{};  ///< four for each vertex, the last of which is its handedness
};

class ShadingFrames {
 public:
  /// `mesh` has the whole cloth at rest, with smooth normals.
  ShadingFrames(SourceShading source, std::span<const int> particleOf, const Mesh& mesh);

  /// Whether the source is shaded in any way that smooth normals do not give.
  static bool areNeeded(SourceShading source, const Mesh& mesh);

  /// Chooses the frames from the mesh's triangles. Call it when those have changed.
  void bind(const Mesh& mesh);
  /// Replaces the smooth normals of the whole cloth's vertices, and writes their tangents.
  /// `handedness` is -1 if the mesh has been mirrored, and otherwise 1.
  void write(float handedness, Mesh& mesh);

 private:
  struct Vertex {
    int group;    ///< the first vertex of its smoothing group
    int towards;  ///< for that first vertex, the far end of the frame's edge
    Vec3 rest;
    Vec3 normal;  ///< at rest, as is `tangent`
    Vec3 tangent;
    float handedness;
    Vec3 normalInFrame;
    Vec3 tangentInFrame;
  };

  /// Calls `visit(a, b, c)` for each triangle that has no torn vertex.
  template <class Visit>
  void forEachTriangle(const Mesh& mesh, Visit visit) const;
  template <class PlaceOf>
  void sumNormals(const Mesh& mesh, PlaceOf placeOf);
  template <class PlaceOf>
  [[nodiscard]] Affine<float> frameOf(int group, PlaceOf placeOf) const;

  std::vector<Vertex> vertices_;
  std::vector<Vec3> sums_;  ///< scratch: each group's normal
};

}  // namespace cg
