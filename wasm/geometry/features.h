// A solid's features: the edges and corners that stand out, and so can come between a body's
// particles. An edge meets the body's edges, and a corner meets its triangles.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/box.h"
#include "geometry/bvh.h"
#include "geometry/closest.h"
#include "geometry/topology.h"

namespace cg {

struct Feature {
  Vec3 from;
  Vec3 to;       ///< the same again, for a corner
  Vec3 outward;  ///< away from the solid behind it; zero if there is none

  [[nodiscard]] Box bounds() const {
    return {min(toPoint(from), toPoint(to)), max(toPoint(from), toPoint(to))};
  }
};

/// A body's edge or triangle, whose corners lie within `radius` metres of its middle. It may dip
/// into a solid by `maxDip` metres between them, and need no contact of its own.
struct Chord {
  float radius = 0;
  float maxDip = 0;
};

/// Which sides of a mesh's triangle can be touched.
enum class Exposure : uint8_t { TwoSided, Outer, Buried };

/// A mesh's features, in a hierarchy that skips those that are too blunt to matter.
class MeshFeatures {
 public:
  MeshFeatures() = default;
  /// `faces` has one for each triangle.
  MeshFeatures(std::span<const Vec3> points, const MeshTopology& mesh,
               std::span<const Exposure> faces);

  /// 1/m, that of most of its area.
  [[nodiscard]] float usualCurvature() const { return usualCurvature_; }

  /// Its corners or its edges.
  [[nodiscard]] std::span<const Feature> all(SimplexKind kind) const {
    return lists_[kind - 1].features;
  }

  /// Calls `visit(feature)` for the corners or edges in `box` that a chord would dip too far into.
  template <class Visit>
  void forEach(SimplexKind kind, const Box& box, Chord chord, Visit visit) const {
    const auto& list = lists_[kind - 1];
    list.tree.forEachLeaf([&](int node) { return list.nodes[node].matters(box, chord); },
                          [&](int leaf) {
                            for (const int item : list.tree.itemsOf(leaf)) {
                              if (list.own[item].matters(box, chord)) visit(list.features[item]);
                            }
                          });
  }

 private:
  struct Bounds {
    Box box;
    float slope = 0;      ///< at which the surface falls away on either side
    float curvature = 0;  ///< 1/m, if such features follow each other

    void include(const Bounds& other) {
      box.include(other.box);
      slope = std::max(slope, other.slope);
      curvature = std::max(curvature, other.curvature);
    }
    [[nodiscard]] bool matters(const Box& near, Chord chord) const {
      return std::max(slope, chord.radius * curvature / 2) * chord.radius > chord.maxDip &&
             box.overlaps(near);
    }
  };

  struct List {
    std::vector<Feature> features;
    std::vector<Bounds> own;  ///< for each feature
    Bvh tree;
    std::vector<Bounds> nodes;

    void add(const Feature& feature, float slope, float curvature);
    void build();
  };

  std::array<List, 2> lists_;  ///< corners and edges
  float usualCurvature_ = 0;
};

}  // namespace cg
