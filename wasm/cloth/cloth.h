// A sheet or a mesh of some fabric. It drives a cloth body by that fabric, and calls on one part
// for each of its pose, its shape, its tears and its air.
//
// Those parts take memory that a plain sheet does without, so each prepares it on first use. That
// is not state: a cloth behaves and hashes the same whether or not they have.
#pragma once

#include <cstdint>
#include <vector>

#include "cloth/airflow.h"
#include "cloth/build/cloth_build.h"
#include "cloth/cloth_body.h"
#include "cloth/pose/posing.h"
#include "cloth/pose/reshaping.h"
#include "cloth/tear/tears.h"

namespace cg {

class Cloth final : public ClothDriver {
 public:
  static constexpr BodyKind kKind = BodyKind::Cloth;

  /// `seed` times the gusts and breaks the symmetry.
  Cloth(ClothBuild build, const FabricOptions& fabric, uint32_t seed, MotionLimits limits = {});

  /// Call it before a cut, and before `tune` takes a fabric that tears.
  void prepareToBeCut() override;
  void tune(const FabricOptions& fabric);
  /// Call it before `setStretch`.
  void prepareToReshape();
  /// Takes what `findNewStretch` has found, once the pose has been written.
  void setStretch(const Joint& stretch);
  /// Takes metres for each vertex, from the shape that the cloth was made with.
  void morph(std::span<const Vec3> offsets);
  /// Raises its fabric's shear compliance to this, in m/N at the usual density.
  void loosen(float compliance);
  /// Call it when cloth that hangs in folds is let fall.
  void drop() { state_.air.shelter = 1; }

  [[nodiscard]] ClothBody& body() { return body_; }
  [[nodiscard]] const ClothBody& body() const { return body_; }
  [[nodiscard]] const ClothSolver& solver() const { return body_.solver(); }
  [[nodiscard]] Posing& posing() { return posing_; }
  [[nodiscard]] const Posing& posing() const { return posing_; }
  [[nodiscard]] Tears& tears() { return tears_; }
  [[nodiscard]] const Tears& tears() const { return tears_; }
  [[nodiscard]] const FabricOptions& fabric() const { return state_.fabric; }
  [[nodiscard]] const ClothScale& scale() const { return scale_; }
  [[nodiscard]] const ShapeState& shape() const { return state_.shape; }
  /// Changes whenever the rest shape may have.
  [[nodiscard]] int shapeRevision() const { return reshaping_ ? reshaping_->revision() : 0; }
  /// Its normals can then be found from its rows and columns, which is quicker.
  [[nodiscard]] bool isWholeSheet() const { return !body_.isMesh() && state_.breaks.empty(); }

 private:
  struct State {
    FabricOptions fabric;
    uint64_t ticks = 0;
    AirflowState air{};
    float impactSpeed = 0;   ///< m/s, which the next tick's substeps are chosen for
    float contactLoad = 0;   ///< m/s², likewise
    float carryingRate = 0;  ///< 1/s, likewise
    std::vector<Break> breaks{};
    std::vector<Vec3x4> calmPlaces{};  ///< see Body::staysWithin
    SkinningState skinning{};
    ShapeState shape{};
    TetherUpdateState tetherUpdate{};

    void visit(StateArchive& archive) {
      archive.options(asTable(fabric));
      archive.state(ticks, air, impactSpeed, contactLoad, carryingRate, breaks, calmPlaces);
      skinning.visit(archive);
      shape.visit(archive);
      tetherUpdate.visit(archive);
    }
  };

  [[nodiscard]] ClothTick beginTick(const Environment& environment) override;
  void beginSubstep(Substep substep) override;
  void addMasses() override { posing_.addMasses(); }
  void cut(const Blade& blade) override { tears_.cut(blade); }
  void cutWhatPassed(const BladeEdge& edge) override { tears_.cutWhatPassed(edge); }
  void applyForces() override { airflow_.applyPressure(); }
  void solveLimits(Substep substep) override { posing_.solveBackstops(substep); }
  [[nodiscard]] bool holdsCloth() const override { return posing_.hasBackstops(); }
  void endSubstep(Substep substep) override;
  void endTick() override;
  [[nodiscard]] GrabPatch grabPatch() const override { return grabPatchFor(scale_); }
  [[nodiscard]] bool hashInputs(Hash& hash) const override;
  [[nodiscard]] bool staysWithin(float distance) override;
  void onSleepTick() override;
  [[gnu::cold]] void visitDriverState(StateArchive& archive) override { state_.visit(archive); }
  void onStateLoaded() override;

  [[nodiscard]] Vec3d placeOf(const LooseVertex& loose) const override;

  void applyFabric(const FabricOptions& fabric);
  void followWithOrigin();
  [[nodiscard]] uint64_t hashDesc() const;

  uint32_t seed_;
  Vec3 gravity_;  ///< scratch: in this tick
  ClothScale scale_;
  State state_;
  ClothBody body_;
  Airflow airflow_{body_, state_.fabric, state_.air, seed_};
  Tears tears_{body_, state_.breaks};
  TetherUpdater tethers_{body_, state_.tetherUpdate};
  Posing posing_;
  std::optional<Reshaping> reshaping_;
};

}  // namespace cg
