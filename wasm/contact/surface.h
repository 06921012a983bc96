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
#include "contact/node.h"
#include "contact/response.h"
#include "contact/seams.h"
#include "contact/touches.h"
#include "geometry/approach.h"
#include "geometry/bvh.h"
#include "geometry/slab.h"
#include "geometry/topology.h"

namespace cg {

/// Its lists are by vertex, and are only read while the surface is being made.
struct SurfaceDesc {
  std::span<const Vec3> rest;
  std::span<const int> points;  ///< the name of each vertex's point
  std::span<const Edge> edges;
  std::span<const Triangle> triangles;
};

/// The pin that a point hangs from.
struct Anchor {
  int point = 0;
  float length = Box::kFar;  ///< m from there along the cloth, if there is one
};

/// What a surface's body keeps up to date in it. Each list is by point.
struct SurfaceState {
  Vec3d origin;
  Substep substep{0, 1};                ///< the one that its particles are in
  std::vector<float> radius{};          ///< m, of a rope, and negative where it meets nothing
  std::vector<float> inverseMass{};     ///< 1/kg, of cloth; 0 for a pin
  std::vector<Anchor> anchors{};        ///< of cloth that meets solids
  std::span<const uint8_t> crossing{};  ///< set where it has lately passed through cloth
  float maxRadius = 0;
  float thickness = 0;  ///< m, kept from solids
  float spacing = 0;    ///< m between neighbours
  float friction = 0;   ///< against the floor and other bodies
  /// m of other cloth that may lie between a point and a solid, once it has touched any in this
  /// tick.
  float layersDepth = 0;
  ContactLimits limits{};
  int firstLoosePoint = 0;  ///< those before it are held in shape, and need no self-collision
  /// m from end to end, if every point has a target and together they make its proper shape.
  float targetShapeLength = 0;
  bool isGrounded = false;  ///< in this substep, friction holds a point fast on a still solid
  int rank = 0;             ///< its body's place in its island
  bool isStale = false;     ///< in this substep, its pairs have to be searched for anew
  bool isNew = false;       ///< it is cloth, in its first tick
  /// Its own layers have no friction and pass through its pins, so that no fold is held fast.
  bool isUnfolding = false;
  bool isSnagged = false;    ///< lately, so that ghosts let go of it
  bool isInelastic = false;  ///< only a great load stretches it
  const Damage* damage = nullptr;
  Touches* touches = nullptr;  ///< its body's
};

class Surface {
 public:
  struct Element {
    std::array<int, 3> points;  ///< those that its kind lacks repeat the last
    int source;                 ///< its number in the description
  };

  /// A point's expected move, in a straight line.
  struct Path {
    Float4 start;
    Float4 move;
  };

  /// `particles` must outlive it.
  Surface(const SurfaceDesc& desc, Particles& particles);
  Surface(const Surface&) = delete;
  Surface& operator=(const Surface&) = delete;

  SurfaceState state;
  Seams seams;

  [[nodiscard]] Particles& particles() const { return particles_; }
  [[nodiscard]] const Bvh& tree() const { return tree_; }
  [[nodiscard]] int pointCount() const { return int(rest_.size()); }
  [[nodiscard]] bool isRope() const { return elements_[kTriangle - 1].empty(); }
  /// Whether pins or grabs hold it, so that it can be snagged.
  [[nodiscard]] bool isHeld() const { return state.limits.maxPush < ContactLimits::kNone; }
  [[nodiscard]] bool hasTargetShape() const { return state.targetShapeLength > 0; }
  /// m: the spacing, up to a limit, so that very coarse cloth is not thrown about.
  [[nodiscard]] float cappedSpacing() const { return std::min(state.spacing, 0.05F); }
  /// m: the mean of its triangles' shortest sides. In a ribbon it is far less than the spacing.
  [[nodiscard]] float cellWidth() const { return cellWidth_; }
  /// m of its own folds that may lie between a point and the floor, where a solid could snag them.
  [[nodiscard]] float foldsDepth() const {
    return isHeld() && !hasTargetShape() ? cappedSpacing() : 0;
  }
  [[nodiscard]] float seconds() const { return kTickSeconds / float(state.substep.count); }
  /// m from another's origin to its own.
  [[nodiscard]] Float4 offsetFrom(const Surface& other) const {
    return toPoint(toFloat(state.origin - other.state.origin));
  }
  [[nodiscard]] Vec3 restAt(int point) const { return rest_[point]; }
  /// For a rope that is reeled in or out, or a cloth that is reshaped. It keeps its hierarchy.
  void setRest(int point, Vec3 rest) { rest_[point] = rest; }
  /// Finds the `cellWidth` anew.
  void measureCells();

  /// A leaf's four points, or the edges or triangles that begin at them.
  [[nodiscard]] std::span<const Element> elements(SimplexKind kind, int leaf) const {
    const int* first = &firstElement_[kind - 1][leaf];
    return {elements_[kind - 1].data() + first[0], elements_[kind - 1].data() + first[1]};
  }
  [[nodiscard]] const std::vector<Element>& edges() const { return elements_[kSegment - 1]; }
  /// Calls `visit(elements)` for each four of those. The last may have fewer.
  template <class Visit>
  void forEachFour(SimplexKind kind, int leaf, Visit visit) const {
    for (std::span<const Element> left = elements(kind, leaf); !left.empty();) {
      const size_t count = std::min<size_t>(left.size(), kLanes);
      visit(left.first(count));
      left = left.subspan(count);
    }
  }
  /// The corners of all of a leaf's elements, starting with its own points.
  [[nodiscard]] std::span<const int> pointsReached(int leaf) const { return pointsReached_[leaf]; }
  /// False if it is torn, or is part of a rope that meets nothing.
  [[nodiscard]] bool takesPart(SimplexKind kind, const Element& element) const;
  [[nodiscard]] bool isCrossing(const Element& element) const {
    const auto [a, b, c] = element.points;
    return !state.crossing.empty() && state.crossing[a] + state.crossing[b] + state.crossing[c] > 0;
  }
  [[nodiscard]] Mask4 lanesTakingPart(SimplexKind kind, std::span<const Element> four) const;

  // ---- Searching, along the points' paths

  /// Records the paths from the start of this substep to the end of the tick.
  void predictPaths(const Forecast& forecast);
  /// Records each point where it is, standing still.
  void recordPlaces();
  void recordRestShape();
  /// Bounds the paths of each node's points, or of its edges and triangles too.
  void refit(bool withElements);
  [[nodiscard]] const SweptBox& box(int node) const { return boxes_[node]; }
  [[nodiscard, gnu::always_inline]] SweptBox boxOf(std::span<const int> points) const {
    SweptBox box;
    for (const int point : points) {
      box.start.include(paths_[point].start);
      box.move.include(paths_[point].move);
    }
    return box;
  }
  /// Holds a leaf's elements, along the mean normal of its triangles. It follows a refit.
  [[nodiscard]] const Slab& slab(int leaf);
  /// The same for another body's job, which may not write here. It is slow unless it was shared.
  [[nodiscard]] Slab sharedSlab(int leaf) const {
    return slabs_[leaf].isShared ? slabs_[leaf].slab : findSlab(leaf);
  }
  /// Shares those of the leaves that may come within `margin` metres of a box.
  void shareSlabs(const SweptBox& near, float margin);
  [[nodiscard, gnu::always_inline]] Slab slabOf(std::span<const int> points, Float4 normal) const {
    Slab slab{normal};
    for (const int point : points) slab.include(paths_[point].start, paths_[point].move);
    return slab;
  }
  [[nodiscard]] const Path& path(int point) const { return paths_[point]; }
  /// Whether any leaf may come within `margin` metres of a box.
  [[nodiscard]] bool mayMeet(const SweptBox& other, float margin) const;
  /// The same for two that stand still, by their slabs too.
  [[nodiscard]] bool mayMeet(Surface& other, float margin);
  /// Whether a segment passes through any triangle, where the paths start.
  [[nodiscard]] bool isPiercedBy(Float4 from, Float4 to) const;
  [[nodiscard, gnu::always_inline]] Box startBoxOf(const Element& element) const {
    const Path& a = paths_[element.points[0]];
    const Path& b = paths_[element.points[1]];
    const Path& c = paths_[element.points[2]];
    return {min(a.start, min(b.start, c.start)), max(a.start, max(b.start, c.start))};
  }
  /// The paths of up to four elements. Lanes that have none repeat the last.
  [[nodiscard]] Packet pathsOf(SimplexKind kind, std::span<const Element> four) const;
  /// The path of one element, in every lane.
  [[nodiscard]] Packet spread(const Element& element) const;

  // ---- Solving, in the body's own blocks. That is quicker for a few points.

  [[nodiscard]] Vec3 at(int point) const { return read(particles_.position, point); }
  [[nodiscard]] Vec3 targetOf(int point) const { return read(particles_.target, point); }
  /// Where a point began its substep, with its shifts so far.
  [[nodiscard, gnu::always_inline]] Vec3 startOf(int point) const {
    return read(particles_.predicted, point) - read(particles_.velocity, point) * seconds();
  }
  void move(int point, Vec3 push, Vec3 recovery) const {
    add(particles_.position, point, push + recovery);
    add(particles_.predicted, point, recovery);
  }

  // ---- Solving, in nodes

  /// Call it before any of these, or `slab`.
  void addNodes();
  /// Call it before the particles move in a substep in which they may be loaded.
  void recordStart() { std::ranges::copy(particles_.position, start_.begin()); }
  /// Holds their paths in this substep.
  [[nodiscard]] Box sweptBounds() const;
  /// m, the furthest that those paths go from these places.
  [[nodiscard]] float distanceFrom(std::span<const Vec3x4> places) const;
  void load();
  /// Once for each node, by all that solids have pushed it.
  void applySolidFriction();
  /// Returns the longest push that any has had, in metres.
  float store();
  /// Those that have any load. It may grow, but it never moves.
  [[nodiscard]] const std::vector<Node*>& touched() const { return touched_; }
  [[nodiscard]] Node& node(int point) { return nodes_[point]; }
  [[nodiscard]] const Node& node(int point) const { return nodes_[point]; }
  [[nodiscard]] int pointOf(const Node& node) const { return int(&node - nodes_.data()); }
  /// Holds the moves of a leaf's elements in this substep.
  [[nodiscard]] Box sweptBoxOf(int leaf) const;
  /// Their moves in this substep, as `pathsOf` gives their paths.
  [[nodiscard]] Packet movesOf(SimplexKind kind, std::span<const Element> four) const;

 private:
  struct LeafSlab {
    Slab slab;
    bool isKnown = false;
    bool isShared = false;
  };

  static Vec3 read(const std::vector<Vec3x4>& blocks, int point) {
    return getLane(blocks[point >> 2], point & 3);
  }
  static void add(std::vector<Vec3x4>& blocks, int point, Vec3 change) {
    setLane(blocks[point >> 2], point & 3, read(blocks, point) + change);
  }
  [[nodiscard]] Vec3x4 shiftOf(int block) const;
  [[nodiscard]] Slab findSlab(int leaf) const;

  Particles& particles_;
  Bvh tree_;
  std::vector<Vec3> rest_;
  std::array<std::vector<Element>, 3> elements_;  ///< for each kind, leaf by leaf
  std::array<std::vector<int>, 3> firstElement_;
  Adjacency pointsReached_;
  float cellWidth_ = 0;

  // Scratch.
  std::vector<Path> paths_;
  std::vector<SweptBox> boxes_;
  std::vector<LeafSlab> slabs_;
  std::vector<Vec3x4> start_;
  std::vector<Node> nodes_;
  std::vector<Node*> touched_;
  std::vector<uint8_t> isMoved_;  ///< for each block, while it is being stored
};

inline bool sharePoint(const Surface::Element& a, const Surface::Element& b) {
  const Mask4 first{a.points[0], a.points[1], a.points[2], a.points[2]};
  return any((first == b.points[0]) | (first == b.points[1]) | (first == b.points[2]));
}

}  // namespace cg
