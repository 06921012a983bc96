// A cloth: particles on a grid, and the passes that move them. It is solved in many small substeps
// (Macklin and others 2019, "Small Steps in Physics Simulation"), near an origin of its own so that
// floats stay precise anywhere in the world.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cloth/air.h"
#include "cloth/creases.h"
#include "cloth/grid_links.h"
#include "cloth/integrate.h"
#include "cloth/obstacles.h"
#include "cloth/particles.h"
#include "cloth/pattern.h"
#include "cloth/self_collision.h"
#include "cloth/shape_memory.h"
#include "cloth/tethers.h"
#include "collide/shapes.h"
#include "math/hash.h"

namespace cg {

/// Where a cloth's particles were at one moment.
struct Snapshot {
  Vec3d origin;
  std::vector<Vec3x4> position;
};

class Cloth {
 public:
  /// Call `restart` before the first tick.
  Cloth(const Pattern& pattern, Stepping stepping);

  /// Puts every particle on its target, at rest.
  void restart(Vec3d origin);

  void setMemoryStrength(float strength) { memory_.setStrength(strength, particles_); }

  /// Changes what the cloth is made of, and leaves it where it is. The grid must be the same.
  void retailor(const Pattern& pattern);

  /// Refreshes what changes too slowly to be worth doing in each substep.
  void beginTick(const Environment& environment, const Air& air, bool untangling = false);
  /// The first half of a substep: forces. The owner may add its own before the second.
  void predict(const UniformForces& forces);
  /// The second half of substep number `substep`: constraints, with the firmest last.
  void constrain(int substep, std::span<const Spheroid> solids = {});

  /// Moves the origin by `shift` and leaves the particles where they are in the world.
  void recentre(Vec3 shift);
  /// Carries the whole cloth to a new origin, as if it had always been there.
  void teleport(Vec3d origin);

  [[nodiscard]] Particles& particles() { return particles_; }
  [[nodiscard]] std::span<Vec3x4> targets() { return particles_.target; }
  [[nodiscard]] std::span<const Vec3x4> positions() const { return particles_.position; }
  [[nodiscard]] Vec3d origin() const { return origin_; }
  [[nodiscard]] const Snapshot& tickBefore() const { return tickBefore_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const GridLinks& links() const { return links_; }
  [[nodiscard]] Stepping stepping() const { return stepping_; }

  void addTo(Hash& hash) const;

 private:
  Grid grid_;
  Stepping stepping_;
  GridLinks links_;
  Tethers tethers_;
  ShapeMemory memory_;
  Creases creases_;
  Obstacles obstacles_;
  std::optional<SelfCollision> selfCollision_;

  Vec3d origin_;
  Particles particles_;
  Snapshot tickBefore_;

  bool inAir_ = false;
  std::vector<Vec3x4> normals_;
  std::vector<AirLoad> airLoads_;
};

}  // namespace cg
