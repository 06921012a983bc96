// How each particle has turned: the rotation that best takes its edges from the rest shape to where
// they are now. A full deformation gradient would shrink on a fold, and squash what lies there.
#pragma once

#include <span>
#include <vector>

#include "cloth/cloth.h"

namespace cg {

/// An affine map as four points, so that several blend in a few instructions.
struct Frame {
  Float4 x{}, y{}, z{}, origin{};

  [[nodiscard, gnu::always_inline]] Float4 rotate(Vec3 v) const {
    return x * v.x + y * v.y + z * v.z;
  }
  [[nodiscard, gnu::always_inline]] Float4 apply(Vec3 point) const {
    return rotate(point) + origin;
  }
  [[gnu::always_inline]] Frame operator*(Float4 weight) const {
    return {x * weight, y * weight, z * weight, origin * weight};
  }
  [[gnu::always_inline]] Frame operator+(const Frame& other) const {
    return {x + other.x, y + other.y, z + other.z, origin + other.origin};
  }
};

inline Frame toFrame(const Affine<float>& map) {
  return {toPoint(map.x), toPoint(map.y), toPoint(map.z), toPoint(map.origin)};
}

class ParticleFrames {
 public:
  /// `cloth` must outlive it. Nothing else here allocates.
  explicit ParticleFrames(const Cloth& cloth);

  /// Call it at first, and when the cloth's shape or its damage has changed.
  void bind();
  /// False for a particle that is in no whole triangle.
  [[nodiscard]] bool hasFrame(int particle) const { return undo_[particle].determinant() != 0; }
  /// Each frame starts from the skin's axes, so it has the cloth's stretch too. Its origin is its
  /// point.
  std::span<const Frame> update(std::span<const Float4> points);

 private:
  /// An edge's share in each of two tangents.
  struct Spoke {
    int end;
    float ofFirst;
    float ofSecond;
  };

  [[nodiscard]] std::span<Spoke> spokesAt(int particle) {
    return {spokes_.data() + topology_.edgesAt.startOf(particle),
            topology_.edgesAt[particle].size()};
  }

  const Cloth& cloth_;
  const MeshTopology& topology_;
  std::vector<Spoke> spokes_;
  std::vector<Affine<float>> undo_;  ///< from the skin's axes to each particle's own
  std::vector<Frame> frames_;
};

}  // namespace cg
