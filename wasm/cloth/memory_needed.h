// Upper bounds on the bytes that each call on a sheet or a mesh takes at its peak, with its mesher.
// A bound that is too high wastes memory, and one that is too low may trap: see world/memory.h.
// tests/native/memory_test.cpp holds them to what is measured.
#pragma once

#include <cstdint>

#include "cloth/build/build_sheet.h"
#include "cloth/cloth_body.h"
#include "contact/cloth/collision_memory.h"

namespace cg {

/// Bytes per particle. A mesh counts as having a particle for each vertex or for every two
/// triangles, whichever is more.
namespace bytes {
constexpr uint64_t kSheet = 352;
constexpr uint64_t kMesh = 812;
constexpr uint64_t kTopology = 330;
constexpr uint64_t kSkinning = 160;
constexpr uint64_t kTearing = 652;
constexpr uint64_t kYarns = 42;
constexpr uint64_t kHinges = 330;
constexpr uint64_t kMaxDistances = 12;
constexpr uint64_t kBackstop = 52;
constexpr uint64_t kCorrection = 80;
constexpr uint64_t kShading = 112;
/// Bytes for each triangle of a mesh that is no grid. At a hub, a batch has one lane in use.
constexpr uint64_t kYarnsPerTriangle = 900;
constexpr uint64_t kHingesPerTriangle = 600;
/// Bytes for each particle along a sheet's longer side, for the strip that is being solved.
constexpr uint64_t kYarnsPerSide = 980;
/// Bytes besides those, whatever the size.
constexpr uint64_t kFixed = 16 * 1024;
}  // namespace bytes

inline uint64_t memoryForTearing(uint64_t particles) {
  constexpr uint64_t kPerSpareTornVertex = 96;
  return bytes::kFixed + bytes::kTearing * particles +
         kPerSpareTornVertex * std::min<uint64_t>(12 * particles, 16384);
}

/// The parts of a cloth that are made on first use.
struct ClothParts {
  bool topology = false;
  bool skinning = false;
  bool tearing = false;
  CollisionParts collision{};
  bool yarns = false;
  bool yarnLoads = false;
  bool hinges = false;
  bool maxDistances = false;
  bool backstop = false;
  bool correction = false;  ///< see meshing/pose_correction.h
};

inline ClothParts partsFor(const FabricOptions& fabric) {
  return {.topology = fabric.tears() || fabric.hasHinges(),
          .tearing = fabric.tears(),
          .collision = {.self = fabric.selfCollision(), .bodies = fabric.bodyCollision()},
          .yarns = fabric.hasYarns(),
          .yarnLoads = fabric.hasYarns() && fabric.tears(),
          .hinges = fabric.hasHinges()};
}

/// What a cloth's memory grows with.
struct ClothCounts {
  uint64_t vertices;  ///< or particles, or half the triangles, whichever is most
  Grid grid;
  uint64_t triangles = 0;  ///< of a mesh
};

inline uint64_t memoryForYarns(const ClothCounts& counts) {
  const Grid& grid = counts.grid;
  const uint64_t columns = kLanes * grid.slots();
  if (grid.rows == 1) return bytes::kFixed + bytes::kYarnsPerTriangle * counts.triangles;
  const uint64_t perParticle = bytes::kYarns + (grid.wraps ? sizeof(Float4) : 0);
  return bytes::kFixed + perParticle * columns * grid.rows +
         bytes::kYarnsPerSide * std::max<uint64_t>(columns, grid.rows);
}

inline uint64_t memoryFor(ClothParts parts, const ClothCounts& counts) {
  uint64_t total = 0;
  const auto add = [&](bool wanted, uint64_t size) { total += wanted ? bytes::kFixed + size : 0; };
  add(parts.topology, bytes::kTopology * counts.vertices);
  add(parts.skinning, bytes::kSkinning * counts.vertices);
  add(parts.tearing, memoryForTearing(counts.vertices));
  add(parts.maxDistances, bytes::kMaxDistances * counts.vertices);
  add(parts.backstop, bytes::kBackstop * counts.vertices);
  add(parts.correction, 2 * bytes::kFixed + bytes::kCorrection * counts.vertices);
  add(parts.yarns, memoryForYarns(counts));
  add(parts.yarnLoads, memoryForYarns(counts) / 4);
  add(parts.hinges, counts.grid.rows == 1 ? bytes::kHingesPerTriangle * counts.triangles
                                          : bytes::kHinges * counts.grid.particles());
  return total;
}

inline uint64_t memoryForSheet(const SheetOptions& options, MotionLimits limits = {},
                               bool meetsSolids = false) {
  const Grid grid{options.rows(), options.columns(), false};
  const uint64_t particles = uint64_t(kLanes) * grid.blocks();
  ClothParts parts = partsFor(options);
  parts.maxDistances = !limits.maxDistances.empty();
  parts.backstop = !limits.backstops.empty();
  parts.topology |= parts.backstop;
  parts.collision.solids = meetsSolids;
  return bytes::kFixed + bytes::kSheet * particles + memoryFor(parts, {particles, grid}) +
         memoryForCollision(parts.collision, {}, {particles, 0});
}

/// It leaves out yarns, hinges and contact, whose memory is known well only once the mesh is
/// built.
inline uint64_t memoryForMesh(uint64_t vertices, uint64_t indices, const FabricOptions& fabric) {
  const uint64_t particles = std::max(vertices, indices / 6);
  // Where many triangles meet at a vertex or an edge, a link is a batch by itself.
  const uint64_t forHubs = 100 * indices;
  const ClothParts parts{.tearing = fabric.tears()};
  return bytes::kFixed + forHubs + bytes::kMesh * particles + memoryFor(parts, {particles, {}});
}

/// Bytes for those of the `wanted` parts that a cloth of so many triangles does not yet have.
inline uint64_t memoryForParts(const ClothBody& body, uint64_t triangles, ClothParts wanted) {
  const auto particles = std::max<uint64_t>({uint64_t(kLanes) * body.cloth().grid().blocks(),
                                             uint64_t(body.particleCount()), triangles / 2});
  const ClothSolver& cloth = body.cloth();
  const ClothParts lacking{
      .topology = (wanted.topology || wanted.tearing || wanted.skinning) && !body.topology(),
      .skinning = wanted.skinning && !body.skinning(),
      .tearing = wanted.tearing && !body.tearing(),
      .yarns = wanted.yarns && !cloth.yarns(),
      .yarnLoads = wanted.yarnLoads && cloth.state().yarnLoads.capacity() == 0,
      .hinges = wanted.hinges && !cloth.hasHinges(),
      .maxDistances = wanted.maxDistances,
      .backstop = wanted.backstop,
      .correction = wanted.correction};
  const uint64_t jointLists = (lacking.skinning ? 4 : 0) + (lacking.correction ? 3 : 0);
  const uint64_t forJoints = jointLists * sizeof(Joint) * body.desc().joints;
  const SurfaceCounts surface{uint64_t(kLanes) * cloth.grid().blocks(),
                              body.isSheet() ? 0 : triangles};
  return forJoints + memoryForCollision(wanted.collision, cloth.collision().parts(), surface) +
         memoryFor(lacking, {particles, cloth.grid(), triangles});
}

}  // namespace cg
