// Cloth as the world steps it: the one order of passes that sheets, meshes and ghosts all go
// through. A ClothDriver holds it, and supplies whatever differs between them.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "cloth/cloth_wearer.h"
#include "cloth/driver.h"
#include "cloth/vertex_map.h"
#include "world/body.h"

namespace cg {

class ClothBody final : public Body {
 public:
  /// A mesh gives the last two. The driver sets the material, and then saves the initial state.
  ClothBody(BodyKind kind, ClothDriver& driver, ClothDesc desc, ClothSetup setup,
            VertexMap vertexMap = {}, std::optional<MeshTopology> topology = {});

  // ---- Parts that are made on first use, which is in a call and never in a tick

  const MeshTopology& requireTopology();
  void prepareToCollide(int causes);  ///< see CollisionCause
  void prepareToMeetSolids(bool meshes) override {
    prepareToCollide(kMeetsSolids | (meshes ? kMeetsMeshes : 0));
  }
  void prepareForCompany() override { prepareToCollide(kHasCompany); }
  void prepareToBeCarried() { carried_.resize(solver_.grid().blocks()); }

  // ---- As a Body

  [[nodiscard]] int substepCount() const override { return solver_.substepsWanted(); }
  void beginSubsteps(int count) override;
  void predict(Substep substep) override;
  void solveConstraints(Substep substep, WorkAccount& work) override;
  void meetSolids(Substep substep, std::span<Body* const> island, WorkAccount& work) override;
  void applySolidFriction() override { solver_.collision().applyFriction(); }
  void guardSolids(WorkAccount& work) override { solver_.collision().guard(work); }
  void endContacts() override { solver_.collision().endContacts(colliders()); }
  void endSubstep(Substep substep) override { driver_.endSubstep(substep); }
  [[nodiscard]] const Collider* solidPart() const override {
    return isWorn() ? wearer_->solidPart() : nullptr;
  }
  [[nodiscard]] bool isParting() const override { return isWorn() && wearer_->isParting(); }
  void reactTo(const Body& other) override {
    if (isWorn()) wearer_->reactTo(other);
  }
  void endTick() override;

  [[nodiscard]] int particleCount() const override;
  [[nodiscard]] int solvedParticleCount() const override { return solver_.grid().particles(); }
  [[nodiscard]] Vec3d particleAt(int vertex) const override;
  [[nodiscard]] Aabb particleBounds() const override;
  bool grab(int vertex, Vec3d goal) override;
  void release(int vertex) override { Body::release(vertexMap_.firstAt(vertex)); }
  [[nodiscard]] EventLimits eventLimits() const override;
  [[nodiscard]] SurfaceContacts* surfaceContacts() override {
    return solver_.collision().surfaceContacts();
  }
  [[nodiscard]] Untangler* untangler() override { return solver_.collision().untangler(); }

  void prepareToBeStitched() override;
  [[nodiscard]] double mass() const override { return solver_.mass(); }
  [[nodiscard]] Surface* surface() override { return solver_.collision().surface(); }
  [[nodiscard]] int pointOf(int vertex) const override;
  void clearAddedMasses() override;
  void addMass(int vertex, double kilograms) override;
  void applyAddedMasses() override;
  [[nodiscard]] PointMass pointMassOf(int vertex) const override;
  void pullOn(int vertex, Vec3d pull) override;
  void onStitchLoad(double newtons) override {
    stitchLoad_ = std::max(stitchLoad_, float(newtons));
  }

  void prepareToBeCut() override { driver_.prepareToBeCut(); }
  void cut(const Blade& blade) override { driver_.cut(blade); }
  void cutWhatPassed(const BladeEdge& edge) override { driver_.cutWhatPassed(edge); }

  // ---- For its driver and its wearer

  using Body::grabs;
  using Body::saveInitialState;

  [[nodiscard]] ClothDriver& driver() const { return driver_; }
  /// Null for none.
  [[nodiscard]] ClothWearer* wearer() const { return wearer_; }
  [[nodiscard]] bool isWorn() const { return wearer_ != nullptr; }
  void setWearer(ClothWearer* wearer) { wearer_ = wearer; }
  /// N, the most that any pair of a stitch has pulled on it with in this tick.
  [[nodiscard]] float stitchLoad() const { return stitchLoad_; }
  [[nodiscard]] ClothSolver& solver() { return solver_; }
  [[nodiscard]] const ClothSolver& solver() const { return solver_; }
  [[nodiscard]] const VertexMap& vertexMap() const { return vertexMap_; }
  [[nodiscard]] bool isMesh() const { return !vertexMap_.isIdentity(); }
  /// Only a mesh has it before `requireTopology` is called.
  [[nodiscard]] const MeshTopology& topology() const { return *topology_; }

 private:
  void onBeginTick(const Environment& environment) override;
  [[nodiscard]] Aabb predictBounds() const override {
    return solver_.predictBounds(tick_.targetTravel);
  }
  float placeSurface() override;
  [[nodiscard]] int particleOf(int point) const override;
  [[nodiscard]] int pointCount() const override { return kLanes * solver_.grid().blocks(); }
  void addVelocity(int vertex, Vec3d velocity) override;
  void onGrab(int vertex) override;
  void onRelease(int vertex) override { solver_.detachGrab(vertex); }
  [[nodiscard]] bool hashInputs(Hash& hash, const Environment& /*environment*/) override {
    return !isWorn() && driver_.hashInputs(hash);
  }
  [[nodiscard]] bool staysWithin(float distance) override {
    return !isWorn() && driver_.staysWithin(distance);
  }
  void onSleepTick(bool isFirst) override;
  void visitOwnState(StateArchive& archive) override;

  ClothDriver& driver_;
  ClothWearer* wearer_ = nullptr;
  VertexMap vertexMap_;
  std::optional<MeshTopology> topology_;
  ClothSolver solver_;

  // Scratch.
  ClothTick tick_;
  float stitchLoad_ = 0;
  std::vector<Vec3x4> carried_;  ///< see pose/inertia.h
};

}  // namespace cg
