// One tick of the simulation, for any set of bodies.
#pragma once

#include "world/environment.h"
#include "world/islands.h"
#include "world/jobs.h"

namespace cg {

/// `islands` is scratch. The colliders are left where they were, for their owner to move on.
CgWork step(BodyList bodies, Joins joins, const Environment& environment, Islands& islands,
            Jobs jobs = {});

}  // namespace cg
