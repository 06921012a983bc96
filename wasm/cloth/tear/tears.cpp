#include "cloth/tear/tears.h"

namespace cg {

void Tears::prepare() {
  if (tearing_) return;
  tearing_.emplace(body_.requireTopology(), body_.solver(), breaks_);
  body_.solver().watchDamage(body_.topology(), tearing_->damage());
}

void Tears::cut(const Blade& blade) {
  tearing_->cut(blade);
  if (breaks_.size() > reported_) body_.wake();
  report();
}

void Tears::cutWhatPassed(const BladeEdge& edge) {
  tearing_->cutWhatPassed(edge);
  if (breaks_.size() > reported_) body_.wake();
  report();
}

void Tears::breakOverstrained(const FabricOptions& fabric, Substep substep, bool pinsMove) {
  if (!fabric.tears()) return;
  if (fabric.inextensible()) tearing_->breakOverloaded(fabric.tearStrain());
  // Yarns leave only the links between two moving pins to this, and one look in a tick will do.
  const bool checksPins = substep.index + 1 == substep.count && pinsMove;
  if (!fabric.inextensible() || checksPins) tearing_->breakOverstretched(fabric.tearStrain());
}

void Tears::report() {
  const ClothSolver& solver = body_.solver();
  const VertexMap& map = body_.vertexMap();
  for (const auto [edge, along] : breaks().subspan(reported_)) {
    const auto [a, b] = body_.topology().edges[edge];
    body_.events().push({CG_EVENT_BREAK, map.vertexOf(a), map.vertexOf(b),
                         mix(solver.inWorld(a), solver.inWorld(b), double(along))});
  }
  reported_ = breaks_.size();
}

void Tears::onStateLoaded() {
  reported_ = breaks_.size();
  if (tearing_) tearing_->onStateLoaded();
}

const Damage& Tears::damage() const {
  static const Damage none;
  return tearing_ ? tearing_->damage() : none;
}

}  // namespace cg
