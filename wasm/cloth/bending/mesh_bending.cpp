#include "cloth/bending/mesh_bending.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cloth/build/quads.h"

namespace cg {
namespace {

/// In a quad, the wing's tip is the corner next to the edge's end A, whichever way the quad is
/// split. The two tips then lie on one yarn, and the cloth bends alike on both its diagonals.
int wingTip(const MeshTopology& topology, const Quads& quads, int edge, int triangle) {
  const int corner = topology.opposite(triangle, edge);
  const int diagonal = quads.diagonalOf(triangle);
  if (diagonal == MeshTopology::kNone || diagonal == edge) return corner;
  const int end = topology.edges[edge].a;
  if (topology.edgeBetween(end, corner) != diagonal) return corner;
  const std::span<const int> halves = topology.trianglesOn[diagonal];
  return topology.opposite(halves[0] + halves[1] - triangle, diagonal);
}

[[gnu::cold]] std::vector<MeshHinge> findHinges(const MeshTopology& topology,
                                                std::span<const Vec3> rest) {
  const Quads quads(topology, rest);
  std::vector<MeshHinge> hinges;
  hinges.reserve(topology.edges.size());
  for (int edge = 0; edge < int(topology.edges.size()); ++edge) {
    const int a = topology.edges[edge].a;
    const int b = topology.edges[edge].b;
    const Vec3 u = rest[b] - rest[a];
    const auto areaTo = [&](int tip) { return length(cross(u, rest[tip] - rest[a])); };
    const std::span<const int> faces = topology.trianglesOn[edge];
    for (size_t face = 1; face < faces.size(); ++face) {
      int wing = wingTip(topology, quads, edge, faces[face - 1]);
      int tip = wingTip(topology, quads, edge, faces[face]);
      // The larger triangle places the tip of the smaller, which keeps the levers short.
      if (areaTo(wing) < areaTo(tip)) std::swap(wing, tip);
      if (wing == tip || tip == b || !(areaTo(wing) > 1e-3F * dot(u, u))) continue;
      hinges.push_back({{a, b, wing, tip}, quads.isDiagonal(edge)});
    }
  }
  return hinges;
}

[[gnu::cold]] Hinge measureHinge(const MeshHinge& hinge, std::span<const Vec3> rest) {
  const auto [corner, end, wing, tip] = hinge.particles;
  const Vec3 u = rest[end] - rest[corner];
  const Vec3 v = rest[wing] - rest[corner];
  const Vec3 toTip = rest[tip] - rest[corner];
  return {hinge.particles, placeOfTip(u, v, toTip), hingeStiffness(u, v, toTip, hinge.isDiagonal)};
}

}  // namespace

[[gnu::cold]] MeshBending::MeshBending(const ClothDesc& desc, const MeshTopology& topology)
    : Bending(desc),
      hinges_(findHinges(topology, desc.rest)),
      blocks_(desc.grid.blocks()),
      points_(desc.grid),
      gradients_(desc.grid) {
  const Offsets4 spares = points_.spares();
  batches_.resize((hinges_.size() + kLanes - 1) / kLanes, {{spares, spares, spares, spares}});
  updateRest();
}

[[gnu::cold]] void MeshBending::measureHinges(HingeLimits& limits) {
  for (const MeshHinge& hinge : hinges_) limits.add(measureHinge(hinge, desc_.rest));
  // Each lane takes a quarter of the list, so that a batch seldom adds twice to one particle.
  for (size_t index = 0; index < hinges_.size(); ++index) {
    const Hinge hinge = measureHinge(hinges_[index], desc_.rest);
    Hinge4& batch = batches_[index % batches_.size()];
    const auto lane = int(index / batches_.size());
    const float edge = length(desc_.rest[hinge.particles[1]] - desc_.rest[hinge.particles[0]]);
    for (int corner = 0; corner < kLanes; ++corner) {
      batch.at[corner][lane] = points_.offsetOf(hinge.particles[corner]);
      limitMove(hinge.particles[corner], edge);
    }
    setLane(batch.place, lane, hinge.place);
    batch.stiffness[lane] = hinge.stiffness;
    batch.limit[lane] = limits.limitOf(hinge);
  }
}

void MeshBending::updateTears(const MeshTopology& topology, const Damage& damage) {
  for (Hinge4& batch : batches_) {
    for (int lane = 0; lane < kLanes && batch.stiffness[lane] != 0; ++lane) {
      Hinge::Corners particles;
      for (int corner = 0; corner < kLanes; ++corner) {
        particles[corner] = points_.particleAt(batch.at[corner][lane]);
      }
      batch.stiffness[lane] =
          std::copysign(batch.stiffness[lane], isTorn(particles, topology, damage) ? -1.0F : 1.0F);
    }
  }
}

void MeshBending::solve(Particles& particles) {
  std::ranges::fill(blocks_, Vec3x4{});
  Float4* gradients = gradients_.load(blocks_);
  for (int block = 0; block < particles.blocks(); ++block) {
    blocks_[block] = measuredAt(particles, block);
  }
  Float4* points = points_.load(blocks_);
  for (const Hinge4& batch : batches_) {
    const Vec3x4 corner = gather(points, batch.at[0]);
    HingeFrame frame(gather(points, batch.at[1]) - corner, gather(points, batch.at[2]) - corner);
    const Vec3x4 onTip = frame.pull(gather(points, batch.at[3]) - corner, batch.place,
                                    weightOf(batch.stiffness, batch.limit));
    scatterAdd(onTip, gradients, batch.at[3]);
    const auto [onCorner, onU, onV] = frame.gradients();
    scatterAdd(onCorner, gradients, batch.at[0]);
    scatterAdd(onU, gradients, batch.at[1]);
    scatterAdd(onV, gradients, batch.at[2]);
  }
  gradients_.store(blocks_);
  for (int block = 0; block < particles.blocks(); ++block)
    descend(particles, block, blocks_[block]);
}

}  // namespace cg
