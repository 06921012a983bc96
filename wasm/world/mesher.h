// What the world asks of whatever draws a body. A mesher reads its body and never changes it, and
// no body knows of its mesher. The implementations are in meshing/.
#pragma once

#include <cstdint>
#include <memory>

#include "math/hash.h"

namespace cg {

class Body;
class Stitch;
struct Mesh;

class Mesher {
 public:
  explicit Mesher(int frame = 0) : frame_(frame) {}
  Mesher(const Mesher&) = delete;
  Mesher& operator=(const Mesher&) = delete;
  virtual ~Mesher() = default;

  /// A mesher to take this one's place, for a body that was rebuilt. See Body::visitBuild.
  [[nodiscard]] virtual std::unique_ptr<Mesher> forRebuilt(const Body& /*body*/) const {
    return nullptr;
  }
  /// Writes the mesh, `blend` of the way from the tick before to the last tick. It allocates
  /// nothing.
  void draw(float blend) {
    write(blend);
    blend_ = blend;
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
  /// Call it once the body has been prepared to be cut.
  virtual void prepareToBeCut() {}
  /// Call it before `shadeSeam`. It allocates, the first time.
  virtual void prepareToBeStitched() {}
  /// Makes one surface of a stitch's two meshes, once both are drawn. This is its first body's.
  virtual void shadeSeam(const Stitch& /*stitch*/, Mesher& /*other*/) {}

  /// Call it after each tick in which the body is awake.
  void invalidate() { shown_ = 0; }

  [[nodiscard]] virtual const Mesh& mesh() const = 0;
  /// Changes whenever the mesh is written.
  [[nodiscard]] int frame() const { return frame_; }
  /// The moment that the mesh shows.
  [[nodiscard]] float blend() const { return blend_; }

  bool isFresh = false;  ///< scratch: the world has just had it drawn

 protected:
  virtual void write(float blend) = 0;
  /// Adds what moves the mesh between ticks, and leaves the body alone.
  virtual void hashShown(Hash& /*hash*/) {}

 private:
  int frame_;
  float blend_ = 1;
  uint64_t shown_ = 0;  ///< that hash when a sleeping body was drawn, and otherwise 0
};

}  // namespace cg
