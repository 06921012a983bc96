// Draws a cloth against its joints and colliders as they are posed in this frame.
//
// A mesh shows a moment up to a tick ago, in which a knee may have moved by its own width. So the
// drawn points are carried on by their joints, and the colliders are swept on through them. None of
// this goes back into the simulation.
#pragma once

#include <span>
#include <vector>

#include "cloth/cloth.h"
#include "world/environment.h"

namespace cg {

class PoseCorrection {
 public:
  /// The cloth's posing must have been prepared. Both must outlive it.
  PoseCorrection(const Cloth& cloth, const Environment& environment);

  /// The joints as they are drawn, for the caller to write.
  [[nodiscard]] std::span<Joint> editPose() { return now_; }
  /// Moves each particle's point, which is `blend` of the way through the last tick, and the
  /// `origin` that they are measured from.
  void apply(std::span<Float4> points, Vec3d& origin, float blend);
  /// Adds all that it draws a sleeping cloth against.
  void hashShown(Hash& hash);

 private:
  /// A joint's motion since the moment that the points show, between the two origins.
  struct JointMotion {
    Quat turn;
    Affine<float> rotation;
    Affine<float> before;  ///< takes a point of the rest shape to its place, as does `after`
    Affine<float> after;
  };

  struct Sweep {
    const Shape* shape;
    RigidPose from;  ///< from the new origin, as is `to`
    RigidPose to;
    float clearance;  ///< m
    float reach;      ///< m, beyond which it moves no point
  };

  /// The largest collider that each of four points has lain on, in this frame.
  struct Support4 {
    Vec3x4 normal{};
    Float4 size{};  ///< m
  };

  /// Returns whether any joint has moved. `origin` goes along with the first.
  bool findMotions(Vec3d& origin, float blend);
  /// Whether a collider is drawn away from where it was at the moment that the points show.
  [[nodiscard]] bool anyColliderMoves(float blend) const;
  /// Fills `start_` and `drift_`, and returns the bounds of the points on their way.
  Box carry(std::span<const Float4> points, Vec3 originShift);
  /// The ticks, up to one, by which this frame's pose is ahead of the moment that the points show.
  [[nodiscard]] float findLead(float blend) const;
  /// Has the free points go on as in the last tick, which leaves the sweeps little to do.
  void predictDrift(float lead);
  /// Returns how many slices the sweeps need.
  int findSweeps(const Box& box, Vec3d oldOrigin, Vec3d origin, float blend);
  void pushOut(const Sweep& sweep, float time);
  /// Takes the blocks that have moved since it last did. Returns whether it has moved any.
  bool pushAllOut(float time);
  /// Takes back the stretch that the pushes have added. Returns whether there was little of it.
  bool relax();

  const Cloth& cloth_;
  const Environment& environment_;
  std::vector<Joint> now_;

  // Scratch. The lists of points are padded to whole blocks.
  std::vector<JointMotion> motions_;
  ColliderSet colliders_;  ///< those that are near
  std::vector<Sweep> sweeps_;
  std::vector<Float4> start_;   ///< carried rigidly by the first joint, as the colliders are
  std::vector<Float4> drift_;   ///< from there to where each point's own joints take it
  std::vector<Float4> points_;  ///< on their way
  std::vector<float> give_;     ///< 0 for a pin, and otherwise 1
  std::vector<Box> boxes_;      ///< round each block of `points_`
  std::vector<Support4> supports_;
  std::vector<uint8_t> isMoved_;  ///< for each block, since the colliders last began to push
  std::vector<int> unsettled_;    ///< the blocks that they are pushing
  std::vector<float> longest_;    ///< m², for each edge
};

}  // namespace cg
