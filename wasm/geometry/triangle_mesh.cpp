#include "geometry/triangle_mesh.h"

#include "geometry/weld.h"
#include "math/hash.h"

namespace cg {
namespace {

constexpr float kWeldFraction = 1e-6F;  // fraction of the mesh's size
/// An edge stands out if its triangles fall away from each other by an angle with this sine.
constexpr float kMinConvexity = 0.005F;

std::vector<Vec3> centresOf(std::span<const Vec3> points, const MeshTopology& topology) {
  std::vector<Vec3> centres;
  centres.reserve(topology.triangles.size());
  for (const auto [a, b, c] : topology.triangles) {
    centres.push_back((points[a] + points[b] + points[c]) * (1.0F / 3));
  }
  return centres;
}

/// Whether each edge is run along as often one way as the other, round a positive volume.
bool enclosesVolume(std::span<const Vec3> points, const MeshTopology& topology) {
  std::vector<int> runs(topology.edges.size());
  const Vec3d pivot = toDouble(points[topology.triangles[0][0]]);
  const auto at = [&](int point) { return toDouble(points[point]) - pivot; };
  double volume = 0;
  for (size_t triangle = 0; triangle < topology.triangles.size(); ++triangle) {
    const Triangle corners = topology.triangles[triangle];
    volume += dot(at(corners[0]), cross(at(corners[1]), at(corners[2])));
    for (int side = 0; side < 3; ++side) {
      runs[topology.sides[triangle][side]] += corners[side] < corners[(side + 1) % 3] ? 1 : -1;
    }
  }
  return volume > 0 && std::ranges::count(runs, 0) == std::ssize(runs);
}

/// Cloth can only wrap round a border, or an edge that is convex as seen from outside.
bool standsOut(int edge, std::span<const Vec3> points, const MeshTopology& topology,
               bool hasInside) {
  const std::span<const int> faces = topology.trianglesOn[edge];
  if (faces.size() != 2) return true;
  const auto normalOf = [&](int face) {
    const auto [a, b, c] = topology.triangles[face];
    return normalize(toDouble(cross(points[b] - points[a], points[c] - points[a])));
  };
  const Vec3d first = normalOf(faces[0]);
  const Vec3d second = normalOf(faces[1]);
  if (dot(first, second) <= 0 && !hasInside) return true;
  if (dot(first, first) < 0.5 || dot(second, second) < 0.5) return true;
  if (dot(first, second) > 0 && length(cross(first, second)) < kMinConvexity) return false;
  const Vec3 across = points[topology.opposite(faces[1], edge)] - points[topology.edges[edge].a];
  return !hasInside || dot(first, toDouble(across)) <= 0;
}

/// Which side of an edge the x axis passes, as 1 or -1. The reversed edge gives the opposite, even
/// when the axis goes exactly through it, so a ray never slips between two triangles.
Float4 sideOfAxis(const Vec3x4& from, const Vec3x4& to) {
  const Float4 area = from.y * to.z - from.z * to.y;
  const Float4 tie = select(from.z == to.z, to.y - from.y, from.z - to.z);
  const Float4 side = select(area == 0, tie, area);
  return select(side > 0, splat(1), select(side < 0, splat(-1), Float4{}));
}

}  // namespace

std::unique_ptr<const TriangleMesh> TriangleMesh::build(std::span<const Vec3d> positions,
                                                        std::span<const uint32_t> indices) {
  std::vector<Vec3> points(positions.size());
  Box bounds;
  for (const uint32_t vertex : indices) {
    points[vertex] = toFloat(positions[vertex]);
    bounds.include(toPoint(points[vertex]));
  }
  const float size = maxLane(bounds.high - bounds.low);
  if (!(size > 0)) return nullptr;
  const std::vector<int> welded = weld(points, kWeldFraction * size);
  std::vector<Triangle> triangles(indices.size() / 3);
  for (size_t index = 0; index < indices.size(); ++index) {
    triangles[index / 3][index % 3] = welded[indices[index]];
  }
  const MeshTopology topology(int(points.size()), triangles);
  if (topology.triangles.empty()) return nullptr;
  return std::make_unique<const TriangleMesh>(points, topology);
}

TriangleMesh::TriangleMesh(std::span<const Vec3> points, const MeshTopology& topology)
    : tree_(centresOf(points, topology)),
      leaves_(tree_.leafCount()),
      boxes_(tree_.nodeCount()),
      longestEdge_(tree_.nodeCount()),
      hasInside_(enclosesVolume(points, topology)) {
  Hash hash;
  const std::span<const int> order = tree_.order();
  for (size_t rank = 0; rank < order.size(); ++rank) {
    Corners4& corners = leaves_[rank / kLanes].triangles;
    const Triangle triangle = topology.triangles[order[rank]];
    if (rank % kLanes == 0) corners.fill(splat(points[triangle[0]]));
    for (int corner = 0; corner < 3; ++corner) {
      setLane(corners[corner], int(rank % kLanes), points[triangle[corner]]);
      hash.add(points[triangle[corner]]);
    }
  }
  hash_ = hash.value();
  tree_.refit(boxes_, [&](int leaf) {
    Box box;
    for (const Vec3x4& corner : leaves_[leaf].triangles) box.include(corner);
    return box;
  });
  markFeatures(points, topology);
}

void TriangleMesh::markFeatures(std::span<const Vec3> points, const MeshTopology& topology) {
  const std::span<const int> order = tree_.order();
  std::vector<uint8_t> marked(points.size());
  std::vector<Longest> longest(leaves_.size());
  for (size_t rank = 0; rank < order.size(); ++rank) {
    Leaf& leaf = leaves_[rank / kLanes];
    const Triangle corners = topology.triangles[order[rank]];
    const auto bitOf = [&](int corner) { return 1U << (kLanes * size_t(corner) + rank % kLanes); };
    for (int side = 0; side < 3; ++side) {
      const int edge = topology.sides[order[rank]][side];
      if (topology.trianglesOn[edge][0] != order[rank]) continue;
      if (!standsOut(edge, points, topology, hasInside_)) continue;
      const int next = (side + 1) % 3;
      leaf.edges |= bitOf(side);
      longest[rank / kLanes].include({length(points[corners[next]] - points[corners[side]])});
      for (const int end : {side, next}) {
        if (marked[corners[end]] == 0) leaf.corners |= bitOf(end);
        marked[corners[end]] = 1;
      }
    }
  }
  tree_.refit(longestEdge_, [&](int leaf) { return longest[leaf]; });
}

bool TriangleMesh::mayTouch(const Box& box) const {
  bool found = false;
  tree_.forEachLeaf([&](int node) { return !found && boxes_[node].overlaps(box); },
                    [&](int /*leaf*/) { found = true; });
  return found;
}

/// A ray along x leaves the solid once more than it enters, if it starts inside.
bool TriangleMesh::contains(Vec3 point) const {
  const Float4 start = toPoint(point);
  if (!hasInside_ || !bounds().overlaps({start, start})) return false;
  const Box ray{start, toPoint({Box::kFar, point.y, point.z})};
  Float4 exits{};
  const auto count = [&](int leaf) {
    const Corners4& corners = leaves_[leaf].triangles;
    const Vec3x4 a = corners[0] - splat(point);
    const Vec3x4 b = corners[1] - splat(point);
    const Vec3x4 c = corners[2] - splat(point);
    const Float4 facing = sideOfAxis(a, b);
    const Mask4 pierced = (sideOfAxis(b, c) == facing) & (sideOfAxis(c, a) == facing);
    const Mask4 ahead = dot(a, cross(b - a, c - a)) * facing > 0;
    exits += select(pierced & ahead, facing, Float4{});
  };
  tree_.forEachLeaf([&](int node) { return boxes_[node].overlaps(ray); }, count);
  return sumLanes(exits) > 0;
}

SurfacePoint TriangleMesh::nearest(Vec3 point, float reach) const {
  const float side = contains(point) ? -1 : 1;
  Vec3 separation;
  float squared = side < 0 ? Box::kFar : reach * reach;
  searchNearest(Bvh::kRoot, point, separation, squared);
  return {normalize(separation) * side, sqrt(squared) * side};
}

/// The nearer child is searched first, because what it finds often rules out the other.
void TriangleMesh::searchNearest(int node, Vec3 point, Vec3& separation, float& squared) const {
  const auto gapTo = [&](int other) { return boxes_[other].squaredDistanceTo(toPoint(point)); };
  if (gapTo(node) >= squared) return;
  if (!tree_.isLeaf(node)) {
    int first = Bvh::firstChild(node);
    int second = tree_.secondChild(node);
    if (gapTo(second) < gapTo(first)) std::swap(first, second);
    searchNearest(first, point, separation, squared);
    return searchNearest(second, point, separation, squared);
  }
  const Vec3x4 here = splat(point);
  const Vec3x4 found =
      findClosest(kPoint, {here, here, here}, leaves_[tree_.leafOf(node)].triangles).separation;
  const Float4 squares = dot(found, found);
  for (int lane = 0; lane < kLanes; ++lane) {
    if (squares[lane] >= squared) continue;
    squared = squares[lane];
    separation = getLane(found, lane);
  }
}

void TriangleMesh::findTriangles(Vec3 point, Vec3 move, float reach, NearestFew& found) const {
  Box box{toPoint(point), toPoint(point)};
  box.include(toPoint(point + move));
  box = box.expanded(reach);
  const Vec3x4 here = splat(point);
  const auto offer = [&](int leaf) {
    const Vec3x4 apart =
        findClosest(kPoint, {here, here, here}, leaves_[leaf].triangles).separation;
    const Float4 distance = length(apart);
    for (int lane = 0; lane < kLanes; ++lane) {
      if (!(distance[lane] > 0)) continue;
      const Vec3 normal = getLane(apart, lane) * (1 / distance[lane]);
      const Proximity proximity{{1, 0, 0}, {}, normal, distance[lane], move, 0, nullptr};
      if (proximity.leastDistance() < reach) found.offer(proximity);
    }
  };
  tree_.forEachLeaf([&](int node) { return boxes_[node].overlaps(box); }, offer);
}

}  // namespace cg
