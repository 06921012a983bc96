#include "contact/surface.h"

namespace cg {

Surface::Surface(const SurfaceDesc& desc, Particles& particles)
    : particles_(particles),
      tree_(desc.rest),
      rest_(kLanes * particles.position.size()),
      paths_(rest_.size()),
      boxes_(tree_.nodeCount()) {
  state.inverseMass.resize(rest_.size());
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
        longestEdge_ = std::max(longestEdge_, length(desc.rest[b] - desc.rest[a]));
      }
      firstElement_[kind - 1][leaf + 1] = int(list.size());
    }
  }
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

void Surface::predictPaths(const Forecast& forecast, float from, float until) {
  const Substep substep = state.substep;
  const float elapsed = (from - substep.start()) * float(substep.count);
  const float step = seconds();
  Path* path = paths_.data();
  for (int block = 0; block < particles_.blocks(); ++block) {
    const Vec3x4 began = particles_.predicted[block] - particles_.velocity[block] * step;
    const Vec3x4 start = began + (particles_.position[block] - began) * elapsed;
    const auto starts = toPoints(start);
    const auto moves = toPoints(forecast.at(block, until) - start);
    forEachLane([&](int lane) { *path++ = {starts[lane], moves[lane]}; });
  }
}

void Surface::useRestShape() {
  for (size_t point = 0; point < rest_.size(); ++point)
    paths_[point] = {toPoint(rest_[point]), Float4{}};
}

void Surface::refit(bool withElements) {
  const size_t limit = withElements ? SIZE_MAX : kLanes;
  tree_.refit(boxes_, [&](int leaf) {
    SweptBox box;
    const std::span<const int> points = pointsReached_[leaf];
    for (const int point : points.first(std::min(limit, points.size()))) {
      box.start.include(paths_[point].start);
      box.move.include(paths_[point].move);
    }
    return box;
  });
}

bool Surface::mayMeet(const SweptBox& other, float margin) const {
  bool found = false;
  tree_.forEachLeaf([&](int node) { return !found && boxes_[node].mayMeet(other, margin); },
                    [&](int /*leaf*/) { found = true; });
  return found;
}

bool Surface::isPiercedBy(const Surface& other, const Element& segment) const {
  const Float4 offset = toPoint(toFloat(other.state.origin - state.origin));
  const Float4 from = other.paths_[segment.points[0]].start + offset;
  const Float4 to = other.paths_[segment.points[1]].start + offset;
  const Box box{min(from, to), max(from, to)};
  bool found = false;
  const auto checkLeaf = [&](int leaf) {
    const std::span<const Element> triangles = elements(kTriangle, leaf);
    for (size_t first = 0; first < triangles.size(); first += kLanes) {
      const Packet packet = packetOf(kTriangle, triangles.subspan(first));
      found |=
          any(packet.used &
              findPiercing(splat(fromPoint(from)), splat(fromPoint(to)), packet.start).pierces);
    }
  };
  tree_.forEachLeaf([&](int node) { return !found && boxes_[node].start.overlaps(box); },
                    checkLeaf);
  return found;
}

Packet Surface::packetOf(SimplexKind kind, std::span<const Element> elements) const {
  Packet packet;
  packet.kind = kind;
  packet.used = Mask4{0, 1, 2, 3} < int(elements.size());
  for (size_t lane = 0; state.damage != nullptr && lane < kLanes; ++lane) {
    if (lane < elements.size() && isTorn(kind, elements[lane])) packet.used[lane] = 0;
  }
  for (int corner = 0; corner < 3; ++corner) {
    gather(elements, corner, packet.start[corner], packet.move[corner]);
  }
  return packet;
}

void Surface::gather(std::span<const Element> elements, int corner, Vec3x4& start,
                     Vec3x4& move) const {
  const auto at = [&](size_t lane) {
    return elements[std::min(lane, elements.size() - 1)].points[corner];
  };
  gather(Mask4{at(0), at(1), at(2), at(3)}, start, move);
}

void Surface::gather(std::span<const int> points, Vec3x4& start, Vec3x4& move) const {
  const auto at = [&](size_t lane) { return points[std::min(lane, points.size() - 1)]; };
  gather(Mask4{at(0), at(1), at(2), at(3)}, start, move);
}

void Surface::gather(const Mask4& points, Vec3x4& start, Vec3x4& move) const {
  const Path& a = paths_[points[0]];
  const Path& b = paths_[points[1]];
  const Path& c = paths_[points[2]];
  const Path& d = paths_[points[3]];
  start = toLanes({a.start, b.start, c.start, d.start});
  move = toLanes({a.move, b.move, c.move, d.move});
}

void Surface::spread(const Element& element, Corners4& start, Corners4& move) const {
  for (int corner = 0; corner < 3; ++corner) {
    const Path& path = paths_[element.points[corner]];
    start[corner] = splat(fromPoint(path.start));
    move[corner] = splat(fromPoint(path.move));
  }
}

namespace {

/// The weighted sum of `valueOf(point)` over the points of a place.
template <class ValueOf>
Vec3 sumOver(const BarycentricPoint& site, ValueOf valueOf) {
  const Vec3 first = valueOf(site.points[0]);
  Vec3 sum = first;
  for (int corner = 1; corner < 3; ++corner) {
    const float weight = site.weights[corner];
    if (weight != 0) sum += (valueOf(site.points[corner]) - first) * weight;
  }
  return sum;
}

}  // namespace

Vec3 Surface::restAt(const BarycentricPoint& site) const {
  return sumOver(site, [&](int point) { return rest_[point]; });
}

Vec3 Surface::at(const BarycentricPoint& site) const {
  return sumOver(site, [&](int point) { return at(point); });
}

Vec3 Surface::startOf(const BarycentricPoint& site) const {
  return sumOver(site, [&](int point) { return startOf(point); });
}

float Surface::inverseMassAt(const BarycentricPoint& site) const {
  // Beside a pin, a contact would be a long lever on the free corner. This much of that corner's
  // inverse mass is counted at the least, which softens the contact there.
  constexpr float kMinLeverage = 0.1F;
  float sum = 0;
  float greatest = 0;
  for (int corner = 0; corner < 3; ++corner) {
    const float inverseMass = state.inverseMass[site.points[corner]];
    sum += site.weights[corner] * site.weights[corner] * inverseMass;
    if (site.weights[corner] > 0) greatest = std::max(greatest, inverseMass);
  }
  return std::max(sum, kMinLeverage * greatest);
}

void Surface::push(const BarycentricPoint& site, Vec3 push, Vec3 recovery) const {
  for (int corner = 0; corner < 3; ++corner) {
    const int point = site.points[corner];
    const float weight = site.weights[corner] * state.inverseMass[point];
    if (weight != 0) move(point, push * weight, recovery * weight);
  }
}

}  // namespace cg
