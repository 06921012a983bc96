// The air round a sheet or a mesh: the wind that it feels, its gusts, and the pressure behind the
// cloth.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cloth/cloth_body.h"
#include "cloth/fabric.h"
#include "cloth/gusts.h"
#include "cloth/vertex_normals.h"

namespace cg {

struct AirflowState {
  double shelter = 0;    ///< 1 while it hangs in folds, and 0 in the open
  double travelled = 0;  ///< m that the wind has blown, which carries the gusts along
  double windSpeed = 0;  ///< m/s, in the last tick, which the substeps were chosen for
};

class Airflow {
 public:
  /// `seed` times the gusts. The body, its fabric and the state must outlive it.
  Airflow(ClothBody& body, const FabricOptions& fabric, AirflowState& state, uint32_t seed);

  /// Call it before the cloth can be other than a whole sheet, whose normals come from its grid.
  void prepareForTriangles();

  /// The air in the cloth's `tick`th tick, with `pressure` in pascals. `damage` is null for a whole
  /// sheet. The result refers to memory in here.
  [[nodiscard]] Air beginTick(uint64_t tick, float pressure, const Damage* damage);
  /// Gravity, the fabric's damping and the wind's skin friction.
  [[nodiscard]] UniformForces uniformForces(const Environment& environment) const;
  /// Moves the gusts on by a tick. A cloth that sleeps has to call it, or a gust would no longer
  /// reach it together with the cloths that were awake.
  void advance() { state_.travelled += float(state_.windSpeed) * kTickSeconds; }
  /// These two are called before and after the particles are moved by their velocities.
  void beginSubstep();
  void applyPressure();

 private:
  /// On triangles, pressure acts in each substep, and not through the air's loads.
  [[nodiscard]] bool pressesTriangles() const { return damage_ != nullptr && pressure_[0] != 0; }
  void updateAreaNormals();

  ClothBody& body_;
  const FabricOptions& fabric_;
  AirflowState& state_;
  uint32_t seed_;
  Vec3d firstOrigin_;  ///< of the cloth, when it was made

  // Scratch.
  Gust gust_{};
  const Damage* damage_ = nullptr;
  std::vector<float> pressure_;  ///< Pa for each row, all alike
  std::optional<VertexNormals> normals_;
  std::vector<Vec3x4> areaNormals_;
};

}  // namespace cg
