// How firmly a contact answers. This is the one rule for what is snagged on a solid, squeezed
// between two, or starts inside one.
#pragma once

#include "math/vector.h"

namespace cg {

/// All are metres in one substep. A contact's push stands for its load: the force on a particle
/// times the step squared, over its mass.
struct ContactLimits {
  static constexpr float kNone = 1e15F;

  /// A contact that would have to push further than this lets go.
  float maxPush = kNone;
  /// What has been let go of, or is deep inside, is held up with no more than this.
  float weakPush = kNone;
  /// What was already inside comes out by no more than this.
  float maxRecovery = kNone;

  [[nodiscard]] ContactLimits scaled(float factor) const {
    return {maxPush == kNone ? kNone : maxPush * factor, weakPush * factor, maxRecovery * factor};
  }

  /// For a body with substeps of `seconds`, which lets go of a change of `maxSpeedChange` m/s in
  /// one.
  static ContactLimits forStep(float seconds, float maxSpeedChange) {
    constexpr float kWeakAcceleration = 40;  // m/s²
    constexpr float kRecoverySpeed = 1.2F;   // m/s
    // Coming out is a load too, on all that is inside at once, so it stays well under the limit.
    const float recoverySpeed = min(kRecoverySpeed, maxSpeedChange / 10);
    return {maxSpeedChange * seconds, kWeakAcceleration * seconds * seconds,
            recoverySpeed * seconds};
  }
};

inline ContactLimits weakerOf(const ContactLimits& a, const ContactLimits& b) {
  return {min(a.maxPush, b.maxPush), min(a.weakPush, b.weakPush),
          min(a.maxRecovery, b.maxRecovery)};
}

/// A contact's answer in metres along its normal, for one point or for four.
template <class T>
struct Response {
  T push;      ///< stops the motion inwards, and becomes velocity
  T recovery;  ///< gives no speed, or the point would be thrown out

  /// The point would end the substep `depth` inside, and began it `overlap` inside. Cloth has
  /// no inside to be deep in.
  Response(T depth, T overlap, const ContactLimits& limits, bool hasInside = true) {
    overlap = max(min(overlap, depth), T{});
    push = depth - overlap;
    const T load = hasInside ? max(push, 2 * overlap) : push;
    push = load > limits.maxPush ? min(push, T{} + limits.weakPush) : push;
    recovery = min(overlap, T{} + limits.maxRecovery);
  }
};

}  // namespace cg
