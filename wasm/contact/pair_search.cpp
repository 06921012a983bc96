#include "contact/pair_search.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "math/random.h"

namespace cg {
namespace {

using Element = Surface::Element;

/// Two parts of one surface are held no further apart than this fraction of their distance at rest.
constexpr float kRestFraction = 0.6F;
/// Layers can seldom be their whole gap apart everywhere, and to part them for ever would shake
/// them. So this fraction of a gap may stay lost, of what lies beyond most of their real thickness.
constexpr float kSlop = 0.6F;
constexpr float kFirmThickness = 0.9F;
/// m. Nearer than this, two places have no side of each other to keep to.
constexpr float kCoincident = 1e-6F;
/// Two cloths are layers if the pairs on one side outnumber the rest by this fraction of them all.
/// So many more are counted among them all, because a few pairs prove nothing.
constexpr float kMinMajority = 0.4F;
constexpr int kFewPairs = 16;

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
        offset_(surface.offsetFrom(other)),
        reach_(search.gap + search.tolerance + surface.state.maxRadius + other.state.maxRadius) {}

  void run() {
    const Bvh& tree = surface_.tree();
    int entered = 0;
    const auto enters = [&](int node) {
      entered = node;
      if (work_.isSpent()) return false;
      if (node < groupEnd_) return true;
      if (tree.isGroup(node)) return findCandidates(node);
      return (isSelf_ && isMarked(node)) || mayMeetMarked(surface_.box(node).shifted(offset_));
    };
    tree.forEachLeaf(enters, [&](int leaf) { searchLeaf(leaf, entered); });
  }

 private:
  static constexpr size_t kMaxLeaves = 96;

  struct NearLeaf {
    int leaf;
    const SweptBox* box;
  };

  /// An element's nearest pair so far.
  struct Nearest {
    Float4 normal{};
    float distance = Box::kFar;  ///< m
    float slack = 0;             ///< m that it may slide
    uint32_t key = 0;
  };

  /// Whether some of one surface's points come near the slab of a leaf of the other.
  [[nodiscard]] bool mayMeet(const Surface& surface, std::span<const int> points,
                             const Slab& slab) const {
    return slab.mayMeet(surface.slabOf(points, slab.normal), reach_);
  }

  [[nodiscard]] bool isMarked(int node) const {
    return search_.marks.empty() || search_.marks[node].isSet;
  }

  [[nodiscard]] bool mayMeetMarked(const SweptBox& box) const {
    return other_.tree().reachesLeaf(
        [&](int node) { return isMarked(node) && other_.box(node).mayMeet(box, reach_); });
  }

  /// The leaves of a group share one descent of the other's hierarchy. Returns whether that has
  /// found any.
  bool findCandidates(int group) {
    const bool meetsAll = isMarked(group);
    const SweptBox box = surface_.box(group).shifted(offset_);
    groupEnd_ = surface_.tree().endOf(group);
    candidateCount_ = 0;
    int entered = 0;
    const auto enters = [&](int node) {
      work_.count(kBoxTest);
      entered = node;
      return candidateCount_ < candidates_.size() && (meetsAll || isMarked(node)) &&
             other_.box(node).mayMeet(box, reach_);
    };
    other_.tree().forEachLeaf(enters,
                              [&](int /*leaf*/) { candidates_[candidateCount_++] = entered; });
    return candidateCount_ > 0;
  }

  void searchLeaf(int leaf, int ownNode) {
    const bool meetsAll = isMarked(ownNode);
    SweptBox box = surface_.box(ownNode).shifted(offset_);
    std::span<const int> points = surface_.pointsReached(leaf);
    if (search_.kind == kPoint) {
      points = points.first(surface_.elements(kPoint, leaf).size());
      box = surface_.boxOf(points).shifted(offset_);
    }
    std::array<NearLeaf, kMaxLeaves> near;
    size_t count = 0;
    for (const int node : std::span(candidates_).first(candidateCount_)) {
      const int each = other_.tree().leafOf(node);
      work_.count(kBoxTest);
      if (count == kMaxLeaves || (isSelf_ && search_.kind == kSegment && each < leaf)) continue;
      if (!(meetsAll || isMarked(node)) || !other_.box(node).mayMeet(box, reach_)) continue;
      work_.count(4 * kBoxTest);
      // Of two curved layers, only the inner one's slab parts them.
      const Slab slab = isSelf_ ? surface_.slab(each) : other_.sharedSlab(each);
      if (mayMeet(surface_, points, slab.shifted(-offset_)) &&
          (search_.kind == kPoint ||
           mayMeet(other_, other_.pointsReached(each), surface_.slab(leaf).shifted(offset_)))) {
        near[count++] = {each, &other_.box(node)};
      }
    }
    if (count == 0) return;
    surface_.forEachFour(search_.kind, leaf, [&](std::span<const Element> four) {
      const size_t first = pairs_.size();
      nearest_.fill({});
      searchFour(four, std::span(near).first(count), surface_.slab(leaf).shifted(offset_));
      if (search_.kind == kPoint) dropHidden(four, first);
    });
  }

  /// Each of the four has its own box, in its own lane.
  void searchFour(std::span<const Element> four, std::span<const NearLeaf> near, const Slab& slab) {
    const SimplexKind kind = search_.kind;
    const uint32_t used = laneBits(surface_.lanesTakingPart(kind, four));
    const auto [start, move] = surface_.pathsOf(kind, four);
    const auto spread = [](Float4 point) { return splat(fromPoint(point)); };
    for (const auto [leaf, box] : near) {
      const Vec3x4 low = min(start[0], start[1]) + spread(offset_) +
                         min(min(move[0], move[1]) - spread(box->move.high), Vec3x4{});
      const Vec3x4 high = max(start[0], start[1]) + spread(offset_) +
                          max(max(move[0], move[1]) - spread(box->move.low), Vec3x4{});
      const auto lanesNear = [&](const Box& other) {
        const Vec3x4 gap = max(max(low - spread(other.high), spread(other.low) - high), Vec3x4{});
        return laneBits(dot(gap, gap) <= reach_ * reach_) & used;
      };
      if (lanesNear(box->start) == 0) continue;
      for (const Element& element : other_.elements(counterpart(kind), leaf)) {
        work_.count(kBoxTest);
        uint32_t lanes = lanesNear(other_.startBoxOf(element));
        if (lanes == 0 || !other_.takesPart(counterpart(kind), element)) continue;
        if (kind == kSegment && !mayMeet(other_, std::span(element.points).first(2), slab))
          continue;
        for (; lanes != 0; lanes &= lanes - 1) enqueue(four, std::countr_zero(lanes), element);
      }
    }
    if (waiting_ > 0) testWaiting();
  }

  void enqueue(std::span<const Element> four, int lane, const Element& element) {
    if (isSelf_ &&
        ((search_.kind == kSegment && &element <= &four[lane]) || sharePoint(four[lane], element)))
      return;
    if (surface_.seams.joins(four[lane].points, other_.seams, element.points)) return;
    own_[waiting_] = four[lane];
    theirs_[waiting_] = element;
    lanes_[waiting_] = lane;
    if (++waiting_ == kLanes) testWaiting();
  }

  void testWaiting() {
    work_.count(kNarrowTest);
    const size_t count = std::exchange(waiting_, 0);
    Packet own = surface_.pathsOf(search_.kind, std::span(own_).first(count));
    for (Vec3x4& corner : own.start) corner += splat(fromPoint(offset_));
    const Packet theirs =
        other_.pathsOf(counterpart(search_.kind), std::span(theirs_).first(count));
    const auto [weights, otherWeights, apart] = findClosest(search_.kind, own.start, theirs.start);
    const Vec3x4 move = blend(own.move, weights) - blend(theirs.move, otherWeights);
    const Float4 distance = length(apart);
    const Vec3x4 normal = apart * (1 / (distance + kTinySquare));
    const Float4 least = distance + min(dot(normal, move), Float4{});
    Mask4 used = (Mask4{0, 1, 2, 3} < int(count)) & (least < reach_) & (distance > kCoincident);
    if (!any(used)) return;
    const Float4 slack = search_.tolerance + length(move - normal * dot(normal, move));
    if (search_.kind == kSegment && !other_.isRope()) {
      // Two edges that are nearest at an end are parted by that end's own pairs.
      const auto beyond = [](const Vec3x4& offset, const Corners4& edge) {
        return abs(dot(offset, normalize(edge[1] - edge[0])));
      };
      used &= max(beyond(apart, own.start), beyond(apart, theirs.start)) < slack;
    }
    const auto& [a, b, c] = theirs.start;
    const Mask4 isInFront = dot(apart, cross(b - a, c - a)) > 0;
    for (int lane = 0; lane < kLanes; ++lane) {
      if (used[lane] == 0 || pairs_.size() >= maxPairs_) continue;
      const bool crosses = isCrossing(own_[lane], theirs_[lane]);
      if (crosses && !search_.mayBeLayered) continue;
      Pair pair =
          makePair(own_[lane], theirs_[lane], getLane(weights, lane), getLane(otherWeights, lane));
      if (least[lane] > pair.gap + search_.tolerance || maxLane(pair.inverseMasses()) == 0)
        continue;
      // A rope that has gone through cloth would be wedged there, and stretch the edges round it.
      if (other_.isRope() && !surface_.isRope() && isThreaded(theirs_[lane])) continue;
      pair.setPlaces(getLane(weights, lane), getLane(otherWeights, lane), getLane(normal, lane));
      pair.isCrossing = crosses;
      if (search_.mayBeLayered) pair.side = isInFront[lane] != 0 ? 1 : -1;
      pairs_.push_back(pair);
      // The first of those that are all but equally near is taken, or they would take turns.
      Nearest& nearest = nearest_[lanes_[lane]];
      if (distance[lane] < 0.99F * nearest.distance)
        nearest = {pair.normal, distance[lane], slack[lane], pair.key};
    }
  }

  /// Where two layers have crossed, pairs would hold each on the wrong side. They are left to the
  /// untangler, and within one cloth to its balls, which give way.
  [[nodiscard]] bool isCrossing(const Element& own, const Element& theirs) const {
    const bool first = surface_.isCrossing(own);
    const bool second = other_.isCrossing(theirs);
    return isSelf_ ? first || second : first && second;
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
    };
    const auto sideOf = [](const Surface& surface, const Element& element, Vec3 parts) {
      Side side;
      for (int corner = 0; corner < 3; ++corner) {
        const int point = element.points[corner];
        const float weight = toPoint(parts)[corner];
        side.rest += surface.restAt(point) * weight;
        if (surface.isRope()) side.radius += surface.state.radius[point] * weight;
      }
      return side;
    };
    const Side a = sideOf(surface_, own, weights);
    const Side b = sideOf(other_, theirs, otherWeights);
    const float radii = a.radius + b.radius;
    const float gap = std::min(search_.gap + radii,
                               isSelf_ ? kRestFraction * length(a.rest - b.rest) : Box::kFar);
    Pair pair{
        .offset = offset_,
        .other = &other_,
        .kind = search_.kind,
        .key = scramble(scramble(own.source, 2 * other_.state.rank + search_.kind), theirs.source),
        .gap = gap,
        .slop = kSlop * std::max(0.0F, gap - kFirmThickness * (search_.thickness + radii)),
        .friction = search_.friction,
        .maxPush = std::min(surface_.state.limits.maxPush, other_.state.limits.maxPush)};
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
    if (pins % (1U << pair.kind) != 0 && pins >> pair.kind != 0) pair.slop = gap;
    return pair;
  }

  /// A point needs no pair with a triangle that lies behind its nearest one, and further to the
  /// side than it may slide. From high enough up, the nearest pair covers all of that slide by
  /// itself.
  void dropHidden(std::span<const Element> four, size_t first) {
    const auto isHidden = [&](const Pair& pair) {
      int lane = 0;
      while (pair.nodes[0] != &surface_.node(four[lane].points[0])) ++lane;
      const auto [normal, distance, slack, key] = nearest_[lane];
      const Float4 apart = pair.weighed(&Node::start) + offset_;
      const float height = dot(apart, normal);
      return pair.key != key && height > 0.9F * distance &&
             (distance > 1.5F * slack || dot(apart, apart) - height * height > slack * slack);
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

  // Of the group that is being searched.
  int groupEnd_ = 0;  ///< the first node after it
  size_t candidateCount_ = 0;
  std::array<int, kLanes * kMaxLeaves> candidates_;  ///< the nodes of the other's leaves near it

  // Pairs wait until there is one for each lane.
  size_t waiting_ = 0;
  std::array<Element, kLanes> own_{};
  std::array<Element, kLanes> theirs_{};
  std::array<int, kLanes> lanes_{};  ///< which of the four that are being searched each is

  std::array<Nearest, kLanes> nearest_{};  ///< for each of those four
};

}  // namespace

void findPairs(Surface& surface, Surface& other, const PairSearch& search, std::vector<Pair>& pairs,
               size_t maxPairs, WorkAccount& work) {
  const auto first = std::ssize(pairs);
  PairFinder(surface, other, search, pairs, maxPairs, work).run();
  if (!search.mayBeLayered) return;
  int votes = 0;
  for (const Pair& pair : std::span(pairs).subspan(first)) votes += pair.side;
  const bool isClear =
      float(std::abs(votes)) > kMinMajority * float(std::ssize(pairs) - first + kFewPairs);
  const int side = !isClear ? 0 : votes > 0 ? 1 : -1;
  // Round a crossing, those on the proper side stay, so that it cannot spread.
  const auto isWrong = [&](const Pair& pair) { return pair.isCrossing && pair.side != side; };
  pairs.erase(std::remove_if(pairs.begin() + first, pairs.end(), isWrong), pairs.end());
}

}  // namespace cg
