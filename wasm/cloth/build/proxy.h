// A proxy is a coarser mesh that is simulated, and carries the one that is drawn.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "cloth/build/build_mesh.h"

namespace cg {

/// See CgClothProxy.
struct ProxySource {
  MeshSource mesh;
  std::span<const int32_t> corners;
  std::span<const float> weights;
};

/// How the particles carry one vertex. The corners of one that is only skinned are kNone.
struct Binding {
  Triangle particles;
  std::array<float, 3> weights;
};

/// Has a cloth that was built from the proxy go by the source's vertices, and returns the binding
/// of each. Gives none if a vertex of the proxy is in no triangle, or stands for none of the
/// source's.
std::vector<Binding> bindToProxy(const MeshSource& source, const ProxySource& proxy,
                                 ClothBuild& cloth);

}  // namespace cg
