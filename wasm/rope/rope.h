// A rope as a body: its points, its pins and its breaks.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "contact/rope/contacts.h"
#include "contact/rope/rope_surface.h"
#include "geometry/blade.h"
#include "rope/path.h"
#include "rope/solver.h"
#include "world/body.h"

namespace cg {

/// All that a rope is built or rebuilt from.
struct RopeBuild {
  RopeOptions options;
  std::vector<ControlPoint> path;       ///< in the world, and of some length
  std::vector<PointSettings> settings;  ///< one for each point, at least two
  TubeShape tube;
  double windScale = 1;
};

class Rope final : public Body {
 public:
  static constexpr BodyKind kKind = BodyKind::Rope;

  /// It prewarms in `environment`, if its options say so.
  Rope(RopeBuild build, std::span<const RopePin> pins, const CollisionFilter& filter,
       const Environment& environment);
  /// A rope to take the place of `previous`, with its pins and its filter.
  Rope(RopeBuild build, const Rope& previous, const Environment& environment);
  /// The same, for a snapshot to be loaded into.
  Rope(RopeDesc desc, int buildId, const Rope& previous);

  /// Runs the rope alone for a tick, damped. True once it has stayed slower than `speed`.
  bool settleTick(const Environment& environment, double speed);
  /// Brings it to rest. With `asBuilt`, a reset then returns to this.
  void endSettling(bool asBuilt);
  /// The caller changes the settings through `edit(std::span<PointSettings>)`.
  template <class Edit>
  void editSettings(Edit edit) {
    edit(std::span(state_.settings));
    applySettings();
    wake();
  }
  /// It allocates when `meetsBodies` is first set.
  void setFilter(uint32_t layers, bool meetsBodies);

  /// Pins that come or go before the rope's first tick count as part of its build.
  RopePin& addPin(const RopePin& pin);
  /// Returns whether a reset will bring the pin back.
  bool removePin(int id);
  void breakSegment(int segment);
  void cut(const Blade& blade) override;
  void cutWhatPassed(const BladeEdge& edge) override;
  /// Has the next tick pay it out, or reel it in, to so many metres.
  void setLength(double metres);

  [[nodiscard]] int substepCount() const override {
    return std::max(desc_.substeps, int(state_.loadedSubsteps));
  }
  void beginSubsteps(int count) override { solver_.beginSubsteps(count); }
  void predict(Substep substep) override;
  void solveConstraints(Substep substep, WorkAccount& work) override;
  void meetSolids(Substep substep, std::span<Body* const> island, WorkAccount& work) override;
  void applySolidFriction() override;
  void endContacts() override;
  void endSubstep(Substep /*substep*/) override { solver_.updateVelocities(); }
  void endTick() override;

  [[nodiscard]] std::unique_ptr<Body> visitBuild(StateArchive& archive) override;
  void visitInitialState(StateArchive& archive) override;
  void reset() override;

  [[nodiscard]] int particleCount() const override { return desc_.points; }
  [[nodiscard]] Vec3d particleAt(int point) const override { return state_.position[point]; }
  [[nodiscard]] EventLimits eventLimits() const override;
  [[nodiscard]] SurfaceContacts* surfaceContacts() override {
    return filter().meetsBodies ? &surface_->contacts() : nullptr;
  }

  [[nodiscard]] std::span<RigidBody* const> tiedBodies() const override { return tiedBodies_; }

  [[nodiscard]] double mass() const override { return solver_.mass(); }
  [[nodiscard]] Surface* surface() override {
    return filter().meetsBodies ? &surface_->contacts().surface() : nullptr;
  }
  void clearAddedMasses() override { solver_.clearAddedMasses(); }
  void addMass(int point, double kilograms) override { solver_.addMass(point, kilograms); }
  [[nodiscard]] PointMass pointMassOf(int point) const override {
    return solver_.pointMassOf(point);
  }
  void pullOn(int point, Vec3d pull) override { solver_.pullOn(point, pull); }

  [[nodiscard]] const RopeDesc& desc() const { return desc_; }
  [[nodiscard]] const RopeState& state() const { return state_; }
  [[nodiscard]] PinList& pins() { return state_.pins; }
  /// Changes whenever the set of broken segments may have.
  [[nodiscard]] int breakRevision() const { return breakRevision_; }
  [[nodiscard]] CgRopeMetrics measure() const;

 private:
  void onBeginTick(const Environment& environment) override;
  [[nodiscard]] Aabb predictBounds() const override;
  float placeSurface() override;
  void addVelocity(int point, Vec3d velocity) override { state_.velocity[point] += velocity; }
  [[nodiscard]] bool hashInputs(Hash& hash, const Environment& environment) override;
  [[nodiscard]] bool staysWithin(float distance) override;
  void onSleepTick(bool isFirst) override;
  void visitOwnState(StateArchive& archive) override;

  /// Puts the points along the path, and makes that the state that a reset returns to.
  void layOut(RopeBuild& build, const Environment& environment);
  void applySettings();
  void findTiedBodies(const Environment& environment);
  void releaseOverloadedPins();
  void updateLoadedSubsteps();
  /// Finds a pin's point, and puts the pin there unless it has been placed.
  void seat(RopePin& pin) const;
  /// Brings the rope to rest where it is, as if it had been so for a tick.
  void stop();
  /// The segment that is furthest past its snap point, if any is.
  [[nodiscard]] std::optional<int> findOverloaded() const;
  [[nodiscard]] double maxSpeed() const;

  // The build.
  int buildId_ = 0;
  RopeDesc desc_;
  PinList initialPins_;
  bool started_ = false;  ///< it has been through a tick since it was built

  RopeState state_{size_t(desc_.points)};
  int breakRevision_ = 0;

  // Scratch.
  RopeSolver solver_{desc_, state_};
  RopeContacts contacts_{state_, touches()};
  std::vector<RigidBody*> tiedBodies_;
  std::optional<RopeSurface> surface_;  ///< kept once the rope has met bodies
  double settling_ = 0;                 ///< 1/s, while `settleTick` runs
  double insetSum_ = 0;                 ///< over this tick's substeps; see RopeSurface::store
  int calmTicks_ = 0;
};

}  // namespace cg
