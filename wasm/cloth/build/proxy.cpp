#include "cloth/build/proxy.h"

#include <utility>

namespace cg {

[[gnu::cold]] std::vector<Binding> bindToProxy(const MeshSource& source, const ProxySource& proxy,
                                               ClothBuild& cloth) {
  constexpr int kNone = MeshTopology::kNone;
  VertexMap& map = cloth.vertexMap;
  if (!map.loose.empty()) return {};
  const std::vector<int> particleAt = std::move(map.particles);
  map.particles.assign(source.positions.size(), kNone);
  std::ranges::fill(map.vertices, kNone);
  std::vector<Binding> bindings(source.positions.size(), {{kNone, kNone, kNone}, {}});
  for (int vertex = 0; vertex < int(bindings.size()); ++vertex) {
    const size_t first = 3 * size_t(vertex);
    if (std::ranges::min(proxy.corners.subspan(first, 3)) < 0) {
      map.loose.push_back({vertex, source.positions[vertex], source.influenceOn(vertex)});
      continue;
    }
    Binding& binding = bindings[vertex];
    for (int corner = 0; corner < 3; ++corner) {
      binding.particles[corner] = particleAt[proxy.corners[first + corner]];
      binding.weights[corner] = proxy.weights[first + corner];
    }
    const int particle = map.particles[vertex] = binding.particles[0];
    int& best = map.vertices[particle];
    if (best == kNone || binding.weights[0] > bindings[best].weights[0]) best = vertex;
  }
  if (std::ranges::min(map.vertices) == kNone) return {};
  addSkin(source, cloth);
  return bindings;
}

}  // namespace cg
