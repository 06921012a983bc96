// When a sheet or a mesh tears, and the events that say so. tearing.h has what a break does.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cloth/cloth_body.h"
#include "cloth/fabric.h"
#include "cloth/tear/tearing.h"

namespace cg {

class Tears {
 public:
  /// `breaks` is its state. Both must outlive it.
  Tears(ClothBody& body, std::vector<Break>& breaks) : body_(body), breaks_(breaks) {}

  /// Call it before the cloth is cut, or is given a fabric that tears.
  void prepare();
  /// Parts whatever passes through a triangle in the world.
  void cut(const Blade& blade);
  /// Parts whatever has moved through an edge in the last tick.
  void cutWhatPassed(const BladeEdge& edge);
  /// Breaks what is past the fabric's `tearStrain` when a substep ends.
  void breakOverstrained(const FabricOptions& fabric, Substep substep, bool pinsMove);
  /// Queues an event for each new break.
  void report();
  void onStateLoaded();

  [[nodiscard]] std::span<const Break> breaks() const { return breaks_; }
  [[nodiscard]] const Damage& damage() const;
  /// Empty until it is prepared.
  [[nodiscard]] const std::optional<Tearing>& tearing() const { return tearing_; }

 private:
  ClothBody& body_;
  std::vector<Break>& breaks_;
  std::optional<Tearing> tearing_;
  size_t reported_ = 0;
};

}  // namespace cg
