// Finds where balls on a mesh's particles cannot keep it from passing through itself: at edges that
// are much longer than a ball is wide, and at layers that start closer than that, as pleats do.
#pragma once

#include <cstdint>
#include <vector>

#include "contact/surface.h"

namespace cg {

/// A flag for each leaf.
std::vector<uint8_t> findExactLeaves(Surface& surface);

}  // namespace cg
