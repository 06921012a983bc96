// What the world asks of anything that it simulates: the stages of a tick, and a list of its state.
// What all bodies do alike is here: finding colliders and wind, grabs, events, and resetting.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "contact/broad_phase.h"
#include "contact/surface_contacts.h"
#include "contact/touches.h"
#include "contact/untangler.h"
#include "geometry/blade.h"
#include "math/tick.h"
#include "world/environment.h"
#include "world/events.h"
#include "world/grabs.h"
#include "world/state_archive.h"
#include "world/wind.h"

namespace cg {

enum class BodyKind : uint8_t { Cloth, Rope, Ghost };

/// A particle, as a stitch finds it in the middle of a substep.
struct PointMass {
  Vec3d position;      ///< in the world
  double inverseMass;  ///< 1/kg; 0 for a pin
};

class Body {
 public:
  explicit Body(BodyKind kind) : kind_(kind) {}
  Body(const Body&) = delete;
  Body& operator=(const Body&) = delete;
  virtual ~Body() = default;

  // ---- The stages of a tick, in the order that step.cpp runs them. None may allocate.

  /// Takes in input, and finds the targets, the air and the colliders for this tick.
  void beginTick(const Environment& environment);
  /// How many substeps it asks for in this tick, and how many its island takes.
  [[nodiscard]] virtual int substepCount() const = 0;
  virtual void beginSubsteps(int count) = 0;
  /// Moves the particles by their velocities and the forces on them.
  virtual void predict(Substep substep) = 0;
  /// Solves what holds the body together and to its pins and grabs.
  virtual void solveConstraints(Substep substep, WorkAccount& work) = 0;
  /// Pushes it out of the colliders, and out of the solid parts of the others in its `island`.
  virtual void meetSolids(Substep substep, std::span<Body* const> island, WorkAccount& work) = 0;
  /// If pairs have pushed it since, it is first pushed out of the solids again.
  virtual void applySolidFriction() = 0;
  /// Takes back whatever friction or pairs have moved into the solids. A rope does so at the end.
  virtual void guardSolids(WorkAccount& /*work*/) {}
  virtual void endContacts() = 0;
  /// Updates velocities, and breaks what has to break within the tick.
  virtual void endSubstep(Substep substep) = 0;
  /// Reports events and results, and moves the body's origin after it.
  virtual void endTick() = 0;
  /// Queues an event for each contact that has begun.
  void reportTouches();

  // ---- Sleep; see sleep.cpp

  /// Wakes it if anything that acts on it has changed. Call it before each tick.
  void checkInputs(const Environment& environment);
  /// Whether it has been still for long enough to sleep.
  [[nodiscard]] bool isCalm() const;
  /// Whether its island has as many bodies as when it was last solved.
  [[nodiscard]] bool keepsIsland(size_t bodies) const { return int(bodies) == sleep_.islandSize; }
  /// Takes the place of all the stages of a tick.
  void sleepTick();
  /// Call it after each tick that is solved.
  void updateCalm(const Environment& environment, size_t islandSize);
  [[nodiscard]] bool isAsleep() const { return sleep_.isAsleep; }
  /// Call it on any change that `hashInputs` leaves out.
  void wake();

  // ---- Contact

  /// Called when there is a collider other than a plane. It allocates, the first time.
  virtual void prepareToMeetSolids(bool /*meshes*/) {}
  /// Called when its world has another body. That too allocates, the first time.
  virtual void prepareForCompany() {}
  /// A body in company whose filter meets bodies has these contacts, and an untangler if it is
  /// cloth.
  [[nodiscard]] virtual SurfaceContacts* surfaceContacts() { return nullptr; }
  [[nodiscard]] virtual Untangler* untangler() { return nullptr; }
  /// A part of it that is solid to other bodies, through this tick.
  [[nodiscard]] virtual const Collider* solidPart() const { return nullptr; }
  /// Calls `visit(collider)` for those of the others in an island that it meets.
  template <class Visit>
  void forEachSolidPart(std::span<Body* const> island, Visit visit) const {
    for (const Body* other : island) {
      const Collider* part = other->solidPart();
      if (other != this && part != nullptr && meets(*other)) visit(*part);
    }
  }
  /// Two bodies that both say so pass through each other for now, whatever their filters are.
  [[nodiscard]] virtual bool isParting() const { return false; }
  [[nodiscard]] bool meets(const Body& other) const {
    return filter_.accepts(other.filter_) && !(isParting() && other.isParting());
  }
  /// Whether two bodies that meet may come near enough to touch in this tick.
  [[nodiscard]] bool mayTouch(Body& other);
  /// Called before the substeps for each body whose bounds it overlaps, to react to it as a whole.
  virtual void reactTo(const Body& /*other*/) {}

  /// The rigid bodies that its pins pull on. Call it once the tick has begun, or inputs are
  /// checked.
  [[nodiscard]] virtual std::span<RigidBody* const> tiedBodies() const { return {}; }
  /// Those that the body could touch in this tick.
  [[nodiscard]] const ColliderSet& colliders() const { return colliders_; }
  [[nodiscard]] Touches& touches() { return touches_; }

  // ---- Stitches; see stitch.h

  /// It allocates, the first time.
  virtual void prepareToBeStitched() {}
  /// kg, with all that hangs on its pins.
  [[nodiscard]] virtual double mass() const = 0;
  /// Null if it meets no cloth or rope.
  [[nodiscard]] virtual Surface* surface() = 0;
  /// A particle's name in that surface and in `touches`, or -1 if it is not simulated.
  [[nodiscard]] virtual int pointOf(int particle) const { return particle; }
  /// These three give particles more inertia, and no more weight. The last has it take effect.
  virtual void clearAddedMasses() = 0;
  virtual void addMass(int particle, double kilograms) = 0;
  virtual void applyAddedMasses() {}
  /// Where the constraints so far have put a particle.
  [[nodiscard]] virtual PointMass pointMassOf(int particle) const = 0;
  /// `pull` is in kg m: a force times the step squared.
  virtual void pullOn(int particle, Vec3d pull) = 0;
  /// Says that one of its stitches has borne so many newtons, through this tick.
  virtual void onStitchLoad(double /*newtons*/) {}

  // ---- Blasts and blades

  /// Adds an outward velocity of `speed` at the centre, which fades to nothing at `radius`.
  void blast(Vec3d centre, double radius, double speed);
  /// Call it before the next two. It allocates, the first time.
  virtual void prepareToBeCut() {}
  /// Parts whatever passes through a triangle in the world.
  virtual void cut(const Blade& /*blade*/) {}
  /// Parts whatever has moved through an edge in the last tick.
  virtual void cutWhatPassed(const BladeEdge& /*edge*/) {}

  // ---- State

  /// Lists all of the body's state. After loading, it also updates whatever derives from that. A
  /// body never gives memory back, so loading a state that it has had allocates nothing.
  void visitState(StateArchive& archive);
  /// Lists what a body that can be rebuilt was built from, for snapshots. Loading another build
  /// changes nothing, and returns a new body of that build to take this one's place.
  [[nodiscard]] virtual std::unique_ptr<Body> visitBuild(StateArchive& /*archive*/) {
    return nullptr;
  }
  /// Lists what `reset` returns to, for snapshots of a body that can change that.
  virtual void visitInitialState(StateArchive& /*archive*/) {}
  /// The hash of what was built once, such as the rest shape.
  [[nodiscard]] uint64_t descHash() const { return initial_.descHash; }
  /// Loads the state that the body had when it was built. It allocates nothing.
  virtual void reset();

  // ---- Particles, numbered as the caller numbers them

  [[nodiscard]] virtual int particleCount() const = 0;
  /// Vertices that are welded count as one.
  [[nodiscard]] virtual int solvedParticleCount() const { return particleCount(); }
  /// In the world, at the last tick.
  [[nodiscard]] virtual Vec3d particleAt(int particle) const = 0;
  [[nodiscard]] virtual Aabb particleBounds() const;

  /// Grabs a particle, or moves the goal of the grab that has it. False if too many are grabbed.
  virtual bool grab(int particle, Vec3d goal);
  virtual void release(int particle);
  void releaseAll();

  [[nodiscard]] BodyKind kind() const { return kind_; }
  /// How much of the world's wind it feels.
  [[nodiscard]] double windScale() const { return windScale_; }
  void setWindScale(double scale) { windScale_ = scale; }
  /// In this tick.
  [[nodiscard]] const LocalWind& wind() const { return wind_; }
  [[nodiscard]] CollisionFilter& filter() { return filter_; }
  [[nodiscard]] const CollisionFilter& filter() const { return filter_; }
  /// Holds the body all through this tick. It is only kept up for a body that may meet something.
  [[nodiscard]] const Aabb& bounds() const { return bounds_; }
  [[nodiscard]] EventQueue& events() { return events_; }
  [[nodiscard]] const EventQueue& events() const { return events_; }
  [[nodiscard]] virtual EventLimits eventLimits() const { return {}; }
  /// `types` is a sum of CgEventTypes.
  void enableEvents(int types);

  // Scratch, for those who step it.
  int index = 0;         ///< its place among the bodies that are being stepped
  double workShare = 1;  ///< its part of its island's free motion
  int64_t workDone = 0;  ///< in the last stage

 protected:
  struct Initial {
    uint64_t descHash = 0;
    std::vector<std::byte> state;
  };

  virtual void onBeginTick(const Environment& environment) = 0;
  /// A box that holds the body, with its collision margin, wherever it may get to in this tick.
  [[nodiscard]] virtual Aabb predictBounds() const = 0;
  /// Puts its surface where its particles are. Returns how many metres its own speed and its pins
  /// may take any of them in this tick.
  virtual float placeSurface() { return 0; }
  /// The inverse of `pointOf`, and how many points there are.
  [[nodiscard]] virtual int particleOf(int point) const { return point; }
  [[nodiscard]] virtual int pointCount() const { return particleCount(); }
  /// m/s. A particle that is pinned, or that another stands for, is left alone.
  virtual void addVelocity(int particle, Vec3d velocity) = 0;

  /// Called before a grab begins, which may allocate, and after it ends.
  virtual void onGrab(int /*particle*/) {}
  virtual void onRelease(int /*particle*/) {}
  /// Adds those of its own inputs that a caller may set anew in each tick, changed or not. Returns
  /// false if it has to stay awake.
  [[nodiscard]] virtual bool hashInputs(Hash& /*hash*/, const Environment& /*environment*/) {
    return false;
  }
  /// Whether every particle is within `distance` metres of its calm place. If any is not, all their
  /// present places become the calm ones.
  [[nodiscard]] virtual bool staysWithin(float /*distance*/) { return false; }
  /// The first such tick has to make it look the same at every moment.
  virtual void onSleepTick(bool /*isFirst*/) {}
  virtual void visitOwnState(StateArchive& archive) = 0;

  /// Makes the present state the one that `reset` returns to. Call it when the body is built.
  void saveInitialState(uint64_t descHash);
  /// Bytes that the present state takes when it is saved.
  [[nodiscard]] size_t measureState();

  [[nodiscard]] Initial& initial() { return initial_; }
  [[nodiscard]] const Initial& initial() const { return initial_; }
  [[nodiscard]] Grabs& grabs() { return grabs_; }

 private:
  struct Sleep {
    int calmTicks = 0;
    int islandSize = 1;
    bool isAsleep = false;
    uint64_t inputs = 0;  ///< their hash, at the last check
  };

  [[nodiscard]] float findReach();

  BodyKind kind_;
  Initial initial_;

  // State.
  Grabs grabs_;
  CollisionFilter filter_;
  double windScale_ = 1;
  Touches touches_;
  Sleep sleep_;
  Aabb bounds_;  ///< a sleeping body keeps those of its last tick

  // Scratch.
  std::optional<float> reach_;  ///< m from its surface, once that has been placed for this tick
  ColliderSet colliders_;
  LocalWind wind_;
  EventQueue events_;
};

}  // namespace cg
