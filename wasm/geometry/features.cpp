#include "geometry/features.h"

#include <algorithm>

namespace cg {
namespace {

constexpr float kMinSlope = 0.0025F;
/// Above this an edge is a crease or a corner is a point, and neither is part of a smooth curve.
constexpr float kCreaseSlope = 0.5F;
constexpr float kBorderSlope = 1;

struct Bend {
  float slope = 0;
  float curvature = 0;
  Vec3 outward{};
};

Vec3 doubledArea(std::span<const Vec3> points, Triangle corners) {
  const auto [a, b, c] = corners;
  return cross(points[b] - points[a], points[c] - points[a]);
}

/// Cloth can only wrap round a border, or an edge that is convex as seen from outside.
Bend bendAt(int edge, std::span<const Vec3> points, const MeshTopology& mesh,
            std::span<const Exposure> faces) {
  const std::span<const int> sides = mesh.trianglesOn[edge];
  if (std::ranges::all_of(sides, [&](int each) { return faces[each] == Exposure::Buried; }))
    return {};
  if (sides.size() != 2) return {kBorderSlope};
  const Vec3 start = points[mesh.edges[edge].a];
  const Vec3 along = normalize(points[mesh.edges[edge].b] - start);
  const auto wing = [&](int side) {
    const Vec3 arm = points[mesh.opposite(sides[side], edge)] - start;
    return arm - along * dot(arm, along);
  };
  const Vec3 inward = normalize(wing(0)) + normalize(wing(1));
  const bool hasInside = faces[sides[0]] != Exposure::TwoSided;
  const Vec3 normal = normalize(doubledArea(points, mesh.triangles[sides[0]])) +
                      normalize(doubledArea(points, mesh.triangles[sides[1]]));
  const float slope = length(inward) / (length(normalize(wing(0)) - normalize(wing(1))) + 1e-6F);
  if (slope < kMinSlope || (hasInside && dot(inward, normal) > 0)) return {};
  const float width = (length(wing(0)) + length(wing(1))) / 2;
  return {std::min(slope, kBorderSlope), slope < kCreaseSlope ? 2 * slope / (width + 1e-6F) : 0,
          hasInside ? normalize(inward) * -1.0F : Vec3{}};
}

/// A corner's slope is the least at which its edges fall away, or that of a crease that ends in it.
Bend bendAtCorner(int point, std::span<const Vec3> points, const MeshTopology& mesh,
                  std::span<const Bend> edges) {
  Bend bend;
  Vec3 sum;
  for (const int edge : mesh.edgesAt[point]) {
    bend.slope = std::max(bend.slope, edges[edge].slope);
    bend.curvature = std::max(bend.curvature, edges[edge].curvature);
    bend.outward += edges[edge].outward * edges[edge].slope;
    sum += normalize(points[mesh.edges[edge].other(point)] - points[point]);
  }
  float fall = kBorderSlope;
  for (const int edge : mesh.edgesAt[point]) {
    const Vec3 away = normalize(points[mesh.edges[edge].other(point)] - points[point]);
    fall = std::min(fall, dot(away, normalize(sum)));
  }
  if (bend.slope > 0) bend.slope = std::max(bend.slope, fall);
  bend.outward = normalize(bend.outward);
  return bend;
}

/// The median, by area, of each triangle's most curved side.
float findUsualCurvature(std::span<const Vec3> points, const MeshTopology& mesh,
                         std::span<const Exposure> faces, std::span<const Bend> edges) {
  // Halving the range of a value needs no sort, and gives the same answer with any library.
  constexpr int kHalvings = 16;
  float low = 0;
  float high = 256;  // 1/m
  for (int halving = 0; halving < kHalvings; ++halving) {
    const float middle = (low + high) / 2;
    double excess = 0;
    for (size_t triangle = 0; triangle < faces.size(); ++triangle) {
      if (faces[triangle] == Exposure::Buried) continue;
      const bool isOver = std::ranges::any_of(
          mesh.sides[triangle], [&](int edge) { return edges[edge].curvature > middle; });
      excess += length(doubledArea(points, mesh.triangles[triangle])) * (isOver ? 1.0 : -1.0);
    }
    (excess > 0 ? low : high) = middle;
  }
  return low;
}

}  // namespace

[[gnu::cold]] MeshFeatures::MeshFeatures(std::span<const Vec3> points, const MeshTopology& mesh,
                                         std::span<const Exposure> faces) {
  std::vector<Bend> edges(mesh.edges.size());
  for (int edge = 0; edge < int(edges.size()); ++edge) {
    edges[edge] = bendAt(edge, points, mesh, faces);
  }
  usualCurvature_ = findUsualCurvature(points, mesh, faces, edges);
  std::vector<uint8_t> isPointed(points.size());
  for (int point = 0; point < int(points.size()); ++point) {
    const auto [slope, curvature, outward] = bendAtCorner(point, points, mesh, edges);
    if (slope > 0) lists_[0].add({points[point], points[point], outward}, slope, curvature);
    const auto isCrease = [&](int edge) { return edges[edge].slope >= kCreaseSlope; };
    isPointed[point] = slope >= kCreaseSlope && std::ranges::none_of(mesh.edgesAt[point], isCrease);
  }
  for (size_t edge = 0; edge < edges.size(); ++edge) {
    const auto [a, b] = mesh.edges[edge];
    const auto [slope, curvature, outward] = edges[edge];
    // The sides of a cone are blunt at its foot, and as sharp as can be beside its point.
    const bool endsInPoint = isPointed[a] + isPointed[b] > 0;
    if (slope == 0) continue;
    lists_[1].add({points[a], points[b], outward}, endsInPoint ? kBorderSlope : slope, curvature);
  }
  for (List& list : lists_) list.build();
}

void MeshFeatures::List::add(const Feature& feature, float slope, float curvature) {
  features.push_back(feature);
  own.push_back({feature.bounds(), slope, curvature});
}

[[gnu::cold]] void MeshFeatures::List::build() {
  std::vector<Vec3> centres(own.size());
  std::ranges::transform(own, centres.begin(),
                         [](const Bounds& each) { return each.box.centre(); });
  tree.build(centres);
  nodes.resize(tree.nodeCount());
  tree.refit(nodes, [&](int leaf) {
    Bounds all;
    for (const int item : tree.itemsOf(leaf)) all.include(own[item]);
    return all;
  });
}

}  // namespace cg
