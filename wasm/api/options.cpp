// The C interface to the tables of options.
#include "ghost/options.h"

#include <cmath>
#include <string_view>

#include "api/arguments.h"
#include "cloth/build/build_sheet.h"
#include "rope/desc.h"

namespace cg {
namespace {

template <class Options>
CgResult describe(int32_t index, CgOptionInfo* out) {
  static Options defaults;  // as data, which is smaller than the code that would make it
  const std::span<const Tunable> table = asTable(defaults);
  if (out == nullptr || !isIndex(index, int64_t(table.size()))) return CG_ERROR_ARGUMENT;
  *out = table[index];
  return CgResult(table.size());
}

bool allows(const Tunable& option, double value) {
  if (!(value >= option.min && value <= option.max)) return false;
  return option.multipleOf == 0 ||
         std::floor(value / option.multipleOf) * option.multipleOf == value;
}

}  // namespace

bool setOptions(std::span<Tunable> table, const CgOption* options, int32_t count,
                bool countsAreFixed) {
  if (!isArray(options, count)) return false;
  for (const CgOption& given : std::span(options, count)) {
    if (given.name == nullptr) return false;
    const auto option = std::ranges::find(table, std::string_view(given.name), &Tunable::name);
    if (option == table.end() || !allows(*option, given.value)) return false;
    if (countsAreFixed && option->kind == CG_OPTION_COUNT) return false;
    option->value = given.value + 0.0;  // the sum turns -0, which would hash differently, into 0
  }
  return true;
}

}  // namespace cg

[[gnu::cold]] CgResult cgDescribeOption(int32_t set, int32_t index, CgOptionInfo* out) {
  using namespace cg;
  switch (set) {
    case CG_GHOST_OPTIONS:
      return describe<GhostOptions>(index, out);
    case CG_SHEET_OPTIONS:
      return describe<SheetOptions>(index, out);
    case CG_FABRIC_OPTIONS:
      return describe<FabricOptions>(index, out);
    case CG_ROPE_OPTIONS:
      return describe<RopeOptions>(index, out);
    default:
      return CG_ERROR_ARGUMENT;
  }
}
