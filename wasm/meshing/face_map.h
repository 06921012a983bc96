// Where the face lies on a worn cloth. Each vertex has a fixed direction from the head's centre, by
// which the eyes are painted. They then stay on the fabric and keep their shape, whatever the
// cloth's UVs are, and even if it has none.
#pragma once

#include <span>

#include "ghost/worn_ghost.h"
#include "meshing/cloth_mesher.h"

namespace cg {

/// Writes one for each vertex of the mesh.
void writeFaceMap(const WornGhost& ghost, const ClothMesher& mesher, std::span<Vec3> directions);

}  // namespace cg
