#include "contact/pair_search.h"

#include <algorithm>
#include <optional>

namespace cg {
namespace {

using Element = Surface::Element;

/// Two parts of one surface are held no further apart than this fraction of their distance at rest.
constexpr float kRestFraction = 0.6F;
/// m. Nearer than this, two places have no side of each other to keep to.
constexpr float kCoincident = 1e-6F;

/// The heights of a leaf along its own normal, as its paths start and end. Layers that lie on each
/// other have boxes that overlap, unless they are level, but their slabs stay apart.
class Slab {
 public:
  Slab(const Surface& surface, int leaf, Float4 offset) {
    const std::span<const Element> triangles = surface.elements(kTriangle, leaf);
    if (triangles.empty()) return;
    const auto at = [&](int corner) {
      return fromPoint(surface.path(triangles[0].points[corner]).start);
    };
    normal_ = toPoint(normalize(cross(at(1) - at(0), at(2) - at(0))));
    range_ = rangeOf(surface, surface.pointsReached(leaf));
    range_ += Float4{1, 1, -1, -1} * dot(normal_, offset);
  }

  [[nodiscard]] bool isNear(const Surface& other, std::span<const int> points, float reach) const {
    const uint32_t isClear = laneBits(rangeOf(other, points) + rotateLanes<2>(range_) > reach);
    return (isClear & 0b0011) != 0b0011 && (isClear & 0b1100) != 0b1100;
  }

 private:
  /// The lowest at the start and at the end, and then the same of their negatives.
  [[nodiscard]] Float4 rangeOf(const Surface& surface, std::span<const int> points) const {
    Float4 range = splat(Box::kFar);
    for (const int point : points) {
      const float start = dot(normal_, surface.path(point).start);
      const float end = start + dot(normal_, surface.path(point).move);
      range = min(range, Float4{start, end, -start, -end});
    }
    return range;
  }

  Float4 normal_{};
  Float4 range_{};
};

class PairFinder {
 public:
  PairFinder(Surface& surface, Surface& other, const PairSearch& search, std::vector<Pair>& pairs,
             size_t maxPairs, WorkAccount& work)
      : surface_(surface),
        other_(other),
        search_(search),
        pairs_(pairs),
        maxPairs_(maxPairs),
        work_(work),
        isSelf_(&surface == &other),
        offset_(toPoint(toFloat(surface.state.origin - other.state.origin))),
        reach_(search.gap + search.tolerance + surface.state.maxRadius + other.state.maxRadius) {}

  void run() {
    const SweptBox* box = nullptr;
    const auto enters = [&](int node) {
      box = &surface_.box(node);
      if (work_.isSpent()) return false;
      return isSelf_ || surface_.tree().isLeaf(node) ||
             other_.mayMeet(box->shifted(offset_), reach_);
    };
    surface_.tree().forEachLeaf(enters, [&](int leaf) { searchLeaf(leaf, box->shifted(offset_)); });
  }

 private:
  static constexpr size_t kMaxLeaves = 96;

  struct NearLeaf {
    int leaf;
    const SweptBox* box;
  };

  void searchLeaf(int leaf, const SweptBox& box) {
    std::array<NearLeaf, kMaxLeaves> near;
    size_t count = 0;
    const SweptBox* entered = nullptr;
    std::optional<Slab> slab;
    const auto enters = [&](int node) {
      work_.count(kBoxTest);
      entered = &other_.box(node);
      return count < kMaxLeaves && entered->mayMeet(box, reach_);
    };
    other_.tree().forEachLeaf(enters, [&](int each) {
      if (!search_.leaves.empty() && search_.leaves[leaf] + search_.leaves[each] == 0) return;
      if (isSelf_ && search_.kind == kSegment && each < leaf) return;
      if (!slab) slab.emplace(surface_, leaf, offset_);
      work_.count(4 * kBoxTest);
      if (slab->isNear(other_, other_.pointsReached(each), reach_)) near[count++] = {each, entered};
    });
    if (count == 0) return;
    surface_.forEachFour(search_.kind, leaf, [&](std::span<const Element> four) {
      searchFour(four, std::span(near).first(count), *slab);
    });
  }

  void searchFour(std::span<const Element> four, std::span<const NearLeaf> near, const Slab& slab) {
    const SimplexKind kind = search_.kind;
    const Mask4 used = surface_.lanesTakingPart(kind, four);
    Packet own = surface_.pathsOf(kind, four);
    for (Vec3x4& corner : own.start) corner += splat(fromPoint(offset_));
    SweptBox box;
    for (int corner = 0; corner < kind; ++corner) {
      box.include({Box::of(own.start[corner]), Box::of(own.move[corner])});
    }
    const size_t first = pairs_.size();
    nearest_ = splat(Box::kFar);
    for (const auto [leaf, leafBox] : near) {
      if (!leafBox->mayMeet(box, reach_)) continue;
      for (const Element& element : other_.elements(counterpart(kind), leaf)) {
        work_.count(kBoxTest);
        if (!SweptBox{other_.startBoxOf(element), leafBox->move}.mayMeet(box, reach_) ||
            !slab.isNear(other_, std::span(element.points).first(counterpart(kind)), reach_) ||
            !other_.takesPart(counterpart(kind), element)) {
          continue;
        }
        test(four, own, used, element);
      }
    }
    if (kind == kPoint) dropHidden(four, first);
  }

  void test(std::span<const Element> four, const Packet& own, Mask4 used, const Element& element) {
    for (size_t lane = 0; isSelf_ && lane < four.size(); ++lane) {
      const bool isRepeat = search_.kind == kSegment && &element <= &four[lane];
      if (isRepeat || sharePoint(four[lane], element)) used[lane] = 0;
    }
    if (!any(used)) return;
    work_.count(kNarrowTest);
    const Packet theirs = other_.spread(element);
    const auto [weights, otherWeights, apart] = findClosest(search_.kind, own.start, theirs.start);
    const Vec3x4 move = blend(own.move, weights) - blend(theirs.move, otherWeights);
    const Float4 distance = length(apart);
    const Vec3x4 normal = apart * (1 / (distance + kTinySquare));
    const Float4 least = distance + min(dot(normal, move), Float4{});
    used &= (least < reach_) & (distance > kCoincident);
    if (!any(used)) return;
    const Float4 slack = search_.tolerance + length(move - normal * dot(normal, move));
    if (search_.kind == kSegment && !other_.isRope()) {
      // Two edges that are nearest at an end are parted by that end's own pairs.
      const auto beyond = [](const Vec3x4& offset, const Corners4& edge) {
        return abs(dot(offset, normalize(edge[1] - edge[0])));
      };
      used &= max(beyond(apart, own.start), beyond(apart, theirs.start)) < slack;
    }
    for (int lane = 0; lane < kLanes; ++lane) {
      if (used[lane] == 0 || pairs_.size() >= maxPairs_) continue;
      Pair pair =
          makePair(four[lane], element, getLane(weights, lane), getLane(otherWeights, lane));
      if (least[lane] > pair.gap + search_.tolerance || maxLane(pair.inverseMasses()) == 0)
        continue;
      // Where cloth has passed through itself, only its balls go on meeting. They give way.
      if (isSelf_ && pair.isCrossing) continue;
      // A rope that has gone through cloth would be wedged there, and stretch the edges round it.
      if (other_.isRope() && !surface_.isRope() && isThreaded(element)) continue;
      pair.setPlaces(getLane(weights, lane), getLane(otherWeights, lane), getLane(normal, lane));
      pairs_.push_back(pair);
      if (distance[lane] >= nearest_[lane]) continue;
      nearest_[lane] = distance[lane];
      nearestNormal_[lane] = pair.normal;
      slack_[lane] = slack[lane];
    }
  }

  [[nodiscard]] bool isThreaded(const Element& segment) const {
    return surface_.isPiercedBy(other_.path(segment.points[0]).start - offset_,
                                other_.path(segment.points[1]).start - offset_);
  }

  [[nodiscard]] Pair makePair(const Element& own, const Element& theirs, Vec3 weights,
                              Vec3 otherWeights) const {
    struct Side {
      Vec3 rest;
      float radius = 0;
      bool isCrossing = false;
    };
    const auto sideOf = [](const Surface& surface, const Element& element, Vec3 parts) {
      Side side;
      for (int corner = 0; corner < 3; ++corner) {
        const int point = element.points[corner];
        const float weight = toPoint(parts)[corner];
        side.rest += surface.restAt(point) * weight;
        if (surface.isRope()) side.radius += surface.state.radius[point] * weight;
        side.isCrossing |= !surface.state.crossing.empty() && surface.state.crossing[point] != 0;
      }
      return side;
    };
    const Side a = sideOf(surface_, own, weights);
    const Side b = sideOf(other_, theirs, otherWeights);
    const float gap = search_.gap + a.radius + b.radius;
    Pair pair{.offset = offset_,
              .kind = search_.kind,
              .isCrossing = isSelf_ ? a.isCrossing || b.isCrossing : a.isCrossing && b.isCrossing,
              .firstGrips = !surface_.isRope() || other_.isRope(),
              .gap = isSelf_ ? std::min(gap, kRestFraction * length(a.rest - b.rest)) : gap,
              .friction = search_.friction,
              .maxPush = std::min(surface_.state.limits.maxPush, other_.state.limits.maxPush),
              .maxRecovery = std::min(surface_.partingStep(), other_.partingStep())};
    for (int index = 0; index < 4; ++index) {
      pair.nodes[index] = index < pair.kind ? &surface_.node(own.points[index])
                                            : &other_.node(theirs.points[index - pair.kind]);
    }
    const auto letsGo = [](const Surface& ghost, const Surface& cloth) {
      return ghost.hasTargetShape() && cloth.state.isSnagged;
    };
    if (letsGo(surface_, other_) || letsGo(other_, surface_)) pair.maxPush = 0;
    // Two that are pinned near each other cannot be parted there.
    const uint32_t pins = laneBits(pair.inverseMasses() == 0);
    if (pins % (1U << pair.kind) != 0 && pins >> pair.kind != 0) pair.maxRecovery = 0;
    return pair;
  }

  /// A point needs no pair with a triangle that lies behind its nearest one, and well to the side.
  void dropHidden(std::span<const Element> four, size_t first) {
    const auto isHidden = [&](const Pair& pair) {
      int lane = 0;
      while (pair.nodes[0] != &surface_.node(four[lane].points[0])) ++lane;
      const Float4 apart = pair.weighed(&Node::start) + offset_;
      const float height = dot(apart, nearestNormal_[lane]);
      return height > 0.9F * nearest_[lane] &&
             dot(apart, apart) - height * height > slack_[lane] * slack_[lane];
    };
    pairs_.erase(std::remove_if(pairs_.begin() + ptrdiff_t(first), pairs_.end(), isHidden),
                 pairs_.end());
  }

  Surface& surface_;
  Surface& other_;
  const PairSearch& search_;
  std::vector<Pair>& pairs_;
  size_t maxPairs_;
  WorkAccount& work_;
  bool isSelf_;
  Float4 offset_;
  float reach_;

  // For each of the four that are being searched: its nearest pair, and how far that may slide.
  Float4 nearest_{};
  Float4 slack_{};
  std::array<Float4, kLanes> nearestNormal_{};
};

}  // namespace

void findPairs(Surface& surface, Surface& other, const PairSearch& search, std::vector<Pair>& pairs,
               size_t maxPairs, WorkAccount& work) {
  PairFinder(surface, other, search, pairs, maxPairs, work).run();
}

}  // namespace cg
