// Keeps the momentum and the angular momentum of a cloth that nothing holds, and the angular
// momentum about its pin of a cloth that has only one.
//
// Each constraint pulls along the line that its particles lie on at that moment of the pass, and
// not at the start of the substep. That leaves a small torque, which is always the same way round,
// so a balloon would roll off by itself, and a rag on a nail would spin. This pass measures it and
// takes it back.
#pragma once

#include <optional>
#include <span>

#include "contact/particles.h"

namespace cg {

/// Removes the rigid part of all that has moved the particles from `predicted`.
void conserveMomentum(Particles& particles, std::span<const Float4> mass, std::optional<Vec3> pin,
                      float substepSeconds);

}  // namespace cg
