#include "geometry/triangle_mesh.h"

#include "geometry/shells.h"
#include "geometry/simplify.h"
#include "geometry/weld.h"
#include "math/hash.h"

namespace cg {
namespace {

// These are fractions of the mesh's size.
constexpr float kWeldFraction = 1e-6F;
constexpr float kDetailFraction = 0.002F;
constexpr float kMaxDetail = 0.001F;  // m, which is half of a cloth's usual thickness

/// A search gives the best that it has after so many tests. Only a point near the middle of a fine
/// ball needs more, and there any way out will do.
constexpr int kMaxTests = 96;
/// Of triangles that are equally near, the one that faces the point is taken, by this much.
constexpr float kFacingBonus = 0.01F;

std::vector<Vec3> centresOf(std::span<const Vec3> points, const MeshTopology& topology) {
  std::vector<Vec3> centres;
  centres.reserve(topology.triangles.size());
  for (const auto [a, b, c] : topology.triangles) {
    centres.push_back((points[a] + points[b] + points[c]) * (1.0F / 3));
  }
  return centres;
}

/// Which side of an edge the x axis passes, as 1 or -1. The reversed edge gives the opposite, even
/// when the axis goes exactly through it, so a ray never slips between two triangles.
Float4 sideOfAxis(const Vec3x4& from, const Vec3x4& to) {
  const Float4 area = from.y * to.z - from.z * to.y;
  const Float4 tie = select(from.z == to.z, to.y - from.y, from.z - to.z);
  const Float4 side = select(area == 0, tie, area);
  return select(side > 0, splat(1), select(side < 0, splat(-1), Float4{}));
}

/// `apart` leads from a triangle with this `normal` to the point. The `side` is -1 inside.
SurfacePoint toSurfacePoint(Vec3 apart, Vec3 normal, float side) {
  constexpr float kOnSurface = 1e-6F;  // m
  const float distance = length(apart);
  return {distance > kOnSurface ? apart * (side / distance) : normal, distance * side};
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
  MeshTopology topology(int(points.size()), triangles);
  if (topology.triangles.empty()) return nullptr;
  const float detail = std::min(kMaxDetail, kDetailFraction * size);
  return std::make_unique<const TriangleMesh>(points,
                                              simplify(points, std::move(topology), detail));
}

[[gnu::cold]] TriangleMesh::TriangleMesh(std::span<const Vec3> points, const MeshTopology& topology)
    : tree_(centresOf(points, topology)), leaves_(tree_.leafCount()), boxes_(tree_.nodeCount()) {
  const std::vector<int> shells = findClosedShells(points, topology);
  Hash hash;
  tree_.refit(boxes_, [&](int index) {
    Leaf& leaf = leaves_[index];
    const std::span<const int> items = tree_.itemsOf(index);
    for (int lane = 0; lane < kLanes; ++lane) {
      const bool isUsed = lane < int(items.size());
      const Triangle triangle = topology.triangles[items[isUsed ? lane : 0]];
      for (int corner = 0; corner < 3; ++corner) {
        setLane(leaf.triangles[corner], lane, points[triangle[corner]]);
        hash.add(points[triangle[corner]]);
      }
      leaf.shell[lane] = isUsed ? shells[items[lane]] : kOpenShell;
    }
    const auto& [a, b, c] = leaf.triangles;
    leaf.normal = normalize(cross(b - a, c - a));
    Box box;
    for (const Vec3x4& corner : leaf.triangles) box.include(corner);
    return box;
  });
  hash_ = hash.value();
  features_ = {points, topology, findBuried()};
}

[[gnu::cold]] std::vector<Exposure> TriangleMesh::findBuried() {
  const auto isAnother = [](const Leaf& leaf, int shell) {
    return any((leaf.shell != shell) & (leaf.shell != kOpenShell));
  };
  std::vector<Exposure> faces(tree_.order().size());
  for (size_t rank = 0; rank < faces.size(); ++rank) {
    Leaf& leaf = leaves_[rank / kLanes];
    const int lane = int(rank % kLanes);
    const int shell = leaf.shell[lane];
    Box box;
    int buriedCorners = 0;
    int tests = 0;
    for (const Vec3x4& corner : leaf.triangles) {
      box.include(toPoint(getLane(corner, lane)));
      buriedCorners += contains(getLane(corner, lane), shell, tests) ? 1 : 0;
    }
    bool isNear = buriedCorners > 0;
    tree_.forEachLeaf([&](int node) { return !isNear && boxes_[node].overlaps(box); },
                      [&](int other) { isNear = isAnother(leaves_[other], shell); });
    leaf.isNearAnother[lane] = isNear ? -1 : 0;
    leaf.isBuried[lane] = buriedCorners == 3 ? -1 : 0;
    const Exposure exposed = shell == kOpenShell ? Exposure::TwoSided : Exposure::Outer;
    faces[tree_.order()[rank]] = buriedCorners == 3 ? Exposure::Buried : exposed;
  }
  return faces;
}

/// From inside, a ray leaves the shells once more than it enters them. It is cast both ways along
/// x, because one that came in by a small opening would leave once more too.
bool TriangleMesh::contains(Vec3 point, int otherThan, int& tests) const {
  const Box line{toPoint({-Box::kFar, point.y, point.z}), toPoint({Box::kFar, point.y, point.z})};
  Float4 exitsAhead{};
  Float4 exitsBehind{};
  const auto count = [&](int index) {
    ++tests;
    const Leaf& leaf = leaves_[index];
    const Vec3x4 a = leaf.triangles[0] - splat(point);
    const Vec3x4 b = leaf.triangles[1] - splat(point);
    const Vec3x4 c = leaf.triangles[2] - splat(point);
    const Float4 facing = sideOfAxis(a, b);
    const Mask4 pierced = (sideOfAxis(b, c) == facing) & (sideOfAxis(c, a) == facing) &
                          (leaf.shell != kOpenShell) & (leaf.shell != otherThan);
    const Mask4 ahead = dot(a, leaf.normal) * facing > 0;
    exitsAhead += select(pierced & ahead, facing, Float4{});
    exitsBehind -= select(pierced & ~ahead, facing, Float4{});
  };
  tree_.forEachLeaf([&](int node) { return boxes_[node].overlaps(line); }, count);
  return sumLanes(exitsAhead) > 0 && sumLanes(exitsBehind) > 0;
}

/// The nearer child is searched first, because what it finds often rules out the other.
template <class Accepts>
void TriangleMesh::search(int node, Vec3 point, Accepts& accepts, Hit& best, int& testsLeft) const {
  if (!tree_.isLeaf(node)) {
    const auto childAt = [&](int child) {
      return std::pair(boxes_[child].squaredDistanceTo(toPoint(point)), child);
    };
    auto near = childAt(Bvh::firstChild(node));
    auto far = childAt(tree_.secondChild(node));
    if (far.first < near.first) std::swap(near, far);
    for (const auto& [squared, child] : {near, far}) {
      if (squared * (1 - kFacingBonus) >= best.score || testsLeft == 0) return;
      search(child, point, accepts, best, testsLeft);
    }
    return;
  }
  --testsLeft;
  const Leaf& leaf = leaves_[tree_.leafOf(node)];
  const Vec3x4 here = splat(point);
  const Float4 height = dot(here - leaf.triangles[0], leaf.normal);
  if (!any(height * height * (1 - kFacingBonus) < best.score)) return;
  const Vec3x4 apart = here - blend(leaf.triangles, closestOnTriangle(here, leaf.triangles));
  const Float4 score = select(accepts(leaf, apart),
                              dot(apart, apart) - kFacingBonus * height * height, splat(Box::kFar));
  for (int lane = 0; any(score < best.score); ++lane) {
    if (score[lane] < best.score) best = {score[lane], getLane(apart, lane), &leaf, lane};
  }
}

template <class Accepts>
TriangleMesh::Hit TriangleMesh::findHit(Vec3 point, float reach, int& tests,
                                        Accepts accepts) const {
  Hit best{reach * reach};
  int testsLeft = kMaxTests;
  search(Bvh::kRoot, point, accepts, best, testsLeft);
  tests += kMaxTests - testsLeft;
  return best;
}

SurfacePoint TriangleMesh::nearest(Vec3 point, int& tests) const {
  constexpr float kAnywhere = 1e15F;  // m
  Hit hit =
      findHit(point, kAnywhere, tests, [](const Leaf&, const Vec3x4&) { return Mask4{} - 1; });
  if (hit.leaf == nullptr) return {};
  const auto normal = [&] { return getLane(hit.leaf->normal, hit.lane); };
  const auto isExit = [](const Leaf& leaf, const Vec3x4& apart) {
    return (leaf.shell != kOpenShell) & ~leaf.isBuried & (dot(apart, leaf.normal) <= 0);
  };
  const bool isBehind = hit.leaf->shell[hit.lane] != kOpenShell && dot(hit.apart, normal()) < 0;
  const bool mayBeInside = isBehind || hit.leaf->isNearAnother[hit.lane] != 0;
  if (!mayBeInside || !contains(point, kOpenShell, tests)) {
    return toSurfacePoint(hit.apart, normal(), 1);
  }
  if (isExit(*hit.leaf, splat(hit.apart))[hit.lane] == 0) {
    hit = findHit(point, kAnywhere, tests, isExit);
  }
  return hit.leaf == nullptr ? SurfacePoint{{}, 0} : toSurfacePoint(hit.apart, normal(), -1);
}

SurfacePoint TriangleMesh::secondNearest(Vec3 point, SurfacePoint first, float reach,
                                         int& tests) const {
  constexpr float kMinRise = 0.02F;  // of the reach, above the first's plane
  if (first.distance < 0 || first.distance > reach) return {};
  const Hit hit = findHit(point, reach, tests, [&](const Leaf& leaf, const Vec3x4& apart) {
    const Mask4 isVisible = (leaf.shell == kOpenShell) | (dot(apart, leaf.normal) > 0);
    return isVisible & (dot(apart, splat(first.normal)) < first.distance - kMinRise * reach);
  });
  if (hit.leaf == nullptr) return {};
  return toSurfacePoint(hit.apart, getLane(hit.leaf->normal, hit.lane), 1);
}

}  // namespace cg
