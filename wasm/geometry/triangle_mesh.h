// A collider's rigid triangles, in a bounding volume hierarchy. Both sides of a triangle are solid.
// A mesh that is closed and faces outwards also has an inside.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "geometry/bvh.h"
#include "geometry/proximity.h"
#include "geometry/topology.h"

namespace cg {

/// The nearest place on a solid's surface, as seen from a point.
struct SurfacePoint {
  Vec3 normal;     ///< out of the solid
  float distance;  ///< m, negative inside
};

class TriangleMesh {
 public:
  /// Null if no triangle has three distinct corners.
  static std::unique_ptr<const TriangleMesh> build(std::span<const Vec3d> positions,
                                                   std::span<const uint32_t> indices);
  /// The `points` must be welded.
  TriangleMesh(std::span<const Vec3> points, const MeshTopology& topology);

  [[nodiscard]] const Box& bounds() const { return boxes_[Bvh::kRoot]; }
  [[nodiscard]] uint64_t hash() const { return hash_; }
  /// False only if the box is clear of every triangle.
  [[nodiscard]] bool mayTouch(const Box& box) const;
  [[nodiscard]] bool contains(Vec3 point) const;
  /// The distance is `reach` if the point is outside, and nothing is nearer than that.
  [[nodiscard]] SurfacePoint nearest(Vec3 point, float reach) const;
  /// Offers the triangles that a moving point may come within `reach` of.
  void findTriangles(Vec3 point, Vec3 move, float reach, NearestFew& found) const;

  /// Calls `visit(from, to)` for the edges that stand out and are over `minLength` long, or for the
  /// corners of such edges of any length. Some may lie outside `box`.
  template <class Visit>
  void forEachFeature(SimplexKind kind, const Box& box, float minLength, Visit visit) const {
    const auto enters = [&](int node) {
      return longestEdge_[node].length > minLength && boxes_[node].overlaps(box);
    };
    tree_.forEachLeaf(enters, [&](int index) {
      const Leaf& leaf = leaves_[index];
      for (int bits = kind == kPoint ? leaf.corners : leaf.edges; bits != 0; bits &= bits - 1) {
        const int lane = __builtin_ctz(bits) % kLanes;
        const int corner = __builtin_ctz(bits) / kLanes;
        visit(getLane(leaf.triangles[corner], lane),
              getLane(leaf.triangles[(corner + kind - 1) % 3], lane));
      }
    });
  }

 private:
  struct Leaf {
    Corners4 triangles;  ///< a lane with none is the first one's first corner, three times
    /// Bit 4 × corner + lane is set in one triangle for each corner and each edge that stands out.
    uint16_t corners = 0;
    uint16_t edges = 0;
  };

  struct Longest {
    float length = 0;  ///< m

    void include(Longest other) { length = std::max(length, other.length); }
  };

  void markFeatures(std::span<const Vec3> points, const MeshTopology& topology);
  void searchNearest(int node, Vec3 point, Vec3& separation, float& squared) const;

  Bvh tree_;
  std::vector<Leaf> leaves_;
  std::vector<Box> boxes_;            ///< for each node
  std::vector<Longest> longestEdge_;  ///< for each node, among its features' edges
  bool hasInside_;
  uint64_t hash_;
};

}  // namespace cg
