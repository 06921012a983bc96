// What one leaf of a surface has found out about one mesh. A mesh's query is slow beside a convex
// shape's, so its answers serve until the leaf has moved some way. Cloth that has all but settled
// keeps them from tick to tick, and so they are state.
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
  /// One of a leaf's edges or triangles, with one of the few features that are nearest to it.
  struct Nearby {
    int element;  ///< among the leaf's of its kind
    int feature;  ///< among the mesh's of the kind that meets that
    float dueAt;  ///< m that the leaf may have travelled in this tick before they can touch
  };

  /// What its answers are for. All are in metres.
  struct Sizes {
    float thickness;
    float span;  ///< the leaf's longest
    float lift;  ///< likewise

    bool operator==(const Sizes&) const = default;
  };

  MeshCache() = default;
  MeshCache(int leaf, int colliderId) : leaf(leaf), colliderId(colliderId) {}

  /// Call it before it is first used in a tick, with where the leaf's points are.
  void beginTick(Sizes sizes, const Vec3x4& points);
  /// Brings the planes up to date for paths `from` and `to`. They serve within `tolerance` metres
  /// of where they are found, for points that keep `clearance` metres off.
  void updatePlanes(const TriangleMesh& mesh, const Vec3x4& from, const Vec3x4& to, float clearance,
                    float tolerance, WorkAccount& work);
  /// The same for the features, which serve until any of the leaf's corners has moved some way.
  /// Returns the metres of the longest move that any makes in this substep.
  float updateFeatures(Surface& surface, const MovingSolid& solid, Chord chord, WorkAccount& work);

  [[nodiscard]] std::span<const TangentPlanes> planes() const {
    return std::span(planes_).first(any(planes_[1].height > -Box::kFar) ? 2 : 1);
  }
  [[nodiscard]] Sizes sizes() const { return sizes_; }
  [[nodiscard]] bool hasNearby() const { return nearbyCount_ > 0; }
  [[nodiscard]] std::span<Nearby> nearby(SimplexKind kind) {
    const std::span all(nearby_.data(), nearbyCount_);
    return kind == kTriangle ? all.first(triangleCount_) : all.subspan(triangleCount_);
  }

  int leaf = 0;
  int colliderId = 0;
  int next = -1;   ///< the leaf's cache of another mesh
  int isUsed = 0;  ///< in this tick
  Float4 lift{};   ///< m, of each of the leaf's points

 private:
  static constexpr size_t kMaxNearby = 60;

  void findNearby(Surface& surface, const MovingSolid& solid, SimplexKind kind, Chord chord,
                  WorkAccount& work);

  Sizes sizes_{};
  bool hasFeatures_ = false;
  bool isCarriedOver_ = false;  ///< its features are from an earlier tick
  uint8_t triangleCount_ = 0;   ///< they come first
  uint8_t nearbyCount_ = 0;
  Vec3x4 anchors_{};
  Float4 room_ = splat(-1);  ///< m that each point may be from its anchor
  Mask4 isNear_{};           ///< its plane, and not its distance, is what keeps it out
  std::array<TangentPlanes, 2> planes_{};
  std::array<Vec3x4, 4> corners_{};  ///< where they were when the features were found
  std::array<Nearby, kMaxNearby> nearby_{};
};

/// All of one surface's.
class MeshCaches {
 public:
  /// `kept` is its state, and must outlive it.
  MeshCaches(std::vector<MeshCache>& kept, int leaves) : kept_(kept), first_(leaves, -1) {}

  /// Call it before the surface first meets a mesh.
  void prepare() { kept_.reserve(capacity() + 1); }
  /// Drops those that the last tick had no use for.
  void beginTick();
  /// Once they are all taken, one more is made anew for each leaf that has none.
  [[nodiscard]] MeshCache& find(int leaf, const Collider& collider);

 private:
  /// Every leaf can lie between two meshes.
  [[nodiscard]] size_t capacity() const { return 2 * first_.size(); }

  std::vector<MeshCache>& kept_;
  std::vector<int> first_;  ///< for each leaf
};

}  // namespace cg
