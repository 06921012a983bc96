#include "meshing/face_map.h"

#include <algorithm>

namespace cg {
namespace {

/// A sheet's UVs tell where in its grid any vertex is.
Vec3 sampleGrid(const WornGhost& ghost, Uv uv) {
  const Grid& grid = ghost.solver().grid();
  const float across = std::clamp(uv.u, 0.0F, 1.0F) * float(grid.columns - 1);
  const float down = std::clamp(1 - uv.v, 0.0F, 1.0F) * float(grid.rows - 1);
  const int column = std::min(int(across), grid.columns - 2);
  const int row = std::min(int(down), grid.rows - 2);
  const auto inRow = [&](int each) {
    const int first = grid.particle(each, column);
    return mix(ghost.directionOf(first), ghost.directionOf(first + 1), across - float(column));
  };
  return mix(inRow(row), inRow(row + 1), down - float(row));
}

}  // namespace

[[gnu::cold]] void writeFaceMap(const WornGhost& ghost, const ClothMesher& mesher,
                                std::span<Vec3> directions) {
  const ClothBody& body = ghost.body();
  if (!body.isMesh()) {
    for (size_t vertex = 0; vertex < directions.size(); ++vertex)
      directions[vertex] = sampleGrid(ghost, mesher.mesh().uvs[vertex]);
    return;
  }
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
}

}  // namespace cg
