// What holds a sheet or a mesh to its pose: its pins, its joints and its motion limits. Its callers
// name particles by vertex.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cloth/cloth_body.h"
#include "cloth/fabric.h"
#include "cloth/pose/backstop.h"
#include "cloth/pose/skinning.h"
#include "cloth/tear/tether_updater.h"

namespace cg {

/// Metres for each vertex, which may be infinity. An empty list is no limit.
struct MotionLimits {
  std::span<const float> maxDistances{};
  std::span<const float> backstops{};
};

class Posing {
 public:
  /// All but the skin must outlive it.
  Posing(ClothBody& body, Skin skin, SkinningState& state, TetherUpdater& tethers);

  /// Makes the skinning, and leaves that inactive.
  void prepare();
  /// Starts the joints too, in their rest pose.
  void activate();
  /// Pins a vertex if it is free, and moves the pin to `goal` in the course of the next tick.
  /// It lets go at `breakForce` newtons, or never if that is 0. Without one it stays as it was.
  void pin(int vertex, Vec3d goal, std::optional<float> breakForce = {});
  void unpin(int vertex);
  /// After this, `pin` with no force, `unpin` and `letGo` allocate nothing.
  void prepareToPin();
  /// Ends all that holds the cloth: its pins, its springs and its motion limits.
  void letGo();
  /// The pose for the next tick, for the caller to write. See SkinningState.
  [[nodiscard]] std::span<Joint> editPose();
  /// Has the next tick carry the cloth along with its pins.
  void teleport();
  /// Takes metres for each vertex, or nothing for no limits. Welded vertices take their least.
  void setMaxDistances(std::span<const float> maxDistances);
  /// Takes how far each vertex may go behind the posed surface, in the same way.
  void setBackstops(std::span<const float> backstops);

  /// Finds this tick's targets, and fills in what `tick` says of them.
  void beginTick(const FabricOptions& fabric, bool isTorn, ClothTick& tick);
  void moveTargets(Substep substep);
  void solveBackstops(Substep substep);
  /// Gives the pins that can let go the mass by which their force is measured.
  void addMasses();
  /// Lets go of those that are past their force.
  void endTick(Vec3 gravity);
  /// Adds what a caller may set anew in each tick. See Body::hashInputs.
  void hashInputs(Hash& hash) const;
  void onStateLoaded();

  [[nodiscard]] bool isPinned(int vertex) const;
  /// Whether a particle is pinned to the joints, and not to a place in the world.
  [[nodiscard]] bool isPosedPin(int particle) const {
    return body_.solver().isPinned(particle) && (!skinning_ || skinning_->followsJoints(particle));
  }
  [[nodiscard]] bool hasBackstops() const { return !state_.backstop.empty(); }
  [[nodiscard]] Skin& skin() { return skin_; }
  [[nodiscard]] const Skin& skin() const { return skin_; }
  [[nodiscard]] const SkinningState& state() const { return state_; }
  /// It has to have been prepared.
  [[nodiscard]] const Skinning& skinning() const { return *skinning_; }

 private:
  void setPinned(int particle, bool pinned);
  /// Takes a limit for each vertex, and gives one for each particle, or none if all are free.
  [[nodiscard]] std::vector<float> limitsByParticle(std::span<const float> byVertex) const;
  [[nodiscard]] std::optional<Carrying> findCarrying(const FabricOptions& fabric, bool isTorn);

  ClothBody& body_;
  Skin skin_;
  SkinningState& state_;
  TetherUpdater& tethers_;
  std::optional<Skinning> skinning_;
  std::optional<Backstop> backstop_;
};

}  // namespace cg
