// Moves the targets of a cloth's pins, springs and max distances. They are skinned to joints that
// the caller poses, or placed one by one. They move there in the course of each tick, along an arc
// if their joints turn.
#pragma once

#include <span>
#include <vector>

#include "cloth/pose/joints.h"
#include "cloth/pose/skin.h"
#include "cloth/solver.h"
#include "math/rigid_motion.h"

namespace cg {

/// A pin that is placed in the world, and does not follow the joints.
struct PlacedPin {
  int particle;
  Vec3d goal;
  float breakForce;  ///< N at which it lets go; 0 for never
};

/// Its lists are empty until the cloth is first posed, pinned or teleported.
struct SkinningState {
  std::vector<Joint> joints;          ///< for the next tick
  std::vector<Joint> previousJoints;  ///< at the end of the last tick
  std::vector<Joint> earlierJoints;   ///< at its start, after any teleport
  std::vector<PlacedPin> placed;
  /// Has the next tick carry the cloth along, as it does by itself when every pin jumps far.
  bool teleporting = false;
  bool isLetGo = false;   ///< it has left its joints, and their springs and teleports
  int settlingTicks = 0;  ///< see Skinning::endTick
  Vec3 feltShift;         ///< see `findExcess`
  /// m from each target back to its backstop, for each block. It is empty for none.
  std::vector<Float4> backstop;

  [[nodiscard]] bool active() const { return !joints.empty(); }
  /// As it was `blend` of the way through the last tick.
  [[nodiscard]] Joint jointAt(size_t joint, float blend) const;

  void visit(StateArchive& archive) {
    archive.state(joints, previousJoints, teleporting, isLetGo, settlingTicks, feltShift, backstop);
    archive.unhashed(earlierJoints);
    archive.each(placed,
                 [&](PlacedPin& pin) { archive.state(pin.particle, pin.goal, pin.breakForce); });
  }
};

/// Once it is made, nothing here allocates.
class Skinning {
 public:
  Skinning(const Skin& skin, ClothSolver& cloth, SkinningState& state);

  /// Starts the joints in their rest pose, unless the state is active already.
  void activate();
  /// Takes a pin away from the joints. A new one sets off from where it is.
  PlacedPin& place(int particle, Vec3d goal);
  /// Gives a particle back to the joints.
  void unplace(int particle);
  /// Brings the targets of free particles to the last tick's pose, for when they gain a use.
  void refreshTargets();
  void onStateLoaded();

  /// Finds this tick's targets. In a teleport it also carries the cloth to them.
  void beginTick(bool isFirst);
  /// Where only some of the targets were teleported, the cloth has been drawn after them. This
  /// takes away the speed that it has gained by that.
  void endTick();
  void setTargets(Substep substep);
  /// The furthest that any target moves in this tick, in metres.
  [[nodiscard]] float travel() const;
  /// The rigid motion that best fits the targets' moves in this tick, about their place at its
  /// middle.
  [[nodiscard]] RigidMotion fitMotion() const;
  /// Whether the joints take a particle along: by its own target, or by the pin that it hangs from.
  [[nodiscard]] bool followsJoints(int particle) const;

 private:
  /// The first target that is in use, and the shortest move that any of them makes.
  struct Moves {
    int particle;
    Vec3d first;
    double shortestSquared;
  };

  /// Whether it is pinned, or has a spring, a max distance or a backstop.
  [[nodiscard]] bool usesTarget(int particle) const;
  [[nodiscard]] Vec3d skinned(int particle, std::span<const Joint> joints) const;
  /// Returns whether every joint turns far enough for a teleport.
  bool findTurns();
  Moves findTargets();
  void carryCloth(int particle, Vec3d jump);

  const Skin& skin_;
  ClothSolver& cloth_;
  SkinningState& state_;
  std::vector<int> placedIndex_;  ///< each particle's entry in `state_.placed`, if it has one

  // Scratch: the targets at the tick's start and at its end, and how far off the straight line
  // between those they are at its middle.
  std::vector<Vec3x4> from_;
  std::vector<Vec3x4> to_;
  std::vector<Vec3x4> bulge_;
  std::vector<Float4> held_;  ///< 1 for a target that is in use, and otherwise 0
  /// Each joint's turn in this tick, as its axis times the tangent of a quarter of its angle.
  std::vector<Vec3d> turns_;
};

}  // namespace cg
