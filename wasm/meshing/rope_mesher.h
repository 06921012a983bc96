// Draws a rope as a tube that ends exactly on its pins.
#pragma once

#include <memory>
#include <vector>

#include "meshing/tube.h"
#include "rope/rope.h"
#include "world/mesher.h"

namespace cg {

class RopeMesher final : public Mesher {
 public:
  /// One for a rebuilt rope counts its frames and its mesh's revisions on from these.
  explicit RopeMesher(const Rope& rope, int frame = 0, int revision = 0);

  [[nodiscard]] std::unique_ptr<Mesher> forRebuilt(const Body& body) const override;
  void write(float blend) override;
  [[nodiscard]] const Mesh& mesh() const override { return mesh_; }

  /// Where the mesh has a point of the rope, in the world.
  [[nodiscard]] Vec3d pointAt(int point) const { return mesh_.origin + toDouble(points_[point]); }

 private:
  void hashShown(Hash& hash) override;
  void movePointsOntoPins();

  const Rope& rope_;
  Mesh mesh_;
  Tube tube_;
  std::vector<Vec3> points_;  ///< from the mesh's origin
  int breakRevision_ = 0;     ///< that the triangles were laid out for
};

}  // namespace cg
