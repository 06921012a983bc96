// A cloth's particles and the passes that move them, for sheets, meshes and ghosts alike. It works
// in many small substeps (Macklin and others 2019, "Small Steps in Physics Simulation"), near an
// origin of its own so that floats stay precise anywhere in the world.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "cloth/air.h"
#include "cloth/bending/bending.h"
#include "cloth/constraints/added_masses.h"
#include "cloth/constraints/distance.h"
#include "cloth/constraints/shape_memory.h"
#include "cloth/constraints/tethers.h"
#include "cloth/constraints/yarns.h"
#include "cloth/integrate.h"
#include "cloth/material.h"
#include "cloth/state.h"
#include "contact/broad_phase.h"
#include "contact/cloth/collision.h"
#include "contact/touches.h"
#include "world/grabs.h"

namespace cg {

/// What a cloth's body tells its solver for one tick.
struct ClothInput {
  UniformForces forces{};
  GrabStrength grabStrength{};
  uint64_t tick = 0;  ///< the body's age
  bool targetsMove = false;
  bool isHandled = false;    ///< see kIsHandled
  bool isUnfolding = false;  ///< see SurfaceState
  float pinSpeed = 0;        ///< m/s, which tethers keep up with, whatever their strength
  float impactSpeed = 0;     ///< m/s; see ClothSolver::findImpactSpeed
};

/// What the solver works out anew in each tick.
struct ClothScratch {
  ClothInput input;
  bool inAir = false;
  std::vector<Vec3x4> normals;
  std::vector<AirLoad> airLoads;
  /// For a cloth with pins that can let go, and summed over the tick. For a pin, the pulls on it in
  /// kg m; for any other particle, the metres by which its tether has held it back.
  std::vector<Vec3x4> pulls;
};

class ClothSolver {
 public:
  /// The particles start at rest, in the rest shape. Then set its material and update its weights.
  ClothSolver(ClothDesc desc, ClothSetup setup, Touches& touches);
  /// Its constraints refer to its description, so it stays where it is.
  ClothSolver(const ClothSolver&) = delete;
  ClothSolver& operator=(const ClothSolver&) = delete;

  // ---- The stages of a tick

  /// No fewer than these are to be given to `beginTick`.
  [[nodiscard]] int substepsWanted() const { return asked_.links.stepping.substeps; }
  void beginTick(int substeps, const ClothInput& input, const Air& air, bool isCarried);
  /// See Body::predictBounds. Pins may drag the cloth `pinTravel` metres in this tick.
  [[nodiscard]] Aabb predictBounds(float pinTravel) const;
  /// m/s. With self-collision, that of its fastest particle, if it touches itself or is about to
  /// hit a collider. For loose cloth, that of a collider which is about to hit it.
  [[nodiscard]] float findImpactSpeed(const ColliderSet& colliders) const;
  void predict(Substep substep, const CarriedMotion& carried);
  /// Call it once all forces have been applied.
  void endPrediction();
  /// The constraints that give way: bending, shape memory and grabs.
  void solveSoftConstraints(std::span<const Grab> grabs, Substep substep);
  /// Tethers, links, yarns and max distances. They come after the others, because what is solved
  /// last holds best.
  void solveLengthConstraints(Substep substep);
  void solveSelfCollision(WorkAccount& work);
  /// `pull` is in kg m, on the solver's own masses.
  void pullOn(int particle, Vec3 pull);
  /// Corrects what the passes so far have done to a cloth that is held by one pin or none.
  void keepMomentum();

  // ---- Changes

  /// It allocates only when yarns or their loads are first turned on.
  void setMaterial(const ClothMaterial& material);
  /// Exchanges its rest shape, its masses and its spacing with those of another description. It
  /// allocates nothing.
  void swapRest(ClothDesc& other);
  /// Call it before a material has any rigidity. `topology` may be null for a grid.
  void addBending(const MeshTopology* topology);
  /// Call it before `addedMasses` is used.
  void prepareToAddMasses();
  /// Null until then.
  [[nodiscard]] AddedMasses* addedMasses() { return added_ ? &*added_ : nullptr; }
  void applyAddedMasses();
  /// Takes metres for each particle, or nothing for no limits.
  void setMaxDistances(std::span<const float> limits);
  /// The limits that have been set, for each block. They may be changed through this.
  [[nodiscard]] std::span<Float4> editMaxDistances() { return state_.maxDistance; }
  /// A particle that is pinned stays on its target.
  void setPinned(int particle, bool pinned);
  /// The tethers may be changed through this, up to the start of the next tick.
  [[nodiscard]] std::span<Tether> editTethers();
  /// After this, a tick allocates nothing however the tethers are edited.
  void reserveTethers() { tethers_.reserve(); }
  /// Hinges are left out across the tears in `damage`. Both must outlive the solver.
  void watchDamage(const MeshTopology& topology, const Damage& damage) {
    topology_ = &topology;
    damage_ = &damage;
  }
  void breakLink(int link);
  /// Makes every broken link whole.
  void repairLinks();
  void attachGrab(int grab, int particle, GrabPatch patch);
  void detachGrab(int grab);

  /// Puts the targets at `rest`, as seen in a moving frame.
  void setTargets(const Affine<float>& frame, std::span<const Vec3x4> rest);
  /// Puts every particle on its target, as if it had always been there.
  void moveToTargets();
  /// Brings every particle to rest where it is.
  void stop();
  /// Has it drawn as it is now at every moment of the last tick.
  void forgetLastTick() { state_.previousPosition = state_.particles.position; }
  /// Moves the origin by `shift` and leaves the particles where they are in the world.
  void shiftOrigin(Vec3 shift);
  /// Carries the whole cloth to a new origin, as if it had always been there.
  void teleport(Vec3d origin);
  /// Moves and turns the cloth about its origin, with its velocities and its targets.
  void transform(const Affine<float>& motion);

  /// Brings the constraints up to date, as each tick does. The first call allocates.
  void updateWeights();

  void visitState(StateArchive& archive);

  // ---- Reading

  struct Extent {
    Aabb bounds;
    float speed;  ///< m/s, of the fastest particle
  };

  [[nodiscard]] Extent measureExtent() const;
  /// 1/kg for each particle, as links and stitches go by it.
  [[nodiscard]] std::span<const float> linkInverseMass() const {
    return added_ ? added_->inverseMass() : state_.inverseMass;
  }
  [[nodiscard]] float mass() const { return totalMass_ * asked_.relativeDensity; }  ///< kg
  /// Gives, for each block, the force in newtons on the pins that can let go. Call it once, as the
  /// tick ends.
  [[nodiscard]] std::span<const Vec3x4> findPinForces(Vec3 gravity);
  [[nodiscard]] const ClothDesc& desc() const { return desc_; }
  [[nodiscard]] const ClothMaterial& material() const { return asked_; }
  [[nodiscard]] const ClothState& state() const { return state_; }
  [[nodiscard]] const Grid& grid() const { return desc_.grid; }
  [[nodiscard]] Stepping stepping() const { return material_.links.stepping; }
  [[nodiscard]] DistanceConstraints& links() const { return *links_; }
  [[nodiscard]] const std::optional<Yarns>& yarns() const { return yarns_; }
  [[nodiscard]] Particles& particles() { return state_.particles; }
  [[nodiscard]] std::span<Vec3x4> targets() { return state_.particles.target; }
  [[nodiscard]] std::span<const Vec3x4> positions() const { return state_.particles.position; }
  [[nodiscard]] Vec3d origin() const { return state_.origin; }
  [[nodiscard]] Vec3 at(int particle) const { return read(positions(), grid().cell(particle)); }
  [[nodiscard]] Vec3d inWorld(int particle) const { return origin() + toDouble(at(particle)); }
  [[nodiscard]] bool isPinned(int particle) const { return state_.inverseMass[particle] == 0; }
  [[nodiscard]] int pinCount() const { return grid().particles() - movableCount_; }
  /// Its body adds the parts that the material asks for, and runs its passes.
  [[nodiscard]] ClothCollision& collision() { return collision_; }
  [[nodiscard]] const ClothCollision& collision() const { return collision_; }

 private:
  /// Which constraints must work out their weights anew before the next substep.
  struct Outdated {
    bool links = true;
    bool springs = true;
    bool tethers = true;
    bool hinges = true;
  };

  [[nodiscard]] bool isHeld() const {
    return pinCount() > 0 || !desc_.memory.empty() || !state_.maxDistance.empty();
  }
  /// m/s, of the fastest particle.
  [[nodiscard]] float measureSpeed() const;
  /// m, the furthest that any particle has gone in this tick.
  [[nodiscard]] float measureTravel() const;
  void setSubsteps(int count);
  void updateMovable(int particle);
  void updateMasses();

  ClothDesc desc_;
  ClothMaterial asked_;
  ClothMaterial material_;  ///< that, for the substeps that it takes
  ClothState state_;
  ClothScratch scratch_;

  // The constraints hold only what follows from the description, the material and the state.
  Outdated outdated_;
  std::unique_ptr<DistanceConstraints> links_;
  std::optional<Yarns> yarns_;
  std::unique_ptr<Bending> bending_;
  Tethers tethers_;
  ShapeMemory memory_;
  std::optional<AddedMasses> added_;
  ClothCollision collision_;
  std::vector<Float4> mass_;  ///< kg, for each block
  int movableCount_ = 0;
  float totalMass_ = 0;
  int firstPin_ = 0;
  const MeshTopology* topology_ = nullptr;
  const Damage* damage_ = nullptr;
};

}  // namespace cg
