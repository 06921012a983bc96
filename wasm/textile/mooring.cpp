#include "textile/mooring.h"

#include <algorithm>
#include <utility>

namespace cg {

Mooring::Mooring(const Weave& weave, Pattern& pattern)
    : pattern_(pattern), survey_(weave, pattern.rest) {
  if (pattern.tethers.empty()) {
    survey_.start(pattern.inverseMass);
    while (!survey_.proceed({})) continue;
    pattern.tethers.assign(survey_.result().begin(), survey_.result().end());
  }
  first_ = pattern.tethers;
}

void Mooring::reset() {
  pattern_.tethers = first_;
  pinsChanged_ = outdated_ = surveying_ = false;
  breaksDropped_ = breaksBeforeSurvey_ = 0;
}

bool Mooring::tick(const Damage& damage, std::span<const Break> breaks) {
  bool changed = std::exchange(pinsChanged_, false) || breaks.size() > breaksDropped_;
  if (changed) {
    dropSince(breaksDropped_, damage, breaks);
    outdated_ = true;
  }
  if (!surveying_ && std::exchange(outdated_, false)) {
    survey_.start(pattern_.inverseMass);
    surveying_ = true;
    breaksBeforeSurvey_ = breaks.size();
  }
  if (surveying_ && survey_.proceed(damage)) {
    surveying_ = false;
    std::ranges::copy(survey_.result(), pattern_.tethers.begin());
    dropSince(breaksBeforeSurvey_, damage, breaks);
    changed = true;
  }
  return changed;
}

void Mooring::dropSince(size_t firstBreak, const Damage& damage, std::span<const Break> breaks) {
  for (const Break& each : breaks.subspan(firstBreak)) {
    survey_.dropBeyond(each.edge, damage, pattern_.tethers);
  }
  breaksDropped_ = breaks.size();
  for (Tether& tether : pattern_.tethers) {
    const bool unpinned = tether.anchor != Tether::kNone && pattern_.inverseMass[tether.anchor] > 0;
    if (unpinned) tether.anchor = Tether::kNone;
  }
}

}  // namespace cg
