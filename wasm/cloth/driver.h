// What a cloth body asks of whatever drives it. The body runs the stages of a tick. Its driver
// chooses the material, the air and where the targets go, and adds passes of its own at set points.
// Cloth drives a sheet or a mesh, and PolarGhost drives a ghost's own skirt.
#pragma once

#include <optional>

#include "cloth/pose/inertia.h"
#include "cloth/solver.h"
#include "cloth/vertex_map.h"
#include "world/body.h"

namespace cg {

/// What a driver asks of its body in one tick.
struct ClothTick {
  ClothInput input{};
  Air air{};
  std::optional<Carrying> carrying{};  ///< none if the cloth feels all of its targets' motion
  float targetTravel = 0;              ///< m, the furthest that any target moves
};

class ClothDriver {
 public:
  ClothDriver() = default;
  ClothDriver(const ClothDriver&) = delete;
  ClothDriver& operator=(const ClothDriver&) = delete;
  virtual ~ClothDriver() = default;

  // ---- The points of a tick, in their order. None may allocate.

  /// Sets the solver's material too. The air may refer to the driver's own memory.
  [[nodiscard]] virtual ClothTick beginTick(const Environment& environment) = 0;
  /// Adds any masses of its own to the solver's.
  virtual void addMasses() {}
  /// Moves the targets to where they are when the substep ends.
  virtual void beginSubstep(Substep substep) = 0;
  /// Called once the particles have been moved by their velocities.
  virtual void applyForces() {}
  /// Called once the lengths are solved.
  virtual void solveLimits(Substep /*substep*/) {}
  /// Whether its own passes push on the cloth from outside, which then does not keep its momentum.
  [[nodiscard]] virtual bool holdsCloth() const { return false; }
  virtual void endSubstep(Substep /*substep*/) {}
  virtual void endTick() {}

  /// In the world, at the last tick.
  [[nodiscard]] virtual Vec3d placeOf(const LooseVertex& loose) const { return loose.position; }

  // ---- Blades, as in Body

  virtual void prepareToBeCut() {}
  virtual void cut(const Blade& /*blade*/) {}
  virtual void cutWhatPassed(const BladeEdge& /*edge*/) {}

  // ---- Grabs

  [[nodiscard]] virtual GrabPatch grabPatch() const = 0;
  /// Called when a new grab has taken hold, and is not yet among the body's grabs.
  virtual void onGrab() {}

  // ---- Sleep, as in Body. By default the body never sleeps.

  [[nodiscard]] virtual bool hashInputs(Hash& /*hash*/) const { return false; }
  [[nodiscard]] virtual bool staysWithin(float /*distance*/) { return false; }
  virtual void onSleepTick() {}

  // ---- State

  /// Lists the driver's own state, which comes before the solver's.
  virtual void visitDriverState(StateArchive& archive) = 0;
  /// Called once both have been loaded.
  virtual void onStateLoaded() = 0;
};

}  // namespace cg
