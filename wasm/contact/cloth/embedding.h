// Cloth that is pinned inside a solid, as a cape is inside the capsule round a chest, cannot be out
// of it at once. Contact and links would fight there for ever. So each particle may lie as deep as
// its nearest pin, less a part of the cloth that is between them.
#pragma once

#include <span>

#include "cloth/state.h"
#include "contact/broad_phase.h"

namespace cg {

/// Fills `depths` with those metres, for each block. Returns false if all are 0.
bool findEmbedding(const Grid& grid, const ClothState& state, const ColliderSet& colliders,
                   float thickness, std::span<Float4> depths);

}  // namespace cg
