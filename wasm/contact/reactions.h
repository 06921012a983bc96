// What cloth does to the rigid bodies that it presses on.
//
// Contact takes each solid's path as given. Afterwards the body gets the opposite of all its
// pushes, and shares that with the particles that touch it, as if they were part of it. So momentum
// is kept and no energy is gained, whether the body is far heavier than they are or far lighter.
#pragma once

#include "contact/collider.h"
#include "contact/surface.h"

namespace cg {

/// Records that a solid has pushed a node by `push` metres, and has added `grip` to its friction.
void notePush(Surface& surface, Node& node, const Collider& solid, Float4 push, float grip);

/// Call it once the substep's contacts are solved.
void pushRigidBodies(Surface& surface);

}  // namespace cg
