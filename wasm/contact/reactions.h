// What cloth does to the rigid bodies that it presses on.
//
// Contact takes each solid's path as given. Afterwards the body gets the opposite of all its
// pushes, and shares that with the particles that touch it, as if they were part of it. So momentum
// is kept and no energy is gained, whether the body is far heavier than they are or far lighter.
//
// Where a body squeezes cloth against another solid, it is for the body's own engine to stop it.
// It is stopped here too, so that the two agree, but that is not counted as an impulse.
#pragma once

#include "contact/collider.h"
#include "contact/surface.h"

namespace cg {

/// Records that a solid has pushed a node by `push` metres, and has added `grip` to its friction.
void notePush(Surface& surface, Node& node, const Collider& solid, Float4 push, float grip);

/// A rigid body grips what is beneath it by no more than its weight. Call it before friction.
void limitSqueezes(Surface& surface);

/// Call it once the substep's contacts are solved.
void pushRigidBodies(Surface& surface);

}  // namespace cg
