// What one leaf of a surface has found out about one mesh. A mesh's query is slow beside a convex
// shape's, so its answers serve until the leaf has moved some way, and at most for a tick.
#pragma once

#include "contact/feature_contacts.h"
#include "contact/work.h"

namespace cg {

/// A tangent plane in the mesh's own axes, for each of four points.
struct TangentPlanes {
  Vec3x4 normal{};
  Float4 height = splat(-Box::kFar);  ///< m along the normal

  [[nodiscard]] Float4 distanceTo(const Vec3x4& points) const {
    return dot(normal, points) - height;
  }
};

class MeshCache {
 public:
  /// Some of a leaf's edges or triangles, each with one of the few features that are nearest to it.
  struct Nearby {
    SimplexKind kind;
    std::span<const Surface::Element> four;
    FeatureContacts::Features features;
    float dueAt = 0;  ///< m that the leaf may have travelled in this tick before they can touch
  };

  /// Brings the planes up to date for paths `from` and `to`. They serve within `tolerance` metres
  /// of where they are found, for points that keep `clearance` metres off.
  void updatePlanes(const TriangleMesh& mesh, const Vec3x4& from, const Vec3x4& to, float clearance,
                    float tolerance, WorkAccount& work);
  /// The same for the features, which serve until any of the leaf's corners has moved some way.
  void updateFeatures(Surface& surface, int leaf, const MovingSolid& solid, Chord chord,
                      WorkAccount& work);

  [[nodiscard]] std::span<const TangentPlanes> planes() const {
    return std::span(planes_).first(hasSecond_ ? 2 : 1);
  }
  [[nodiscard]] std::span<Nearby> nearby() { return {nearby_.data(), nearbyCount_}; }

 private:
  static constexpr size_t kMaxNearby = 16;

  Vec3x4 anchors_{};
  Float4 room_ = splat(-1);  ///< m that each point may be from its anchor
  std::array<TangentPlanes, 2> planes_{};
  bool hasSecond_ = false;

  std::array<Vec3x4, 4> corners_{};  ///< where they were when the features were found
  bool hasFeatures_ = false;
  size_t nearbyCount_ = 0;
  std::array<Nearby, kMaxNearby> nearby_;
};

}  // namespace cg
