#include "cloth/tear/tearing.h"

#include <algorithm>

#include "math/random.h"

namespace cg {
namespace {

/// Calls `visit(edge)` for each edge without which a link between `a` and `b` would span a tear.
template <class Visit>
void forEachEdgeUnder(const MeshTopology& topology, int a, int b, Visit visit) {
  if (const int own = topology.edgeBetween(a, b); own != MeshTopology::kNone) return visit(own);
  if (topology.edgesAt[a].size() > topology.edgesAt[b].size()) std::swap(a, b);
  int middleBefore = MeshTopology::kNone;
  for (const int first : topology.edgesAt[a]) {
    const int middle = topology.edges[first].other(a);
    const int second = topology.edgeBetween(middle, b);
    if (second == MeshTopology::kNone) continue;
    visit(first);
    visit(second);
    const int crossed =
        middleBefore < 0 ? MeshTopology::kNone : topology.edgeBetween(middleBefore, middle);
    if (crossed != MeshTopology::kNone) visit(crossed);
    middleBefore = middle;
  }
}

}  // namespace

[[gnu::cold]] Tearing::Tearing(const MeshTopology& topology, ClothSolver& cloth,
                               std::vector<Break>& breaks)
    : topology_(topology),
      cloth_(cloth),
      edgeOfStretchLink_(kLanes * cloth.links().stretchBatches(), MeshTopology::kNone),
      breaks_(breaks),
      damage_{std::vector<uint8_t>(topology.edges.size()),
              std::vector<uint8_t>(topology.triangles.size())},
      along_(topology.edges.size()),
      squaredRatio_(cloth.links().stretchBatches()),
      worstAt_(cloth.grid().particles()),
      isInFan_(topology.edges.size()) {
  const DistanceConstraints& links = cloth.links();
  linksOver_ = Adjacency(int(topology.edges.size()), [&](auto add) {
    links.forEachLink([&](int link, LinkEnds ends) {
      forEachEdgeUnder(topology, ends.a, ends.b, [&](int edge) {
        add(edge, link);
        if (ends.kind != LinkKind::Stretch) return;
        edgeOfStretchLink_[link - links.firstStretchLink()] = edge;
      });
    });
  });
  breaks_.reserve(topology.edges.size());
  strained_.reserve(edgeOfStretchLink_.size());
  size_t mostEdges = 0;
  for (int particle = 0; particle < cloth.grid().particles(); ++particle) {
    mostEdges = std::max(mostEdges, topology.edgesAt[particle].size());
  }
  fans_.reserve(mostEdges);
}

[[gnu::cold]] void Tearing::onStateLoaded() {
  if (breaks_.empty() && std::ranges::count(damage_.brokenEdge, 1) == 0) return;
  std::ranges::fill(damage_.brokenEdge, 0);
  std::ranges::fill(damage_.tornTriangle, 0);
  cloth_.repairLinks();
  for (const auto [edge, along] : breaks_) {
    damage_.brokenEdge[edge] = 1;
    along_[edge] = along;
  }
  propagate(0);
  ++revision_;
}

void Tearing::breakOverstretched(float strain) {
  cloth_.links().measure(cloth_.positions(), squaredRatio_);
  const float limit = (1 + strain) * (1 + strain);
  strained_.clear();
  for (size_t batch = 0; batch < squaredRatio_.size(); ++batch) {
    if (!any(squaredRatio_[batch] > limit)) continue;
    for (int lane = 0; lane < kLanes; ++lane) {
      const StrainedLink link{edgeOfStretchLink_[kLanes * batch + lane],
                              squaredRatio_[batch][lane]};
      if (!(link.squaredRatio > limit) || link.edge == MeshTopology::kNone) continue;
      if (cloth_.material().links.yarns && !joinsPins(link.edge)) continue;
      strained_.push_back(link);
      for (const int end : {topology_.edges[link.edge].a, topology_.edges[link.edge].b}) {
        worstAt_[end] = std::max(worstAt_[end], link.squaredRatio);
      }
    }
  }
  const size_t first = breaks_.size();
  for (const auto [edge, squaredRatio] : strained_) {
    const auto [a, b] = topology_.edges[edge];
    if (isWorstNear(a, squaredRatio) && isWorstNear(b, squaredRatio)) snap(edge);
  }
  for (const StrainedLink& link : strained_) {
    worstAt_[topology_.edges[link.edge].a] = worstAt_[topology_.edges[link.edge].b] = 0;
  }
  propagate(first);
}

/// A taut yarn has much the same load all along it, so only the one worst segment breaks.
void Tearing::breakOverloaded(float strain) {
  const Yarns& yarns = *cloth_.yarns();
  const Yarns::Load worst = yarns.worstLoad();
  if (!(worst.strain > strain)) return;
  const size_t first = breaks_.size();
  snap(
      edgeOfStretchLink_[yarns.layout().linkOf(worst.segment) - cloth_.links().firstStretchLink()]);
  propagate(first);
}

/// Yarns do not all snap in the middle, which frays the edge.
void Tearing::snap(int edge) { addBreak(edge, mix(0.35F, 0.65F, toUnit(scramble(0, edge)))); }

bool Tearing::joinsPins(int edge) const {
  return cloth_.isPinned(topology_.edges[edge].a) && cloth_.isPinned(topology_.edges[edge].b);
}

bool Tearing::isWorstNear(int particle, float squaredRatio) const {
  return std::ranges::none_of(topology_.edgesAt[particle], [&](int edge) {
    return worstAt_[topology_.edges[edge].other(particle)] > squaredRatio;
  });
}

[[gnu::cold]] void Tearing::cut(const Blade& blade) {
  const Vec3d origin = cloth_.origin();
  const Blade local{blade[0] - origin, blade[1] - origin, blade[2] - origin};
  const size_t first = breaks_.size();
  for (int edge = 0; edge < int(topology_.edges.size()); ++edge) {
    const auto [a, b] = topology_.edges[edge];
    if (const auto along =
            intersectSegment(local, toDouble(cloth_.at(a)), toDouble(cloth_.at(b)))) {
      addBreak(edge, std::clamp(float(*along), 0.02F, 0.98F));
    }
  }
  propagate(first);
}

[[gnu::cold]] void Tearing::cutWhatPassed(const BladeEdge& blade) {
  const ClothState& state = cloth_.state();
  const auto before = [&](int particle) {
    return state.previousOrigin +
           toDouble(read(state.previousPosition, cloth_.grid().cell(particle)));
  };
  const size_t first = breaks_.size();
  for (int edge = 0; edge < int(topology_.edges.size()); ++edge) {
    const auto [a, b] = topology_.edges[edge];
    if (const auto along = intersectMovingSegment(blade, {before(a), before(b)},
                                                  {cloth_.inWorld(a), cloth_.inWorld(b)}))
      addBreak(edge, std::clamp(float(*along), 0.02F, 0.98F));
  }
  propagate(first);
}

void Tearing::addBreak(int edge, float along) {
  if (damage_.broken(edge)) return;
  damage_.brokenEdge[edge] = 1;
  along_[edge] = along;
  breaks_.push_back({edge, along});
  ++revision_;
}

void Tearing::propagate(size_t first) {
  size_t applied = first;
  for (size_t next = first; next < breaks_.size(); ++next) {
    // Fans are looked for only once every break so far has torn its triangles.
    while (applied < breaks_.size()) applyBreak(breaks_[applied++].edge);
    for (const int triangle : topology_.trianglesOn[breaks_[next].edge]) {
      for (const int corner : topology_.triangles[triangle]) separateFans(corner);
    }
  }
}

void Tearing::applyBreak(int edge) {
  for (const int link : linksOver_[edge]) cloth_.breakLink(link);
  for (const int triangle : topology_.trianglesOn[edge]) {
    if (damage_.torn(triangle)) continue;
    damage_.tornTriangle[triangle] = 1;
    for (const int side : topology_.sides[triangle]) {
      const auto isTorn = [&](int other) { return damage_.torn(other); };
      if (std::ranges::all_of(topology_.trianglesOn[side], isTorn)) addBreak(side, 0.5F);
    }
  }
}

void Tearing::separateFans(int particle) {
  constexpr float kStub = 0.15F;  // of each parted edge, which stays with the particle
  fans_.clear();
  size_t largestStart = 0;
  size_t largestEnd = 0;
  for (const int edge : topology_.edgesAt[particle]) {
    const size_t start = fans_.size();
    collectFan(particle, edge);
    if (fans_.size() - start <= largestEnd - largestStart) continue;
    largestStart = start;
    largestEnd = fans_.size();
  }
  for (size_t i = 0; i < fans_.size(); ++i) {
    isInFan_[fans_[i]] = 0;
    if (i >= largestStart && i < largestEnd) continue;
    addBreak(fans_[i], topology_.edges[fans_[i]].a == particle ? kStub : 1 - kStub);
  }
}

void Tearing::collectFan(int particle, int edge) {
  const auto add = [&](int each) {
    if (damage_.broken(each) || isInFan_[each] != 0) return;
    isInFan_[each] = 1;
    fans_.push_back(each);
  };
  size_t next = fans_.size();
  for (add(edge); next < fans_.size(); ++next) {
    for (const int triangle : topology_.trianglesOn[fans_[next]]) {
      if (damage_.torn(triangle)) continue;
      for (const int side : topology_.sides[triangle]) {
        if (topology_.edges[side].a == particle || topology_.edges[side].b == particle) add(side);
      }
    }
  }
}

}  // namespace cg
