// Builds a rectangle of cloth.
#pragma once

#include <span>

#include "cloth/build/cloth_build.h"
#include "cloth/fabric.h"

namespace cg {

struct SheetOptions : FabricOptions {
  Count columns{"columns", 32, {2, 1024}};
  Count rows{"rows", 32, {2, 1024}};
  Real width{"width", 1, {0.01, 100}, "m"};
  Real height{"height", 1, {0.01, 100}, "m"};
};

struct SheetPlacement {
  Vec3d position{};             ///< of particle 0
  bool horizontal = false;      ///< rows run along +z, not down
  std::span<const int> pins{};  ///< particle numbers
};

ClothBuild buildSheet(const SheetOptions& options, const SheetPlacement& placement);

}  // namespace cg
