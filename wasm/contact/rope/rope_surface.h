// A rope's surface, for its contacts with other bodies and with itself. Those work on floats near
// an origin, so the points are copied out once their lengths are solved, and copied back after.
#pragma once

#include <span>

#include "contact/surface_contacts.h"
#include "rope/desc.h"
#include "rope/state.h"

namespace cg {

/// All of it is scratch.
class RopeSurface {
 public:
  RopeSurface(const RopeDesc& desc, RopeState& state, Touches& touches);
  RopeSurface(const RopeSurface&) = delete;
  RopeSurface& operator=(const RopeSurface&) = delete;

  /// Puts the surface where the points are, between two substeps.
  void place();
  void load(std::span<const ChainPoint> points, Substep substep);
  /// Moves the points as the contacts have, but not into the solids that they lie on. Returns
  /// how many radii, at most, its own tension had drawn a point into a contact.
  double store(std::span<ChainPoint> points);

  [[nodiscard]] SurfaceContacts& contacts() { return contacts_; }

 private:
  [[nodiscard]] Vec3 local(Vec3d point) const { return toFloat(point - surface_.state.origin); }
  void copyPoints();

  RopeState& state_;
  Particles particles_;
  Damage damage_;
  Surface surface_;
  SurfaceContacts contacts_{surface_, state_.warmStarts};
};

}  // namespace cg
