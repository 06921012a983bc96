// A body as contact sees it: its points, edges and triangles, in a hierarchy that is built once on
// its rest shape and refitted for each search. Cloth, ghosts and ropes all have one.
//
// A point is named by its place in the body's blocks: four times the block, plus the lane.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "contact/forecast.h"
#include "contact/response.h"
#include "geometry/bvh.h"
#include "geometry/proximity.h"
#include "geometry/topology.h"

namespace cg {

/// Its lists are by particle, and are only read while the surface is being made.
struct SurfaceDesc {
  std::span<const Vec3> rest;
  std::span<const int> points;  ///< the name of each particle's point
  std::span<const Edge> edges;
  std::span<const Triangle> triangles;
};

/// What a surface's body keeps up to date in it. Each list is by point.
struct SurfaceState {
  Vec3d origin;
  Substep substep{0, 1};             ///< the one that its particles are in
  std::vector<float> inverseMass{};  ///< 1/kg; 0 for a pin
  std::vector<float> radius{};       ///< m, of a rope, and negative where it meets nothing
  /// m that each block may lie inside bounded solids, or nothing; see contact/cloth/embedding.h.
  std::span<const Float4> embedding{};
  float maxRadius = 0;
  float speed = 0;      ///< m in a tick, of its fastest point at the last search for bodies
  float thickness = 0;  ///< m, kept from solids
  float spacing = 0;    ///< m between neighbours
  float friction = 0;   ///< against bodies
  ContactLimits limits{};
  int firstLoosePoint = 0;  ///< those before it are held in shape, and need no self-collision
  /// m from end to end, if every point has a target and together they make its proper shape.
  float targetShapeLength = 0;
  bool isInelastic = false;  ///< only a great load stretches it
  const Damage* damage = nullptr;
  bool wasPushed = false;  ///< by another body, in this substep
};

/// A place on a surface, between up to three of its points.
struct BarycentricPoint {
  std::array<int, 3> points;
  std::array<float, 3> weights;
};

class Surface {
 public:
  struct Element {
    std::array<int, 3> points;  ///< those that its kind lacks repeat the last
    int source;                 ///< its number in the description
  };

  /// `particles` must outlive it.
  Surface(const SurfaceDesc& desc, Particles& particles);

  SurfaceState state;

  [[nodiscard]] Particles& particles() const { return particles_; }
  [[nodiscard]] const Bvh& tree() const { return tree_; }
  [[nodiscard]] int pointCount() const { return int(rest_.size()); }
  [[nodiscard]] bool isRope() const { return elements_[kTriangle - 1].empty(); }
  [[nodiscard]] bool hasTargetShape() const { return state.targetShapeLength > 0; }
  [[nodiscard]] float longestEdge() const { return longestEdge_; }  ///< m, at rest
  [[nodiscard]] float maxRadius() const { return state.maxRadius; }
  [[nodiscard]] float longestMove() const { return state.speed / float(state.substep.count); }
  /// m: the spacing, up to a limit, so that very coarse cloth is not thrown about.
  [[nodiscard]] float cappedSpacing() const { return std::min(state.spacing, 0.05F); }
  [[nodiscard]] float seconds() const { return kTickSeconds / float(state.substep.count); }

  /// A leaf's four points, or the edges or triangles that begin at them.
  [[nodiscard]] std::span<const Element> elements(SimplexKind kind, int leaf) const {
    const int* first = &firstElement_[kind - 1][leaf];
    return {elements_[kind - 1].data() + first[0], elements_[kind - 1].data() + first[1]};
  }
  [[nodiscard]] bool isTorn(SimplexKind kind, const Element& element) const {
    if (state.damage == nullptr || kind == kPoint) return false;
    return kind == kSegment ? state.damage->broken(element.source)
                            : state.damage->torn(element.source);
  }

  // ---- Searching

  /// Records each point's path between two moments, which are fractions of the tick.
  void predictPaths(const Forecast& forecast, float from, float until);
  /// Records each point as it is at rest, standing still.
  void useRestShape();
  /// Bounds the paths of each node's points, or of its edges and triangles too.
  void refit(bool withElements);
  [[nodiscard]] const SweptBox& box(int node) const { return boxes_[node]; }
  /// Whether any leaf may come within `margin` metres of a box.
  [[nodiscard]] bool mayMeet(const SweptBox& other, float margin) const;
  /// Whether another surface's segment passes through any triangle, where the paths start.
  [[nodiscard]] bool isPiercedBy(const Surface& other, const Element& segment) const;
  [[nodiscard, gnu::always_inline]] Box startBoxOf(const Element& element) const {
    const Path& a = paths_[element.points[0]];
    const Path& b = paths_[element.points[1]];
    const Path& c = paths_[element.points[2]];
    return {min(a.start, min(b.start, c.start)), max(a.start, max(b.start, c.start))};
  }
  /// The paths of the first four `elements`. Lanes that are torn or have none are not used.
  [[nodiscard]] Packet packetOf(SimplexKind kind, std::span<const Element> elements) const;
  /// One corner of that.
  void gather(std::span<const Element> elements, int corner, Vec3x4& start, Vec3x4& move) const;
  /// The paths of the first four `points`.
  void gather(std::span<const int> points, Vec3x4& start, Vec3x4& move) const;
  /// The corners of all of a leaf's elements.
  [[nodiscard]] std::span<const int> pointsReached(int leaf) const { return pointsReached_[leaf]; }
  /// The path of one element, in every lane.
  void spread(const Element& element, Corners4& start, Corners4& move) const;
  [[nodiscard]] Vec3 restAt(int point) const { return rest_[point]; }
  [[nodiscard]] Vec3 restAt(const BarycentricPoint& site) const;

  // ---- Solving

  [[nodiscard]] Vec3 at(int point) const { return read(particles_.position, point); }
  [[nodiscard]] Vec3 targetOf(int point) const { return read(particles_.target, point); }
  /// Where a point was when its substep began.
  [[nodiscard, gnu::always_inline]] Vec3 startOf(int point) const {
    return read(particles_.predicted, point) - read(particles_.velocity, point) * seconds();
  }
  [[nodiscard]] Vec3 at(const BarycentricPoint& site) const;
  [[nodiscard]] Vec3 startOf(const BarycentricPoint& site) const;
  [[nodiscard]] float inverseMassAt(const BarycentricPoint& site) const;
  /// Both are in kg m. The `recovery` gives no speed.
  void push(const BarycentricPoint& site, Vec3 push, Vec3 recovery) const;
  void move(int point, Vec3 push, Vec3 recovery) const {
    add(particles_.position, point, push + recovery);
    add(particles_.predicted, point, recovery);
  }

 private:
  struct Path {
    Float4 start;
    Float4 move;
  };

  void gather(const Mask4& points, Vec3x4& start, Vec3x4& move) const;

  static Vec3 read(const std::vector<Vec3x4>& blocks, int point) {
    const auto* parts = reinterpret_cast<const float*>(&blocks[point >> 2]) + (point & 3);
    return {parts[0], parts[kLanes], parts[2 * kLanes]};
  }
  static void add(std::vector<Vec3x4>& blocks, int point, Vec3 change) {
    auto* parts = reinterpret_cast<float*>(&blocks[point >> 2]) + (point & 3);
    parts[0] += change.x;
    parts[kLanes] += change.y;
    parts[2 * kLanes] += change.z;
  }

  Particles& particles_;
  Bvh tree_;
  std::vector<Vec3> rest_;
  std::array<std::vector<Element>, 3> elements_;  ///< for each kind, leaf by leaf
  std::array<std::vector<int>, 3> firstElement_;
  Adjacency pointsReached_;  ///< for each leaf, the corners of all its elements
  float longestEdge_ = 0;

  // Scratch.
  std::vector<Path> paths_;
  std::vector<SweptBox> boxes_;
};

/// Capped spacings by which two layers that overlap are parted in a tick. An untangler is faster,
/// and so wins where they have crossed.
constexpr float kPartingSpeed = 0.35F;

/// How many contacts of one kind a surface can have. Any more are dropped, because a tick allocates
/// nothing. The larger a cloth is, the smaller the part of it that touches a sharp feature.
inline size_t maxContacts(size_t points) { return std::min(8 * points, 2 * points + 32768); }

inline BarycentricPoint pointOn(const Surface::Element& element, Vec3 weights) {
  return {element.points, {weights.x, weights.y, weights.z}};
}

inline bool sharePoint(const Surface::Element& a, const Surface::Element& b) {
  const Mask4 first{a.points[0], a.points[1], a.points[2], a.points[2]};
  return any((first == b.points[0]) | (first == b.points[1]) | (first == b.points[2]));
}

}  // namespace cg
