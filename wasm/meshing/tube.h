// A rope's surface: its cross-section swept along a Catmull-Rom spline through its points.
#pragma once

#include <span>
#include <vector>

#include "meshing/mesh.h"
#include "rope/desc.h"
#include "rope/state.h"

namespace cg {

class Tube {
 public:
  /// Reserves the mesh's memory. After this, nothing here allocates.
  Tube(int points, const TubeShape& shape, Mesh& mesh);

  /// Lays out the triangles for the segments that are whole.
  void layOut(std::span<const ChainSegment> segments, Mesh& mesh);
  void write(std::span<const Vec3> points, std::span<const Vec3> normals,
             std::span<const PointSettings> settings, Mesh& mesh) const;

 private:
  struct Piece {
    int first;
    int last;
    bool capped;
  };

  struct Ring {
    Vec3 centre;
    Vec3 tangent;
    Vec3 x;
    Vec3 y;
    float radius;
  };

  void addRings(int count, float firstV, float lastV, Mesh& mesh) const;
  /// Each returns the vertex after its last.
  int writeRing(int vertex, const Ring& ring, OutlinePoint cap, Mesh& mesh) const;
  int writeCap(int vertex, const Ring& end, float outwards, Mesh& mesh) const;

  std::vector<OutlinePoint> profile_;
  std::vector<OutlinePoint> cap_;
  int subdivisions_;
  std::vector<Piece> pieces_;
};

}  // namespace cg
