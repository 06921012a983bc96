// The state that every cloth has, whether it is a sheet, a mesh or a ghost's.
#pragma once

#include <vector>

#include "cloth/constraints/grab.h"
#include "cloth/desc.h"
#include "contact/mesh_cache.h"
#include "contact/particles.h"
#include "contact/warm_start.h"
#include "math/scalar.h"
#include "world/state_archive.h"

namespace cg {

struct ClothState {
  Vec3d origin;  ///< in the world
  Particles particles;
  std::vector<float> inverseMass;  ///< 1/kg for each particle; 0 pins it to its target
  std::vector<Tether> tethers;     ///< one for each particle
  std::vector<GrabbedParticle> grabbed;
  std::vector<Float4> maxDistance;  ///< m from its target, for each block; empty for no limits
  std::vector<Float4> yarnLoads;    ///< see Yarns::solve; empty unless they are measured
  std::vector<uint8_t> watched;     ///< see Untangler
  std::vector<WarmStart> warmStarts;
  std::vector<MeshCache> meshCaches;
  int snaggedTicks = 0;  ///< rises while a yarn is stretched far, and falls after
  int substeps = 0;      ///< of the last tick

  /// The cloth at the tick before, for drawing between ticks.
  Vec3d previousOrigin;
  std::vector<Vec3x4> previousPosition;

  void visit(StateArchive& archive) {
    archive.state(origin, inverseMass, tethers, grabbed, maxDistance, yarnLoads, watched,
                  warmStarts, snaggedTicks, substeps, particles.velocity, particles.position,
                  particles.predicted, particles.target);
    archive.unhashed(previousPosition, previousOrigin);
    archive.unhashed(meshCaches);  // they name their colliders by id
  }

  /// The origin `blend` of the way through the last tick. Blending backwards makes 1 exact.
  [[nodiscard]] Vec3d originAt(float blend) const {
    return mix(origin, previousOrigin, double(1 - blend));
  }
};

}  // namespace cg
