// The collision passes: every particle against one solid.
#pragma once

#include "cloth/particles.h"
#include "collide/shapes.h"

namespace cg {

inline void collide(Particles& particles, const Spheroid& shape) {
  const SpheroidContact contact(shape);
  const Mask4* movable = particles.movable.data();
  for (Vec3x4& position : particles.position) contact.resolve(position, *movable++);
}

inline void collide(Particles& particles, Floor floor, float seconds) {
  Vec3x4* position = particles.position.data();
  const int blocks = particles.blocks();
  for (int block = 0; block < blocks; ++block) {
    const Mask4 below = position[block].y < floor.height;
    if (!any(below)) continue;
    const Float4 depth =
        select(below & particles.movable[block], floor.height - position[block].y, Float4{});
    const Vec3x4 slid =
        position[block] - particles.predicted[block] + particles.velocity[block] * seconds;
    resolveFloor(floor, position[block], depth, slid);
  }
}

}  // namespace cg
