// The shapes of colliders, each in its own axes. shape_query.h finds the contacts of points with
// those that are convex, and feature_query.h all the others.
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
  /// No part of a bounded shape is further than this from its centre.
  [[nodiscard]] float boundingRadius() const {
    if (mesh == nullptr) return length(core) + maxRadius();
    return length(fromPoint(max(-mesh->bounds().low, mesh->bounds().high)));
  }
};

}  // namespace cg
