// The narrow phase for what can come between a body's particles: a solid's edges against the body's
// edges, and its corners against the body's triangles. It also finds a mesh's triangles for points.
// All of it is in the shape's own axes.
#pragma once

#include <array>

#include "geometry/proximity.h"
#include "geometry/shape_query.h"

namespace cg {

/// A body's longest edge, and how far that may dip into a round solid between its contacts.
struct Chord {
  float length = 0;  ///< m, as is `maxDip`
  float maxDip = 0;
};

/// Into how many parts a chord must be cut to dip no further. With 1, its ends' own contacts serve.
/// It gives 0 for a shape that is too sharp for that.
int divisionsFor(const Shape& shape, Chord chord);

class FeatureQuery {
 public:
  /// It looks `reach` metres out from the surface, and leaves out edges under `minEdge` metres.
  /// With a `chord`, its contacts with a round shape are at equal steps across each edge or
  /// triangle.
  FeatureQuery(const Shape& shape, float reach, float minEdge, Chord chord = {});

  /// Whether the shape is too sharp for contacts at equal steps.
  [[nodiscard]] bool isSharp() const { return divisions_ == 0; }
  /// Spares the search of a mesh for points that are inside it, when none can be.
  void assumeOutside() { looksInside_ = false; }

  /// False means that `find` would find nothing for simplices that stay within the box.
  [[nodiscard]] bool mayTouch(const Box& box) const;
  /// The same for triangles alone, which meet only corners. The box must have passed `mayTouch`.
  [[nodiscard]] bool mayTouchTriangles(const Box& box) const;
  /// For a convex shape and a `chord`. False means that `find` would find nothing for simplices
  /// that are hardly stretched, and all of whose corners take such paths.
  [[nodiscard]] bool mayReach(const Vec3x4& from, const Vec3x4& to) const;
  /// The distances are from the surface, and negative inside it.
  void find(const Packet& packet, NearestFew4& found);
  /// The fraction of their moves for which all that it has found stays true. Beyond that, a simplex
  /// may have swung in at a place other than its nearest.
  [[nodiscard]] float lifetime() const { return minLane(lifetime_); }

 private:
  void sweepFeatures(const Packet& packet, float reach, float minEdge, NearestFew4& found);
  void sweep(const Packet& packet, const Corners4& feature, float reach, NearestFew4& found);
  void findSkewers(const Packet& triangles, NearestFew4& found) const;
  void findTriangles(const Packet& points, NearestFew4& found) const;
  /// Turns a proximity to a bare corner or edge into one to the surface.
  void toSurface(Vec3 place, Proximity& proximity) const;
  void snapToSteps(const Packet& packet, int lane, NearestFew& found) const;
  template <class Visit>
  void forEachFeature(SimplexKind kind, const Box& box, float minEdge, Visit visit) const;

  const Shape& shape_;
  ShapeQuery convex_;
  float reach_;  ///< m, from the bare features
  float minEdge_;
  float maxSnapped_;  ///< m. What is stretched longer than this has steps that are too far apart.
  int divisions_;
  Float4 lifetime_ = splat(1);
  bool looksInside_ = true;
};

/// Whether an edge or a triangle needs no contact there, because its corners have their own: it is
/// at one of them, or is over `maxDepth` metres inside and so did not come in past an edge.
inline bool isLeftToPoints(const Proximity& proximity, float maxDepth) {
  constexpr float kAtCorner = 0.999F;
  return maxLane(toPoint(proximity.weights)) > kAtCorner || proximity.distance < -maxDepth;
}

/// The nearest place on any shape. Beyond `reach` metres, it may give just that distance.
SurfacePoint nearestOn(const Shape& shape, Vec3 point, float reach);

}  // namespace cg
