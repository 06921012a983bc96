#include "textile/tears.h"

#include <algorithm>

#include "math/random.h"

namespace cg {
namespace {

/// Calls `need(edge)` for each edge without which a link between `a` and `b` would span a tear.
template <class Need>
void forEachEdgeUnder(const Weave& weave, int a, int b, Need need) {
  if (const int own = weave.edgeBetween(a, b); own != Weave::kNone) return need(own);
  if (weave.edgesAt[a].size() > weave.edgesAt[b].size()) std::swap(a, b);
  int middleBefore = Weave::kNone;
  for (const int first : weave.edgesAt[a]) {
    const int middle = weave.edges[first].other(a);
    const int second = weave.edgeBetween(middle, b);
    if (second == Weave::kNone) continue;
    need(first);
    need(second);
    const int crossed = middleBefore < 0 ? Weave::kNone : weave.edgeBetween(middleBefore, middle);
    if (crossed != Weave::kNone) need(crossed);
    middleBefore = middle;
  }
}

}  // namespace

Tears::Tears(const Weave& weave, Links& links)
    : weave_(weave),
      links_(links),
      edgeOfStretchLink_(kLanes * links.stretchBatches(), Weave::kNone),
      damage_{std::vector<uint8_t>(weave.edges.size()),
              std::vector<uint8_t>(weave.triangles.size())},
      along_(weave.edges.size()),
      squaredRatio_(links.stretchBatches()) {
  int particles = 0;
  linksOver_ = Incidence(int(weave.edges.size()), [&](auto add) {
    for (int link = 0; link < links.numbers(); ++link) {
      const std::optional<LinkEnds> ends = links.ends(link);
      if (!ends) continue;
      particles = std::max({particles, ends->a + 1, ends->b + 1});
      forEachEdgeUnder(weave, ends->a, ends->b, [&](int edge) {
        add(edge, link);
        if (ends->kind == LinkKind::Stretch)
          edgeOfStretchLink_[link - links.firstStretchLink()] = edge;
      });
    }
  });
  worstAt_.resize(particles);
  breaks_.reserve(weave.edges.size());
  strained_.reserve(edgeOfStretchLink_.size());
}

void Tears::clear() {
  std::ranges::fill(damage_.brokenEdge, 0);
  std::ranges::fill(damage_.tornTriangle, 0);
  breaks_.clear();
}

void Tears::breakOverstretched(const Cloth& cloth, float strain) {
  links_.measure(cloth.positions(), squaredRatio_);
  const float limit = (1 + strain) * (1 + strain);
  strained_.clear();
  for (size_t batch = 0; batch < squaredRatio_.size(); ++batch) {
    if (!any(squaredRatio_[batch] > limit)) continue;
    for (int lane = 0; lane < kLanes; ++lane) {
      const Strained link{edgeOfStretchLink_[kLanes * batch + lane], squaredRatio_[batch][lane]};
      if (!(link.squaredRatio > limit) || link.edge == Weave::kNone) continue;
      strained_.push_back(link);
      for (const int end : {weave_.edges[link.edge].a, weave_.edges[link.edge].b}) {
        worstAt_[end] = std::max(worstAt_[end], link.squaredRatio);
      }
    }
  }
  const size_t first = breaks_.size();
  for (const auto [edge, squaredRatio] : strained_) {
    const auto [a, b] = weave_.edges[edge];
    if (!isWorstNear(a, squaredRatio) || !isWorstNear(b, squaredRatio)) continue;
    // Threads do not all snap in the middle, which frays the edge.
    part(edge, mix(0.35F, 0.65F, toUnit(scramble(0, edge))));
  }
  for (const Strained& link : strained_) {
    worstAt_[weave_.edges[link.edge].a] = worstAt_[weave_.edges[link.edge].b] = 0;
  }
  unravel(first);
}

bool Tears::isWorstNear(int particle, float squaredRatio) const {
  return std::ranges::none_of(weave_.edgesAt[particle], [&](int edge) {
    return worstAt_[weave_.edges[edge].other(particle)] > squaredRatio;
  });
}

void Tears::cut(const Cloth& cloth, const Blade& blade) {
  const size_t first = breaks_.size();
  for (int edge = 0; edge < int(weave_.edges.size()); ++edge) {
    const auto [a, b] = weave_.edges[edge];
    if (const auto along = crossing(blade, toDouble(cloth.at(a)), toDouble(cloth.at(b)))) {
      part(edge, std::clamp(float(*along), 0.02F, 0.98F));
    }
  }
  unravel(first);
}

void Tears::part(int edge, float along) {
  if (damage_.broken(edge)) return;
  damage_.brokenEdge[edge] = 1;
  along_[edge] = along;
  breaks_.push_back({edge, along});
}

void Tears::unravel(size_t first) {
  for (size_t next = first; next < breaks_.size(); ++next) {
    const int edge = breaks_[next].edge;
    for (const int link : linksOver_[edge]) links_.sever(link);
    for (const int triangle : weave_.trianglesOn[edge]) {
      if (damage_.torn(triangle)) continue;
      damage_.tornTriangle[triangle] = 1;
      for (const int side : weave_.sides[triangle]) {
        const auto isTorn = [&](int other) { return damage_.torn(other); };
        if (std::ranges::all_of(weave_.trianglesOn[side], isTorn)) part(side, 0.5F);
      }
    }
  }
}

}  // namespace cg
