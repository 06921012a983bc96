// The substeps that a cloth needs to carry what is heavier than itself: rigid bodies, and whatever
// hangs on its stitches. A load passes from particle to particle, and each gives way by that load
// times the step squared, over its own mass.
#pragma once

#include "cloth/cloth_body.h"
#include "cloth/fabric.h"

namespace cg {

/// Returns the substeps in a second for the next tick, given those of the `last`. Call it as a tick
/// ends.
float findCarryingRate(const ClothBody& body, const ClothScale& scale, float density, float last);

}  // namespace cg
