// A collider's rigid triangles, in a bounding volume hierarchy. Both sides of a triangle are solid.
// Its closed shells also have an inside, and together they are one solid: their union.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "geometry/features.h"

namespace cg {

/// The nearest place on a solid's surface, as seen from a point.
struct SurfacePoint {
  Vec3 normal{};               ///< out of the solid
  float distance = Box::kFar;  ///< m, negative inside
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
  [[nodiscard]] const MeshFeatures& features() const { return features_; }

  // Each of these adds to `tests` how many fours of triangles it has tried. Their number is capped.

  [[nodiscard]] SurfacePoint nearest(Vec3 point, int& tests) const;
  /// The nearest place within `reach` metres that the tangent plane at the `first` does not hide:
  /// the other side of a crease or a slot.
  [[nodiscard]] SurfacePoint secondNearest(Vec3 point, SurfacePoint first, float reach,
                                           int& tests) const;

 private:
  struct Leaf {
    Corners4 triangles;  ///< a lane with none repeats the first
    Vec3x4 normal;
    Mask4 shell;          ///< see shells.h; a lane with no triangle is open
    Mask4 isBuried;       ///< inside other shells
    Mask4 isNearAnother;  ///< part of it may be
  };

  struct Hit {
    float score = Box::kFar;  ///< m², a little under the distance squared
    Vec3 apart{};
    const Leaf* leaf = nullptr;
    int lane = 0;
  };

  [[nodiscard]] std::vector<Exposure> findBuried();
  /// Whether any closed shell holds the point, other than one.
  [[nodiscard]] bool contains(Vec3 point, int otherThan, int& tests) const;
  /// `accepts(leaf, apart)` gives the lanes that may be hit.
  template <class Accepts>
  void search(int node, Vec3 point, Accepts& accepts, Hit& best, int& testsLeft) const;
  template <class Accepts>
  [[nodiscard]] Hit findHit(Vec3 point, float reach, int& tests, Accepts accepts) const;

  Bvh tree_;
  std::vector<Leaf> leaves_;
  std::vector<Box> boxes_;  ///< for each node
  MeshFeatures features_;
  uint64_t hash_;
};

}  // namespace cg
