// Cloth that is made in the very place of another has no side of it to keep to. Rounding would give
// each particle its own, and tangle the two all over. So they are all given the same.
#pragma once

#include "contact/surface.h"

namespace cg {

/// Moves those points of `surface` that all but lie on `other` to just in front of it. Call it
/// between two substeps.
void partTwins(Surface& surface, Surface& other);

}  // namespace cg
