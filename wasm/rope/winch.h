// Pays a rope out, or reels it in, at its start.
//
// A rope keeps its number of points. So the stretch from its start to the first point that anything
// is attached to is spaced anew, and its points slide along it by just as much as leaves the rope
// itself where it was. Only the first segment is then too long or too short.
#pragma once

#include <cstdint>
#include <span>

#include "rope/state.h"

namespace cg {

/// `metres` is negative to reel in. `isAttached` has a flag for each point, and the rope was built
/// with segments of `spacing` metres.
void payOut(RopeState& rope, double metres, std::span<const uint8_t> isAttached, double spacing);

}  // namespace cg
