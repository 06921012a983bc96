// What the world asks of anything that it simulates: the stages of a tick, and a list of its state.
// What all bodies do alike is here: finding colliders, grabs, events, and resetting.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "contact/broad_phase.h"
#include "contact/surface_contacts.h"
#include "contact/untangler.h"
#include "math/tick.h"
#include "world/environment.h"
#include "world/events.h"
#include "world/grabs.h"
#include "world/state_archive.h"

namespace cg {

enum class BodyKind : uint8_t { Cloth, Rope, Ghost };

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
  [[nodiscard]] Aabb particleBounds() const;

  /// Grabs a particle, or moves the goal of the grab that has it. False if too many are grabbed.
  virtual bool grab(int particle, Vec3d goal);
  virtual void release(int particle);
  void releaseAll();

  [[nodiscard]] BodyKind kind() const { return kind_; }
  [[nodiscard]] CollisionFilter& filter() { return filter_; }
  [[nodiscard]] const CollisionFilter& filter() const { return filter_; }
  /// Holds the body all through this tick. It is only kept up for a body that may meet something.
  [[nodiscard]] const Aabb& bounds() const { return bounds_; }
  [[nodiscard]] EventQueue& events() { return events_; }
  [[nodiscard]] const EventQueue& events() const { return events_; }
  [[nodiscard]] virtual EventLimits eventLimits() const { return {}; }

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
  /// Called before a grab begins, which may allocate, and after it ends.
  virtual void onGrab(int /*particle*/) {}
  virtual void onRelease(int /*particle*/) {}
  /// Adds those of its own inputs that a caller may set anew in each tick, changed or not. Returns
  /// false if it has to stay awake.
  [[nodiscard]] virtual bool hashInputs(Hash& /*hash*/, const Environment& /*environment*/) const {
    return false;
  }
  /// Whether every particle is within `distance` metres of its calm place. If any is not, all their
  /// present places become the calm ones.
  [[nodiscard]] virtual bool staysWithin(float /*distance*/) { return false; }
  /// The first such tick has to make it look the same at every moment.
  virtual void onSleepTick(bool /*isFirst*/) {}
  virtual void visitOwnState(StateArchive& archive) = 0;

  /// Call it on any change that `hashInputs` leaves out.
  void wake();

  /// Makes the present state the one that `reset` returns to. Call it when the body is built.
  void saveInitialState(uint64_t descHash);
  /// Bytes that the present state takes when it is saved.
  [[nodiscard]] size_t measureState();

  [[nodiscard]] Initial& initial() { return initial_; }
  [[nodiscard]] const Initial& initial() const { return initial_; }
  [[nodiscard]] Grabs& grabs() { return grabs_; }
  /// Those that the body could touch in this tick.
  [[nodiscard]] const ColliderSet& colliders() const { return colliders_; }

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
  Sleep sleep_;
  Aabb bounds_;  ///< a sleeping body keeps those of its last tick

  // Scratch.
  std::optional<float> reach_;  ///< m from its surface, once that has been placed for this tick
  ColliderSet colliders_;
  EventQueue events_;
};

}  // namespace cg
