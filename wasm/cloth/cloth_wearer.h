// What a cloth body asks of a character that wears it. The wearer moves, carries the cloth's origin
// along, gives it air to move in, and is solid within it. The driver still chooses the material.
#pragma once

#include "cloth/driver.h"
#include "world/wearer.h"

namespace cg {

class ClothWearer : public Wearer {
 public:
  // ---- The points of a tick, in their order. None may allocate.

  /// Called before the driver begins its tick.
  virtual void move(const Environment& environment) = 0;
  /// Changes what the driver has asked for.
  virtual void carry(ClothTick& tick) = 0;
  /// Called before the constraints are solved.
  virtual void pull(Substep /*substep*/) {}
  /// Keeps the cloth out of its solid part, once all the constraints are solved.
  virtual void pushOut(Substep substep) = 0;
  /// Called once the driver has ended its tick.
  virtual void arrive() = 0;

  // ---- As in Body

  [[nodiscard]] virtual const Collider* solidPart() const = 0;
  [[nodiscard]] virtual bool isParting() const = 0;
  virtual void reactTo(const Body& other) = 0;
};

}  // namespace cg
