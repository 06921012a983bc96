#include "contact/surface.h"

#include <utility>

namespace cg {
namespace {

/// `pathOf(point)` gives a start and a move. No corner is zeroed first or copied whole, because in
/// WebAssembly each of those is a slow call.
template <class PathOf>
[[gnu::always_inline]] inline Packet gatherPacket(SimplexKind kind,
                                                  std::span<const Surface::Element> four,
                                                  PathOf pathOf) {
  struct Corner {
    Vec3x4 start;
    Vec3x4 move;
  };
  const auto gather = [&](int corner) __attribute__((always_inline)) {
    const auto at = [&](size_t lane) __attribute__((always_inline))->Surface::Path {
      return pathOf(four[std::min(lane, four.size() - 1)].points[corner]);
    };
    const auto [a, b, c, d] = std::array{at(0), at(1), at(2), at(3)};
    return Corner{toLanes({a.start, b.start, c.start, d.start}),
                  toLanes({a.move, b.move, c.move, d.move})};
  };
  const Corner first = gather(0);
  const Corner second = kind >= kSegment ? gather(1) : first;
  const Corner third = kind == kTriangle ? gather(2) : second;
  return {{first.start, second.start, third.start}, {first.move, second.move, third.move}};
}

}  // namespace

[[gnu::cold]] Surface::Surface(const SurfaceDesc& desc, Particles& particles)
    : particles_(particles),
      tree_(desc.rest),
      rest_(kLanes * particles.position.size()),
      paths_(rest_.size()),
      boxes_(tree_.nodeCount()) {
  const std::span<const int> order = tree_.order();
  std::vector<int> leafOf(order.size());
  for (int rank = 0; rank < int(order.size()); ++rank) {
    leafOf[order[rank]] = rank / kLanes;
    rest_[desc.points[order[rank]]] = desc.rest[order[rank]];
  }
  const auto cornersOf = [&](int kind, int source) -> Triangle {
    if (kind == kTriangle) return desc.triangles[source];
    if (kind == kPoint) return {source, source, source};
    return {desc.edges[source].a, desc.edges[source].b, desc.edges[source].b};
  };
  const std::array counts{order.size(), desc.edges.size(), desc.triangles.size()};
  for (int kind = kPoint; kind <= kTriangle; ++kind) {
    const Adjacency sources(tree_.leafCount(), [&](auto add) {
      for (int source = 0; source < int(counts[kind - 1]); ++source) {
        add(leafOf[cornersOf(kind, source)[0]], source);
      }
    });
    std::vector<Element>& list = elements_[kind - 1];
    list.reserve(counts[kind - 1]);
    firstElement_[kind - 1].resize(tree_.leafCount() + 1);
    for (int leaf = 0; leaf < tree_.leafCount(); ++leaf) {
      for (const int source : sources[leaf]) {
        const auto [a, b, c] = cornersOf(kind, source);
        list.push_back({{desc.points[a], desc.points[b], desc.points[c]}, source});
      }
      firstElement_[kind - 1][leaf + 1] = int(list.size());
    }
  }
  measureCells();
  pointsReached_ = Adjacency(tree_.leafCount(), [&](auto add) {
    std::vector<int> lastLeaf(rest_.size(), -1);
    for (int leaf = 0; leaf < tree_.leafCount(); ++leaf) {
      for (const SimplexKind kind : {kPoint, kSegment, kTriangle}) {
        for (const Element& element : elements(kind, leaf)) {
          for (const int point : element.points) {
            if (lastLeaf[point] != leaf) add(leaf, point);
            lastLeaf[point] = leaf;
          }
        }
      }
    }
  });
}

[[gnu::cold]] void Surface::measureCells() {
  const std::vector<Element>& triangles = elements_[kTriangle - 1];
  const auto sideOf = [&](int from, int to) { return length(rest_[to] - rest_[from]); };
  cellWidth_ = 0;
  for (const Element& triangle : triangles) {
    const auto [a, b, c] = triangle.points;
    cellWidth_ += std::min({sideOf(a, b), sideOf(b, c), sideOf(c, a)}) / float(triangles.size());
  }
}

[[gnu::cold]] void Surface::addNodes() {
  slabs_.resize(tree_.leafCount());
  start_.resize(particles_.position.size());
  isMoved_.resize(start_.size());
  touched_.reserve(rest_.size());
  nodes_.resize(rest_.size());
  for (Node& node : nodes_) node.touched = &touched_;
}

bool Surface::takesPart(SimplexKind kind, const Element& element) const {
  const std::vector<float>& radius = state.radius;
  if (!radius.empty() && min(radius[element.points[0]], radius[element.points[1]]) < 0)
    return false;
  if (state.damage == nullptr || kind == kPoint) return true;
  return kind == kSegment ? !state.damage->broken(element.source)
                          : !state.damage->torn(element.source);
}

Mask4 Surface::lanesTakingPart(SimplexKind kind, std::span<const Element> four) const {
  Mask4 lanes = Mask4{0, 1, 2, 3} < int(four.size());
  for (size_t lane = 0; state.damage != nullptr && lane < four.size(); ++lane) {
    if (!takesPart(kind, four[lane])) lanes[lane] = 0;
  }
  return lanes;
}

void Surface::predictPaths(const Forecast& forecast) {
  const float step = seconds();
  Path* path = paths_.data();
  for (int block = 0; block < particles_.blocks(); ++block) {
    const Vec3x4 start = particles_.predicted[block] - particles_.velocity[block] * step;
    const auto starts = toPoints(start);
    const auto moves = toPoints(forecast.end(block) - start);
    forEachLane([&](int lane) { *path++ = {starts[lane], moves[lane]}; });
  }
}

void Surface::recordPlaces() {
  for (int point = 0; point < pointCount(); ++point) paths_[point] = {toPoint(at(point)), Float4{}};
}

void Surface::recordRestShape() {
  for (int point = 0; point < pointCount(); ++point) {
    paths_[point] = {toPoint(rest_[point]), Float4{}};
  }
}

void Surface::refit(bool withElements) {
  for (LeafSlab& each : slabs_) each.isKnown = each.isShared = false;
  const size_t limit = withElements ? SIZE_MAX : kLanes;
  tree_.refit(boxes_, [&](int leaf) {
    const std::span<const int> points = pointsReached_[leaf];
    return boxOf(points.first(std::min(limit, points.size())));
  });
}

const Slab& Surface::slab(int leaf) {
  if (!std::exchange(slabs_[leaf].isKnown, true)) slabs_[leaf].slab = findSlab(leaf);
  return slabs_[leaf].slab;
}

void Surface::shareSlabs(const SweptBox& near, float margin) {
  tree_.forEachLeaf([&](int node) { return boxes_[node].mayMeet(near, margin); },
                    [&](int leaf) {
                      if (!slabs_[leaf].isKnown) slabs_[leaf] = {findSlab(leaf), true, true};
                    });
}

Slab Surface::findSlab(int leaf) const {
  Vec3x4 areas{};
  forEachFour(kTriangle, leaf, [&](std::span<const Element> four) {
    const auto [a, b, c] = pathsOf(kTriangle, four).start;
    areas += cross(b - a, c - a);
  });
  return slabOf(pointsReached_[leaf], toPoint(normalize(sumLanes(areas))));
}

bool Surface::mayMeet(const SweptBox& other, float margin) const {
  return tree_.reachesLeaf([&](int node) { return boxes_[node].mayMeet(other, margin); });
}

bool Surface::mayMeet(Surface& other, float margin) {
  const Float4 offset = offsetFrom(other);
  return tree_.reachesLeaf([&](int node) {
    const SweptBox box = boxes_[node].shifted(offset);
    if (!tree_.isLeaf(node)) return other.mayMeet(box, margin);
    return other.tree_.reachesLeaf([&](int each) {
      if (!other.boxes_[each].mayMeet(box, margin)) return false;
      if (!other.tree_.isLeaf(each)) return true;
      const Slab slab = other.slab(other.tree_.leafOf(each)).shifted(-offset);
      return slab.mayMeet(slabOf(pointsReached_[tree_.leafOf(node)], slab.normal), margin);
    });
  });
}

bool Surface::isPiercedBy(Float4 from, Float4 to) const {
  const Box box{min(from, to), max(from, to)};
  bool found = false;
  const auto checkFour = [&](std::span<const Element> four) {
    const Piercing4 piercing =
        findPiercing(splat(fromPoint(from)), splat(fromPoint(to)), pathsOf(kTriangle, four).start);
    found |= any(lanesTakingPart(kTriangle, four) & piercing.pierces);
  };
  tree_.forEachLeaf([&](int node) { return !found && boxes_[node].start.overlaps(box); },
                    [&](int leaf) { forEachFour(kTriangle, leaf, checkFour); });
  return found;
}

Packet Surface::pathsOf(SimplexKind kind, std::span<const Element> four) const {
  return gatherPacket(kind, four, [&](int point) { return paths_[point]; });
}

Packet Surface::movesOf(SimplexKind kind, std::span<const Element> four) const {
  return gatherPacket(kind, four, [&](int point) {
    return Path{nodes_[point].start, nodes_[point].end - nodes_[point].start};
  });
}

Packet Surface::spread(const Element& element) const {
  Packet packet;
  for (int corner = 0; corner < 3; ++corner) {
    const Path& path = paths_[element.points[corner]];
    packet.start[corner] = splat(fromPoint(path.start));
    packet.move[corner] = splat(fromPoint(path.move));
  }
  return packet;
}

Box Surface::sweptBounds() const {
  Vec3x4 low = splat(Vec3{Box::kFar, Box::kFar, Box::kFar});
  Vec3x4 high = low * -1.0F;
  const Vec3x4* start = start_.data();
  for (const Vec3x4& end : particles_.position) {
    low = min(low, min(*start, end));
    high = max(high, max(*start++, end));
  }
  return {Box::of(low).low, Box::of(high).high};
}

Box Surface::sweptBoxOf(int leaf) const {
  Box box;
  for (const int point : pointsReached_[leaf]) {
    const Node& node = nodes_[point];
    box.include(Box{min(node.start, node.end), max(node.start, node.end)});
  }
  return box;
}

float Surface::distanceFrom(std::span<const Vec3x4> places) const {
  Float4 squared{};
  for (size_t block = 0; block < places.size(); ++block) {
    const Vec3x4 start = start_[block] - places[block];
    const Vec3x4 end = particles_.position[block] - places[block];
    squared = max(squared, max(dot(start, start), dot(end, end)));
  }
  return sqrt(maxLane(squared));
}

Vec3x4 Surface::shiftOf(int block) const {
  return particles_.predicted[block] - (start_[block] + particles_.velocity[block] * seconds());
}

void Surface::load() {
  for (NodeLoads* loads : touched_) *loads = NodeLoads{};
  touched_.clear();
  Node* node = nodes_.data();
  for (int block = 0; block < particles_.blocks(); ++block) {
    const auto starts = toPoints(start_[block]);
    const auto ends = toPoints(particles_.position[block]);
    const auto shifts = toPoints(shiftOf(block));
    forEachLane([&](int lane) {
      node->start = starts[lane];
      node->end = ends[lane];
      node++->shift = shifts[lane];
    });
  }
}

void Surface::applySolidFriction() {
  const float maxPush = kMaxGripLoad * seconds() * seconds();
  for (Node* each : touched_) {
    Node& node = *each;
    // A squeezed particle is not shifted along the solids either.
    if (node.isSqueezed) node.shift = node.support * dot(node.shift, node.support);
    if (node.grip == 0) continue;
    Float4 slid = node.motion() - node.carry / node.grip;
    slid -= node.support * dot(slid, node.support);
    const float distance = sqrt(dot(slid, slid) + kTinySquare);
    float grip = node.grip;
    if (grip > node.supportFriction * maxPush && !node.isSqueezed && !isRope()) {
      const float speed = length(read(particles_.velocity, int(each - nodes_.data())));
      grip = std::min(grip, node.supportFriction * maxPush + speed * seconds());
    }
    const Float4 undone = slid * std::min(1.0F, grip / distance);
    node.end -= undone;
    if (node.rigid != nullptr) node.rigidPush -= undone * min(1.0F, node.rigidGrip / node.grip);
    state.isGrounded |= grip >= distance && !any(node.carry != 0) && node.rigid == nullptr;
  }
}

float Surface::store() {
  for (const Node* node : touched_) isMoved_[pointOf(*node) / kLanes] = 1;
  const Node* four = nodes_.data();
  Float4 squared{};
  for (int block = 0; block < particles_.blocks(); ++block, four += kLanes) {
    if (std::exchange(isMoved_[block], 0) == 0) continue;
    const Vec3x4 end = toLanes({four[0].end, four[1].end, four[2].end, four[3].end});
    const Vec3x4 shifted =
        toLanes({four[0].shift, four[1].shift, four[2].shift, four[3].shift}) - shiftOf(block);
    const Vec3x4 pushed = end - std::exchange(particles_.position[block], end) - shifted;
    particles_.predicted[block] += shifted;
    squared = max(squared, dot(pushed, pushed));
  }
  return sqrt(maxLane(squared));
}

}  // namespace cg
