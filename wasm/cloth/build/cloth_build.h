// All that a builder hands to a new sheet or mesh.
#pragma once

#include <optional>

#include "cloth/desc.h"
#include "cloth/pose/skin.h"
#include "cloth/vertex_map.h"
#include "geometry/topology.h"

namespace cg {

struct ClothBuild {
  ClothDesc cloth;
  ClothSetup setup{};
  Skin skin{};
  VertexMap vertexMap{};
  std::optional<MeshTopology> topology{};  ///< a sheet builds its own when it first needs it
};

}  // namespace cg
