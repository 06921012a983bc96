#include "cloth/airflow.h"

#include <algorithm>

#include "cloth/constraints/pressure.h"

namespace cg {
namespace {

/// Folds shelter each other, so cloth that is dropped as it hangs meets only this much of the air,
/// and all of it again so many seconds later. Otherwise it would sink like a parachute.
constexpr double kExposureInFolds = 0.1;
constexpr double kShelterTime = 4;

}  // namespace

Airflow::Airflow(ClothBody& body, const FabricOptions& fabric, AirflowState& state, uint32_t seed)
    : body_(body),
      fabric_(fabric),
      state_(state),
      seed_(seed),
      firstOrigin_(body.solver().origin()),
      pressure_(body.solver().grid().rows) {}

void Airflow::prepareForTriangles() {
  const Grid& grid = body_.solver().grid();
  areaNormals_.resize(grid.blocks());
  if (!normals_) normals_.emplace(body_.requireTopology(), grid);
}

Air Airflow::beginTick(uint64_t tick, float pressure, const Damage* damage) {
  advance();
  damage_ = damage;
  std::ranges::fill(pressure_, pressure);
  const LocalWind& wind = body_.wind();
  Air air{.wind = wind.uniform(), .aero = fabric_.aero(), .density = fabric_.density()};
  air.aero *= float(mix(1.0, kExposureInFolds, state_.shelter));
  state_.shelter = std::max(0.0, state_.shelter - kTickSeconds / kShelterTime);
  if (fabric_.gusts() > 0) {
    gust_ = gustAt(seed_, wind.mean(), fabric_.gusts(), double(tick) / kTicksPerSecond,
                   state_.travelled, body_.solver().origin() - firstOrigin_);
    air.wind = gust_.wind - wind.meanOfZones();
    air.eddies = gust_.eddies;
  }
  if (damage == nullptr) {
    air.pressure = pressure_;
  } else if (air.acts()) {
    updateAreaNormals();
    air.areaNormals = areaNormals_;
  }
  return air;
}

/// Skin friction is slight, but it is what holds a flag out straight. It pulls the cloth's velocity
/// towards the wind's, and damping towards rest. Together they are one pull, towards a blend.
UniformForces Airflow::uniformForces(const Environment& environment) const {
  constexpr float kSkinFriction = 0.04F;  // of the drag of cloth that is square to the wind
  const Vec3 wind = body_.wind().mean();
  const float friction =
      kSkinFriction * kAirDensity / 2 * fabric_.aero() * length(wind) / fabric_.density();  // 1/s
  const float pull = friction + fabric_.damping();
  return {environment.gravity, pull, wind * (pull > 0 ? friction / pull : 0)};
}

void Airflow::beginSubstep() {
  if (pressesTriangles()) updateAreaNormals();
}

void Airflow::applyPressure() {
  if (!pressesTriangles()) return;
  ClothSolver& solver = body_.solver();
  const float maxAreaRatio = fabric_.stretchCompliance() > 0 ? 4 : 1.5F;
  cg::applyPressure(solver.particles(), areaNormals_, pressure_[0], maxAreaRatio,
                    solver.stepping().seconds());
}

void Airflow::updateAreaNormals() {
  const ClothState& cloth = body_.solver().state();
  normals_->load(cloth, 1);
  normals_->update(*damage_);
  normals_->writeAreaNormals(cloth.inverseMass, areaNormals_);
}

}  // namespace cg
