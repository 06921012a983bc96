// The one rule for what gives way, when pins and solids ask the impossible.
//
// Grabs and tethers have a limited force, and so yield first. The cloth stretches next: a yarn that
// two pins hold too long becomes elastic, and lengths are solved before contact. Last, a contact
// whose load is past a limit lets go: it bears no more than a few times its particle's weight, and
// eases the particle out without giving it speed. What is inside a solid, however it came there, or
// is stretched through one, is treated in that same way. Between two solids the larger wins, and
// the floor never lets go. A solid that has a pin inside it stands back from the cloth round that
// pin. A ghost that is passing through a solid lets go of whatever lies against it.
#pragma once

#include "math/vector.h"

namespace cg {

/// Two normals with a lesser cosine than this, a wedge of 30°, squeeze what is between them.
constexpr float kSqueezeCosine = -0.87F;
/// Two with a lesser cosine than this, at an angle of under 73°, wedge it.
constexpr float kWedgeCosine = -0.3F;
/// Yarns are snagged at this many times their length. Shear alone takes a diagonal to 1.41.
constexpr float kSnagStretch = 1.45F;
/// The fraction of its clearance that squeezed cloth keeps.
constexpr float kSqueezedClearance = 0.05F;

/// The load of a squeeze of `depth` metres, as a push. Cloth is far stiffer through its thickness
/// than a particle is heavy, so it is a few times the depth, up to half of the `spacing`.
template <class T>
T squeezeLoad(T depth, float spacing) {
  return min(depth * 4, T{} + spacing / 2);
}

/// m/s². Beyond this, the load on cloth adds no friction, except to stop the motion that it has.
/// Such a load comes from stretched yarns, which would otherwise wedge themselves fast.
constexpr float kMaxGripLoad = 2000;

/// m/s², that a contact which has let go still bears, unless its body asks for more.
constexpr float kWeakLoad = 40;

/// All are metres in one substep. A contact's push stands for its load: the force on a particle
/// times the step squared, over its mass.
struct ContactLimits {
  static constexpr float kNone = 1e15F;

  /// A contact that would have to push further than this lets go.
  float maxPush = kNone;
  /// What has been let go of is held up with no more than this.
  float weakPush = kNone;
  /// What was already too near comes out by no more than this.
  float maxRecovery = kNone;

  /// For a body with substeps of `seconds`, which lets go of a change of `maxSpeedChange` m/s in
  /// one.
  static ContactLimits forStep(float seconds, float maxSpeedChange, float weakLoad = kWeakLoad) {
    constexpr float kRecoverySpeed = 1.2F;  // m/s
    // Coming out is a load too, on all that is inside at once, so it stays well under the limit.
    const float recoverySpeed = min(kRecoverySpeed, maxSpeedChange / 10);
    return {maxSpeedChange * seconds, weakLoad * seconds * seconds, recoverySpeed * seconds};
  }
};

/// A contact's answer in metres along its normal, for one point or for four.
template <class T>
struct Response {
  T push;      ///< stops the motion inwards, and becomes velocity
  T recovery;  ///< gives no speed, so that contact adds no energy

  /// The point would end the substep `depth` too near, and began it `overlap` too near. Of its
  /// move, `shift` outwards has given it no speed.
  template <class Flag>
  Response(T depth, T overlap, T shift, Flag isInside, const ContactLimits& limits) {
    depth = max(depth, T{});
    overlap = max(min(overlap - shift, depth), T{});
    push = depth - overlap;
    const T load = isInside ? T{} + 2 * ContactLimits::kNone : push;
    push = load > limits.maxPush ? min(push, T{} + limits.weakPush) : push;
    recovery = min(overlap, max(limits.maxRecovery - shift, T{}));
  }
};

}  // namespace cg
