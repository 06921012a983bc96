// A sheet or a mesh of cloth that can be pinned, posed, grabbed, cut and torn.
//
// Topology, skinning and tearing take memory that a plain sheet does without, so each is made on
// first use, which is always in a call and never in a tick. Whether they exist is not state: a
// cloth behaves and hashes the same with and without them.
#pragma once

#include <optional>
#include <span>

#include "cloth/build/body_desc.h"
#include "cloth/fabric.h"
#include "cloth/gusts.h"
#include "cloth/pose/backstop.h"
#include "cloth/pose/skinning.h"
#include "cloth/tear/tether_updater.h"
#include "cloth/vertex_normals.h"
#include "contact/cloth/piercing_recovery.h"
#include "math/array.h"
#include "world/body.h"

namespace cg {

struct ClothBodyState {
  FabricOptions fabric;
  uint64_t ticks = 0;
  double airTravelled = 0;  ///< m that the wind has blown, which carries the gusts along
  double windSpeed = 0;     ///< m/s, in the last tick, which the substeps were chosen for
  float impactSpeed = 0;    ///< m/s, which the next tick's substeps are chosen for
  bool pierced = false;     ///< by a capsule, in the last tick
  Array<Break> breaks{};
  Array<Vec3x4> calmPlaces{};  ///< see Body::staysWithin
  SkinningState skinning{};
  TetherUpdateState tetherUpdate{};

  void visit(StateArchive& archive) {
    archive.options(asTable(fabric));
    archive.state(ticks, airTravelled, windSpeed, impactSpeed, pierced, breaks, calmPlaces);
    skinning.visit(archive);
    tetherUpdate.visit(archive);
  }
};

/// Its callers name particles by vertex. Several of a mesh's vertices may be one particle.
class ClothBody final : public Body {
 public:
  static constexpr BodyKind kKind = BodyKind::Cloth;

  /// `seed` times the gusts and breaks the symmetry.
  ClothBody(ClothBuild build, const FabricOptions& fabric, uint32_t seed, MotionLimits limits = {});

  void tune(const FabricOptions& fabric);
  /// Tunes a cloth that has just been made, as if it had been made so.
  void startAs(const FabricOptions& fabric);
  /// Bytes that `startAs` takes at most, besides those for the parts that it adds.
  [[nodiscard]] uint64_t memoryToStartAgain() { return 2 * initial().state.size(); }
  /// Takes metres for each vertex, or nothing for no limits. Welded vertices take their least.
  void setMaxDistances(std::span<const float> maxDistances);
  /// Takes how far each vertex may go behind the posed surface, in the same way.
  void setBackstops(std::span<const float> backstops);
  /// Pins a vertex if it is free, and moves the pin to `goal` in the course of the next tick.
  void pin(int vertex, Vec3d goal);
  void unpin(int vertex);
  /// The pose for the next tick, for the caller to write. See SkinningState.
  [[nodiscard]] std::span<Joint> editPose();
  /// Has the next tick carry the cloth along with its pins.
  void teleport();
  /// Parts whatever passes through a triangle in the world.
  void cut(const Blade& blade);

  void predict(Substep substep) override;
  void solveConstraints(Substep substep) override;
  void solveContacts(Substep substep) override;
  void solveAfterBodyContacts(Substep substep) override;
  void endTick() override;

  [[nodiscard]] int particleCount() const override;
  [[nodiscard]] Vec3d particleAt(int vertex) const override;
  bool grab(int vertex, Vec3d goal) override;
  void release(int vertex) override { Body::release(firstVertexAt(vertex)); }
  [[nodiscard]] uint64_t memoryToGrab(int vertex) override;
  [[nodiscard]] EventLimits eventLimits() const override;
  void prepareToMeetSolids() override { addCollision({.solids = true}); }
  [[nodiscard]] uint64_t memoryToMeetSolids() const override;
  [[nodiscard]] SurfaceContacts* bodyContacts() override {
    return cloth_.collision().bodyContacts();
  }
  [[nodiscard]] Untangler* untangler() override { return cloth_.collision().untangler(); }

  [[nodiscard]] const ClothBodyDesc& desc() const { return desc_; }
  [[nodiscard]] const ClothSolver& cloth() const { return cloth_; }
  [[nodiscard]] const FabricOptions& fabric() const { return state_.fabric; }
  [[nodiscard]] std::span<const Break> breaks() const { return state_.breaks; }
  [[nodiscard]] bool isSheet() const { return desc_.particleOf.empty(); }
  /// Its normals can then be found from its rows and columns, which is quicker.
  [[nodiscard]] bool isWholeSheet() const { return isSheet() && state_.breaks.empty(); }
  /// The first of the vertices that are welded into a particle.
  [[nodiscard]] int vertexOf(int particle) const {
    return isSheet() ? particle : desc_.vertexOf[particle];
  }
  [[nodiscard]] const Damage& damage() const;
  [[nodiscard]] const std::optional<MeshTopology>& topology() const { return topology_; }
  [[nodiscard]] const std::optional<Tearing>& tearing() const { return tearing_; }
  [[nodiscard]] const std::optional<Skinning>& skinning() const { return skinning_; }
  [[nodiscard]] const SkinningState& pose() const { return state_.skinning; }
  [[nodiscard]] bool isPinned(int vertex) const {
    return particleOf(vertex) != MeshTopology::kNone && cloth_.isPinned(particleOf(vertex));
  }
  /// Makes its skinning, and leaves that inactive.
  void prepareToBePosed();

 private:
  void onBeginTick(const Environment& environment) override;
  [[nodiscard]] int substepCount() const override { return cloth_.stepping().substeps; }
  [[nodiscard]] Aabb predictBounds() const override;
  void onEndSubstep(Substep substep) override;
  void onGrab(int vertex) override;
  void onRelease(int vertex) override { cloth_.detachGrab(vertex); }
  [[nodiscard]] bool hashInputs(Hash& hash, const Environment& environment) const override;
  [[nodiscard]] bool staysWithin(float distance) override;
  void onSleepTick(bool isFirst) override;
  void visitOwnState(StateArchive& archive) override;

  void addCollision(CollisionParts parts);
  void requireTopology();
  Tearing& requireTearing();
  Skinning& requireSkinning();

  /// Takes a limit for each vertex, and gives one for each particle, or none if all are free.
  [[nodiscard]] Array<float> limitsByParticle(std::span<const float> byVertex) const;
  void applyFabric();
  void findPinMotion();
  void searchForPiercing();
  [[nodiscard]] Air findAir(const Environment& environment, Gust& gust);
  void updateAreaNormals();
  [[nodiscard]] bool isCarried() const;
  [[nodiscard]] float targetTravel() const;
  [[nodiscard]] CarriedMotion carriedIn(Substep substep);
  void setPinned(int particle, bool pinned);
  void reportBreaks();
  void followWithOrigin();
  [[nodiscard]] uint64_t hashDesc() const;
  [[nodiscard]] int particleOf(int vertex) const {
    return isSheet() ? vertex : desc_.particleOf[vertex];
  }
  /// The first of the vertices that are welded to this one, which stands for them all.
  [[nodiscard]] int firstVertexAt(int vertex) const {
    return particleOf(vertex) == MeshTopology::kNone ? vertex : vertexOf(particleOf(vertex));
  }

  ClothBodyDesc desc_;
  uint32_t seed_;
  ClothScale scale_;
  ClothBodyState state_;
  ClothSolver cloth_;

  std::optional<MeshTopology> topology_;
  std::optional<TetherUpdater> tetherUpdater_;
  std::optional<VertexNormals> normals_;
  std::optional<Tearing> tearing_;
  std::optional<Skinning> skinning_;
  std::optional<Backstop> backstop_;
  std::optional<PiercingRecovery> recovery_;

  // Scratch.
  Array<float> pressure_;        ///< Pa for each row, all alike
  bool pressureByArea_ = false;  ///< in this tick it acts on the triangles, and not through the air
  Array<Vec3x4> areaNormals_;
  RigidMotion pinMotion_;  ///< in this tick
  RigidMotion excess_;     ///< the part of that which is over the limits on inertia
  Array<Vec3x4> carried_;  ///< see pose/inertia.h
  size_t breaksReported_ = 0;
};

}  // namespace cg
