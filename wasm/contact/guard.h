// The guard comes after all that solves pairs, and keeps each listed pair from passing through
// (Bridson, Fedkiw and Anderson 2002). A pair is safe if a plane parts it at both ends of the
// substep. One that is not is advanced to its first touch, and stopped there. What a few rounds of
// that leave moves as one impact zone, in which nothing can cross.
#pragma once

#include <span>

#include "contact/pair.h"
#include "contact/work.h"

namespace cg {

constexpr int kGuardRounds = 8;

/// Makes one of those rounds. Returns whether it has moved anything.
bool guard(std::span<Pair> pairs, int round, WorkAccount& work);

}  // namespace cg
