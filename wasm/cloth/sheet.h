// A rectangle of cloth.
#pragma once

#include <span>
#include <vector>

#include "cloth/body.h"
#include "cloth/surface.h"
#include "math/tunable.h"

namespace cg {

struct SheetOptions {
  Count columns{"columns", 32, {2, 1024}};
  Count rows{"rows", 32, {2, 1024}};
  Real width{"width", 1, {0.01, 100}, "m"};
  Real height{"height", 1, {0.01, 100}, "m"};

  Count substeps{"substeps", 12, {1, 64}};
  Count iterations{"iterations", 1, {1, 32}};
  Real stretchCompliance{"compliance.stretch", 0, {0, 1000}, "m/N"};
  Real shearCompliance{"compliance.shear", 0.05, {0, 1000}, "m/N"};
  Real bendCompliance{"compliance.bend", 0.5, {0, 1000}, "m/N"};
  Real damping{"damping", 0.3, {0, 100}, "1/s"};
  Real aero{"aero", 1, {0, 10}};
  Real pressure{"pressure", 0, {-100, 100}, "Pa"};
  Switch tethers{"tethers", true};
  Switch selfCollision{"selfCollision", false};
};

struct SheetPlacement {
  Vec3d position{};             ///< of particle 0
  bool horizontal = false;      ///< rows run along +z, not down
  std::span<const int> pins{};  ///< particle numbers
};

class Sheet final : public Body {
 public:
  Sheet(const SheetOptions& options, const SheetPlacement& placement);

  void tick(const Environment& environment) override;
  void reset() override { cloth_.restart(position_); }
  void present(float blend) override { surface_.write(cloth_, blend, mesh_); }
  void addTo(Hash& hash) const override { cloth_.addTo(hash); }

  [[nodiscard]] const Cloth& cloth() const override { return cloth_; }
  [[nodiscard]] const Mesh& mesh() const override { return mesh_; }

 private:
  SheetOptions options_;
  Vec3d position_;
  bool pinned_;
  std::vector<float> pressure_;
  Cloth cloth_;
  Mesh mesh_;
  Surface surface_;
};

}  // namespace cg
