// Upper bounds on the bytes that each call on a textile takes at its peak. The module looks for
// that room before it starts, so a bound that is too high wastes memory and one too low may trap.
// tests/native/room_test.cpp holds them to what is measured.
#pragma once

#include <cstdint>

#include "textile/mesh_cloth.h"
#include "textile/sheet.h"
#include "textile/textile.h"

namespace cg {

namespace room {
// Per particle. A mesh counts as having one for each vertex and for every two triangles, whichever
// is more.
constexpr uint64_t kSheet = 340;
constexpr uint64_t kMesh = 760;
constexpr uint64_t kSelfCollision = 330;
constexpr uint64_t kWeave = 400;
constexpr uint64_t kRig = 100;
constexpr uint64_t kTears = 560;
constexpr uint64_t kRetailoring = 20;
constexpr uint64_t kFixed = 100 * 1024;
constexpr uint64_t kPerSpareStub = 80;

inline uint64_t forTears(uint64_t particles) {
  return kTears * particles + kPerSpareStub * std::min<uint64_t>(12 * particles, 16384);
}

inline uint64_t particlesIn(const Textile& textile) {
  return std::max<uint64_t>({uint64_t(kLanes) * textile.cloth().grid().blocks(),
                             uint64_t(textile.particleCount()), textile.mesh().indices.size() / 6});
}
}  // namespace room

inline uint64_t roomForSheet(const SheetOptions& options) {
  const uint64_t particles =
      uint64_t(kLanes) * Grid{options.rows(), options.columns(), false}.blocks();
  return room::kFixed +
         particles * (room::kSheet + (options.selfCollision() ? room::kSelfCollision : 0)) +
         (options.tears() ? room::kWeave * particles + room::forTears(particles) : 0);
}

inline uint64_t roomForMesh(const MeshSource& source, const FabricOptions& fabric) {
  const uint64_t particles = std::max(source.positions.size(), source.indices.size() / 6);
  // Where many triangles meet at a vertex or an edge, a link is a batch by itself.
  const uint64_t forHubs = 100 * source.indices.size();
  return room::kFixed + forHubs +
         particles * (room::kMesh + (fabric.selfCollision() ? room::kSelfCollision : 0)) +
         (fabric.tears() ? room::forTears(particles) : 0);
}

/// For whichever it lacks of the parts that pinning, posing and, if `toTear`, cutting need.
inline uint64_t roomToChange(const Textile& textile, bool toTear) {
  const uint64_t particles = room::particlesIn(textile);
  uint64_t bytes = 0;
  if (!toTear && !textile.isRigged()) bytes += room::kFixed + room::kRig * particles;
  if (textile.triangleSurface() == nullptr) bytes += room::kWeave * particles;
  if (toTear && !textile.canTear()) bytes += room::forTears(particles);
  return bytes;
}

inline uint64_t roomToTune(const Textile& textile, const FabricOptions& fabric) {
  const bool gainsParts = fabric.tears() || (fabric.tethers() && !textile.fabric().tethers());
  const bool gainsCollision = fabric.selfCollision() && !textile.fabric().selfCollision();
  return room::kFixed + (gainsParts ? roomToChange(textile, fabric.tears()) : 0) +
         room::particlesIn(textile) *
             (room::kRetailoring + (gainsCollision ? room::kSelfCollision : 0));
}

}  // namespace cg
