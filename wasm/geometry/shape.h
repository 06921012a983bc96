// The shapes of colliders, each in its own axes. shape_query.h finds the nearest places on them.
#pragma once

#include <cstdint>

#include "api/cloth_ghost.h"
#include "geometry/triangle_mesh.h"
#include "math/vector.h"

namespace cg {

/// Spheres, capsules and boxes are all one rounded box, whose core may be a line or a point.
enum class ShapeKind : int32_t {
  RoundedBox = CG_SHAPE_ROUNDED_BOX,
  Plane = CG_SHAPE_PLANE,
  Mesh = CG_SHAPE_MESH,
};

struct Shape {
  ShapeKind kind = ShapeKind::RoundedBox;
  Vec3 core{};       ///< m, half the box's size before it is rounded
  float radius = 0;  ///< m, added all round the core
  float taper = 0;   ///< m that a capsule's radius gains from its -y end to its +y end
  /// A mesh's collider owns its triangles.
  const TriangleMesh* mesh = nullptr;

  /// A plane is solid below its own y = 0, and has no bounds.
  [[nodiscard]] bool isPlane() const { return kind == ShapeKind::Plane; }
  [[nodiscard]] float minRadius() const { return radius + std::min(taper, 0.0F); }
  [[nodiscard]] float maxRadius() const { return radius + std::max(taper, 0.0F); }
  /// At these heights along the core.
  [[nodiscard]] Float4 radiusAt(Float4 y) const {
    return radius + taper * min(max(y / (2 * core.y + 1e-9F) + 0.5F, Float4{}), splat(1));
  }
  /// No part of a bounded shape is further than this from its centre.
  [[nodiscard]] float boundingRadius() const {
    if (mesh == nullptr) return length(core) + maxRadius();
    return length(fromPoint(max(-mesh->bounds().low, mesh->bounds().high)));
  }
  /// All of it is within `maxRadius` of this.
  [[nodiscard]] Box coreBounds() const {
    constexpr float kEndless = 1e15F;  // m; its square is still a float
    if (isPlane()) return {splat(-kEndless), Float4{kEndless, 0, kEndless, 0}};
    return mesh != nullptr ? mesh->bounds() : Box{-toPoint(core), toPoint(core)};
  }

  /// Calls `visit(feature)` for the core's corners or edges that are in `box`. Of a mesh's, those
  /// that are too blunt to matter to the `chord` are left out.
  template <class Visit>
  void forEachFeature(SimplexKind featureKind, const Box& box, Chord chord, Visit visit) const {
    if (mesh != nullptr) return mesh->features().forEach(featureKind, box, chord, visit);
    // A corner has a bit for each axis along which it is at the far side.
    const int flat = (core.x > 0 ? 0 : 1) | (core.y > 0 ? 0 : 2) | (core.z > 0 ? 0 : 4);
    const auto signsOf = [](int bits) {
      return select((Mask4{1, 2, 4, 0} & bits) != 0, splat(1), splat(-1));
    };
    const auto offer = [&](int from, int to) {
      const Float4 start = signsOf(from) * toPoint(core);
      const Float4 end = signsOf(to) * toPoint(core);
      if (!box.overlaps({start, end})) return;
      const Float4 outward = flat == 0 ? signsOf(from) + signsOf(to) : Float4{};
      visit(Feature{fromPoint(start), fromPoint(end), normalize(fromPoint(outward))});
    };
    for (int corner = 0; corner < 8 && !isPlane(); ++corner) {
      if ((corner & flat) != 0) continue;
      // A sphere's centre is also its one edge.
      if (featureKind == kPoint || flat == 7) offer(corner, corner);
      for (int axis = 1; featureKind == kSegment && axis < 8; axis *= 2) {
        if (((corner | flat) & axis) == 0) offer(corner, corner | axis);
      }
    }
  }
};

}  // namespace cg
