#include "cloth/tear/tether_updater.h"

#include <algorithm>
#include <utility>

namespace cg {

void TetherUpdater::prepare() {
  if (geodesics_) return;
  ClothSolver& solver = body_.solver();
  stack_.reserve(solver.grid().particles());
  solver.reserveTethers();
  geodesics_.emplace(body_.requireTopology(), solver.desc().rest, state_.search);
}

void TetherUpdater::tick(const Damage& damage, std::span<const Break> breaks) {
  constexpr int kTicksAsNew = 30;
  if (state_.ticksAsNew > 0) --state_.ticksAsNew;
  const int breakCount = int(breaks.size());
  if (std::exchange(state_.pinsChanged, false) || breakCount > state_.breaksSeen) {
    dropInvalid(breaks.subspan(std::exchange(state_.breaksSeen, breakCount)), damage);
    state_.searchNeeded = true;
  }
  GeodesicSearch& search = state_.search;
  if (search.ticksLeft == 0 && std::exchange(state_.searchNeeded, false)) {
    geodesics_->start(body_.solver().state().inverseMass);
    state_.breaksBeforeSearch = breakCount;
  }
  if (search.ticksLeft == 0 || !geodesics_->proceed(damage)) return;
  std::ranges::copy(search.found, body_.solver().editTethers().begin());
  state_.ticksAsNew = kTicksAsNew;
  search.found.clear();
  search.settled.clear();
  dropInvalid(breaks.subspan(state_.breaksBeforeSearch), damage);
}

void TetherUpdater::dropInvalid(std::span<const Break> breaks, const Damage& damage) {
  const std::span<Tether> tethers = body_.solver().editTethers();
  for (const Break& each : breaks) dropBeyond(body_.topology().edges[each.edge], damage, tethers);
  for (Tether& tether : tethers) {
    if (tether.anchor != Tether::kNone && !body_.solver().isPinned(tether.anchor)) {
      tether.anchor = Tether::kNone;
    }
  }
}

/// Floods away from the pins, starting at a broken edge.
void TetherUpdater::dropBeyond(Edge edge, const Damage& damage, std::span<Tether> tethers) {
  // A dropped tether keeps its length, which still tells which way is further.
  const auto dropIfBeyond = [&](int particle, int nearer) {
    Tether& tether = tethers[particle];
    if (tether.anchor == Tether::kNone || tether.length <= tethers[nearer].length) return;
    tether.anchor = Tether::kNone;
    stack_.push_back(particle);
  };
  dropIfBeyond(edge.a, edge.b);
  dropIfBeyond(edge.b, edge.a);
  while (!stack_.empty()) {
    const int particle = stack_.back();
    stack_.pop_back();
    for (const int onward : body_.topology().edgesAt[particle]) {
      if (!damage.broken(onward))
        dropIfBeyond(body_.topology().edges[onward].other(particle), particle);
    }
  }
}

}  // namespace cg
