// Which side of a tear in a proxy a drawn vertex is on.
#pragma once

#include "cloth/build/proxy.h"
#include "cloth/tear/tearing.h"

namespace cg {

/// Binds a vertex to those corners of its triangle that are on its own side.
Binding keepOneSide(Binding binding, const MeshTopology& topology, const Tearing& tearing);

/// Whether no tear runs between two particles that are near each other.
bool areJoined(int a, int b, const MeshTopology& topology, const Damage& damage);

}  // namespace cg
