#include "cloth/pose/inertia.h"

namespace cg {

RigidMotion findExcess(const RigidMotion& felt, InertiaLimits limits, Vec3& feltShift) {
  const auto over = [](Vec3 wanted, float limit) {
    return wanted - toFloat(clampLength(toDouble(wanted), limit));
  };
  const Vec3 shift =
      over(felt.shift - feltShift, limits.acceleration * kTickSeconds * kTickSeconds);
  feltShift = felt.shift - shift;
  return {felt.centre, shift, over(felt.turn, limits.spin * kTickSeconds)};
}

void removeCarriedMotion(Particles& particles, std::span<Vec3x4> carried) {
  Vec3x4* velocity = particles.velocity.data();
  for (const Vec3x4& each : carried) *velocity++ -= each;
  std::ranges::fill(carried, Vec3x4{});
}

}  // namespace cg
