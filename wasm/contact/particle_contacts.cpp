#include "contact/particle_contacts.h"

#include "contact/friction.h"
#include "contact/moving_solid.h"

namespace cg {

void collide(Particles& particles, const Spheroid& shape, const ContactLimits& limits) {
  const SpheroidContact contact(shape, limits);
  const Mask4* movable = particles.movable.data();
  const Vec3x4* target = particles.target.data();
  for (Vec3x4& position : particles.position) contact.resolve(position, *target++, *movable++);
}

bool collideWithPlane(Particles& particles, const Collider& plane, const PlaneParams& params,
                      Substep substep) {
  const MovingSolid solid(plane, params.origin, substep);
  const Vec3x4 normal = solid.gradientOf(splat(Vec3{0, 1, 0}));
  const Float4 height = params.thickness + plane.shape().radius - solid.localAtEnd({}).y;
  const float friction = plane.frictionWith(params.friction);
  const float seconds = kTickSeconds / float(substep.count);
  const ContactLimits limits = plane.isFloor() ? ContactLimits{} : params.limits;
  const bool moves = plane.moves();
  const bool isHeard = params.touches != nullptr && params.touches->isOn();
  Mask4 held{};
  Vec3x4* position = particles.position.data();
  const int blocks = particles.blocks();
  for (int block = 0; block < blocks; ++block) {
    const Float4 depth = height - dot(position[block], normal);
    if (!any(depth > 0)) continue;
    const Vec3x4 start = particles.predicted[block] - particles.velocity[block] * seconds;
    Vec3x4 moved = position[block] - start;
    if (moves) moved -= solid.moveAt(solid.localAtStart(start));
    const Float4 overlap = depth + dot(moved, normal);
    const auto [push, recovery] =
        Response(select(particles.movable[block], depth, Float4{}), overlap, Float4{},
                 overlap > 2 * params.thickness, limits);
    const Float4 slid = length(moved - normal * dot(moved, normal));
    position[block] +=
        normal * (push + recovery) - frictionCorrection(normal, push, moved, friction);
    particles.predicted[block] += normal * recovery;
    held |= slid < friction * push;
    for (int lane = 0; isHeard && lane < kLanes; ++lane) {
      if (push[lane] > 0) plane.noteTouch(*params.touches, kLanes * block + lane);
    }
  }
  return !moves && any(held);
}

}  // namespace cg
