// What the world asks of whatever draws a body. A mesher reads its body and never changes it, and
// no body knows of its mesher. The implementations are in meshing/.
#pragma once

#include <cstdint>

#include "math/hash.h"

namespace cg {

struct Mesh;

class Mesher {
 public:
  Mesher() = default;
  Mesher(const Mesher&) = delete;
  Mesher& operator=(const Mesher&) = delete;
  virtual ~Mesher() = default;

  /// Allocates what `write` will need. Call it when the body is rebuilt or becomes able to tear.
  virtual void prepare() {}
  /// Writes the mesh, `blend` of the way from the tick before to the last tick.
  void draw(float blend) {
    write(blend);
    frame_ = frame_ % INT32_MAX + 1;
    shown_ = 0;
  }
  /// The same for a body that is asleep, whose mesh may be up to date already.
  void drawAsleep(float blend) {
    Hash hash;
    hashShown(hash);
    if (shown_ != hash.value()) draw(blend);
    shown_ = hash.value();
  }
  /// Call it after each tick in which the body is awake.
  void invalidate() { shown_ = 0; }

  [[nodiscard]] virtual const Mesh& mesh() const = 0;
  /// Changes whenever the mesh is written.
  [[nodiscard]] int frame() const { return frame_; }

 protected:
  virtual void write(float blend) = 0;
  /// Adds what moves the mesh between ticks, and leaves the body alone.
  virtual void hashShown(Hash& /*hash*/) {}

 private:
  int frame_ = 0;
  uint64_t shown_ = 0;  ///< that hash when a sleeping body was drawn, and otherwise 0
};

}  // namespace cg
