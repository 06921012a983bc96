// A rope's surface, for its contacts with other bodies and with itself. Those work on floats near
// an origin, so the points are copied out in each substep, and what the contacts did is copied
// back.
#pragma once

#include <span>

#include "contact/surface_contacts.h"
#include "rope/desc.h"
#include "rope/state.h"

namespace cg {

/// All of it is scratch.
class RopeSurface {
 public:
  RopeSurface(const RopeDesc& desc, RopeState& state);
  RopeSurface(const RopeSurface&) = delete;
  RopeSurface& operator=(const RopeSurface&) = delete;

  void beginTick();
  /// Takes the points as they would end the substep with no segments, and parts any that touch.
  void load(std::span<const ChainPoint> points, Substep substep);
  /// Moves the points as the contacts have. The direct solve then spreads that along the rope.
  void store(std::span<ChainPoint> points);

  [[nodiscard]] SurfaceContacts& bodyContacts() { return bodies_; }

 private:
  [[nodiscard]] Vec3 local(Vec3d point) const { return toFloat(point - surface_.state.origin); }

  RopeState& state_;
  Particles particles_;
  Damage damage_;
  Surface surface_;
  SurfaceContacts self_{surface_};
  SurfaceContacts bodies_{surface_};
};

}  // namespace cg
