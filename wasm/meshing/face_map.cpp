#include "meshing/face_map.h"

#include <algorithm>

namespace cg {

[[gnu::cold]] void writeFaceMap(const WornGhost& ghost, const ClothMesher& mesher,
                                std::span<Vec3> directions) {
  const ClothBody& body = ghost.body();
  const std::span<const Vec3> byParticle = ghost.directions();
  std::ranges::fill(directions, Vec3{0, -1, 0});
  for (int vertex = 0; vertex < body.particleCount(); ++vertex) {
    if (body.vertexMap().isLoose(vertex)) continue;
    directions[vertex] = byParticle[body.vertexMap().particleOf(vertex)];
    if (mesher.carried() == nullptr) continue;
    const auto& [corners, weights] = mesher.carried()->bindingOf(vertex);
    directions[vertex] = byParticle[corners[0]] * weights[0] + byParticle[corners[1]] * weights[1] +
                         byParticle[corners[2]] * weights[2];
  }
  const CgTornMesh torn = mesher.tornMesh();
  for (int added = 0; added < torn.vertexCount; ++added) {
    const auto [from, to, along] = torn.vertices[added];
    directions[body.particleCount() + added] = mix(directions[from], directions[to], along);
  }
  if (directions.size() > mesher.mesh().positions.size()) mesher.smooth()->interpolate(directions);
}

}  // namespace cg
