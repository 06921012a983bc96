// Particles that have more inertia than their own, and no more weight.
//
// A stitch adds it, so that links and yarns pull on a sewn particle almost as they do on a pin. A
// pin that can let go is given a great but finite mass, so that how far they move it tells their
// force.
#pragma once

#include <span>
#include <vector>

#include "cloth/grid.h"
#include "contact/particles.h"
#include "math/vector.h"

namespace cg {

/// Masses are the solver's own. See kFabricDensity.
class AddedMasses {
 public:
  explicit AddedMasses(const Grid& grid);

  void clear();
  void add(int particle, float kilograms);
  /// Takes each particle's inverse mass when it is `free`, and as it is `now`: 0 if it is pinned.
  /// Returns whether `inverseMass` has changed.
  bool apply(std::span<const float> free, std::span<const float> now);

  [[nodiscard]] std::span<const float> inverseMass() const { return inverseMass_; }
  [[nodiscard]] bool isEmpty() const { return entries_.empty(); }
  [[nodiscard]] bool hasPins() const { return hasPins_; }

  // Other passes know nothing of added mass. These three cut their work down to its true effect.

  void beforeForces(const Particles& particles, float seconds);
  void afterForces(Particles& particles, float seconds) const;
  void afterSoftConstraints(Particles& particles) const;

  /// Puts the pins back on their targets, and adds what had moved them to `pulls`, in kg m.
  void holdPins(Particles& particles, std::span<Vec3x4> pulls) const;

 private:
  struct Entry {
    int particle;
    Cell cell;
    float share = 1;  ///< of its mass that is its own
    bool isPinned = false;
    Vec3 velocity{};  ///< m/s, before this substep's forces
  };

  Grid grid_;
  std::vector<float> added_;  ///< kg for each particle; negative if it has no entry
  std::vector<float> inverseMass_;
  std::vector<Entry> entries_;
  bool hasPins_ = false;
};

}  // namespace cg
