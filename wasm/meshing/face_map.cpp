#include "meshing/face_map.h"

#include <algorithm>

namespace cg {

[[gnu::cold]] void writeFaceMap(const WornGhost& ghost, const ClothMesher& mesher,
                                std::span<Vec3> directions) {
  const ClothBody& body = ghost.body();
  std::ranges::fill(directions, Vec3{0, -1, 0});
  for (int vertex = 0; vertex < body.particleCount(); ++vertex) {
    if (body.vertexMap().isLoose(vertex)) continue;
    directions[vertex] = ghost.directionOf(body.vertexMap().particleOf(vertex));
    if (mesher.carried() == nullptr) continue;
    const auto& [corners, weights] = mesher.carried()->bindingOf(vertex);
    directions[vertex] = {};
    for (int corner = 0; corner < 3; ++corner)
      directions[vertex] += ghost.directionOf(corners[corner]) * weights[corner];
  }
  const CgTornMesh torn = mesher.tornMesh();
  for (int added = 0; added < torn.vertexCount; ++added) {
    const auto [from, to, along] = torn.vertices[added];
    directions[body.particleCount() + added] = mix(directions[from], directions[to], along);
  }
  if (directions.size() > mesher.mesh().positions.size()) mesher.smooth()->interpolate(directions);
}

}  // namespace cg
