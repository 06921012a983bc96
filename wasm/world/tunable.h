// An option, declared once with its name, unit, default and range. A struct of options holds
// nothing else, so it can be read as a table: the C interface lists it, and sets options by name.
#pragma once

#include <span>

#include "api/cloth_ghost.h"

namespace cg {

using Tunable = CgOptionInfo;

struct Range {
  double min;
  double max;
};

struct Real : Tunable {
  constexpr Real(const char* name, double value, Range range, const char* unit = "")
      : Tunable{name, unit, value, range.min, range.max, CG_OPTION_REAL, 0} {}
  float operator()() const { return float(value); }
};

struct Count : Tunable {
  constexpr Count(const char* name, int value, Range range, int multipleOf = 1)
      : Tunable{name, "", double(value), range.min, range.max, CG_OPTION_COUNT, multipleOf} {}
  int operator()() const { return int(value); }
};

struct Switch : Tunable {
  constexpr Switch(const char* name, bool value)
      : Tunable{name, "", value ? 1.0 : 0.0, 0, 1, CG_OPTION_SWITCH, 1} {}
  bool operator()() const { return value > 0; }
};

/// A bit for each of 32 layers. It takes negative numbers too, as JavaScript's `~2` gives.
struct Layers : Tunable {
  constexpr Layers()
      : Tunable{"layers", "", UINT32_MAX, INT32_MIN, UINT32_MAX, CG_OPTION_REAL, 1} {}
  uint32_t operator()() const { return uint32_t(int64_t(value)); }
};

/// Views a struct of options as the table that it is.
template <class Options>
std::span<Tunable> asTable(Options& options) {
  static_assert(sizeof(Options) % sizeof(Tunable) == 0);
  return {reinterpret_cast<Tunable*>(&options), sizeof(Options) / sizeof(Tunable)};
}

}  // namespace cg
