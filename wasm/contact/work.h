// The bound on a tick's work. Contact counts what it does, and leaves out whatever would take an
// island past a fixed multiple of what its free motion costs. Counts are the same on every machine,
// as times are not.
#pragma once

#include <algorithm>
#include <cstdint>

#include "math/tick.h"

namespace cg {

/// What each of these counts as, in about the ratio of their times.
enum WorkUnits : uint8_t {
  kBoxTest = 1,
  kFreeMotion = 12,  ///< one particle through one substep, with its constraints
  kNarrowTest = 16,  ///< the closest places of four pairs
};

struct WorkAccount {
  int64_t done = 0;
  int64_t limit = 0;

  void count(int64_t units) { done += units; }
  [[nodiscard]] bool isSpent() const { return done >= limit; }
};

/// One island's, in one tick.
struct Work {
  /// A body with fewer of either is counted as having these, because it may meet just as much.
  static constexpr int kMinParticles = 256;
  static constexpr int kFewestSubsteps = 8;

  int64_t freeMotion = 0;
  WorkAccount solids{};
  WorkAccount searches{};
  WorkAccount pairs{};

  static int64_t freeMotionOf(int particles, int substeps) {
    return int64_t{kFreeMotion} * std::max(particles, kMinParticles) *
           std::max(substeps, kFewestSubsteps);
  }
  /// Contact may take 17 times the free motion. That leaves room, under 20, for what is never left
  /// out: the floor, and the pairs that are listed already. Half is held back for later substeps,
  /// and each shares out anew whatever is unspent.
  void beginSubstep(Substep substep) {
    const int64_t share = freeMotion * (substep.count + substep.index + 1) / (2 * substep.count);
    const int64_t part = share - (total() - freeMotion) / 17;
    solids.limit = solids.done + 6 * part;
    searches.limit = searches.done + 7 * part;
    pairs.limit = pairs.done + 4 * part;
  }
  [[nodiscard]] int64_t total() const {
    return freeMotion + solids.done + searches.done + pairs.done;
  }
};

}  // namespace cg
