// Finds where balls on a mesh's particles cannot keep it from passing through itself: at edges that
// are much longer than a ball is wide, and at layers that start closer than that, as pleats do.
#pragma once

#include <cstdint>

#include "contact/surface.h"
#include "math/array.h"

namespace cg {

/// A flag for each leaf, or nothing if balls serve everywhere.
Array<uint8_t> findExactLeaves(Surface& surface);

}  // namespace cg
