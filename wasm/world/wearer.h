// What has a handle and state of its own, but no particles: it acts through the body that it wears.
#pragma once

#include "world/environment.h"
#include "world/state_archive.h"

namespace cg {

class Wearer {
 public:
  Wearer() = default;
  Wearer(const Wearer&) = delete;
  Wearer& operator=(const Wearer&) = delete;
  virtual ~Wearer() = default;

  /// Starts afresh, in its body as that is now. It allocates nothing.
  virtual void putOn(const Environment& /*environment*/) {}
  /// Leaves its body to itself. It allocates nothing.
  virtual void takeOff() {}
  virtual void visitState(StateArchive& archive) = 0;
};

}  // namespace cg
