// Draws a rope as a tube that ends exactly on its pins.
#pragma once

#include <optional>

#include "math/array.h"
#include "meshing/tube.h"
#include "rope/rope.h"
#include "world/mesher.h"

namespace cg {

class RopeMesher final : public Mesher {
 public:
  explicit RopeMesher(const Rope& rope) : rope_(rope) {}

  void prepare() override;
  void write(float blend) override;
  [[nodiscard]] const Mesh& mesh() const override { return mesh_; }

  /// Where the mesh has a point of the rope, in the world.
  [[nodiscard]] Vec3d pointAt(int point) const { return mesh_.origin + toDouble(points_[point]); }

 private:
  void hashShown(Hash& hash) override;
  void movePointsOntoPins();

  const Rope& rope_;
  Mesh mesh_;
  std::optional<Tube> tube_;
  Array<Vec3> points_;  ///< from the mesh's origin
  /// What the tube was made for, and what its triangles were laid out for.
  uint64_t buildId_ = 0;
  int breakRevision_ = 0;
};

}  // namespace cg
