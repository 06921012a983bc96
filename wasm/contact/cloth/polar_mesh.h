// The mesh with which a polar grid meets other things. Its rings crowd together towards the pole,
// where most of their particles would find the same contacts over again. So on the rings that are
// held in shape, the mesh has only as many as keep it sealed. The rest follow by their links.
#pragma once

#include <vector>

#include "cloth/desc.h"
#include "geometry/topology.h"

namespace cg {

struct PolarMesh {
  explicit PolarMesh(const ClothDesc& desc);

  std::vector<int> particles;       ///< for each vertex
  std::vector<Triangle> triangles;  ///< between whole rings, they are split as they are drawn
};

}  // namespace cg
