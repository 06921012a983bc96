// The ghost's cloth: a dome over the head, then a skirt with far more fabric round it than it
// needs, which falls into folds. The head's centre is the origin, the face looks along +z, and
// column 0 runs down the back.
#pragma once

#include <cstdint>
#include <vector>

#include "cloth/desc.h"

namespace cg {

constexpr float kHeadRadius = 0.42F;  // m
constexpr float kChinDepth = 0.7F;    // m, from the head's centre down to the end of its egg
constexpr float kSkirtDrop = 1.18F;   // m, from the head's centre down to the lowest scallops

/// The ring on the head's equator. The dome has about a third of the cloth's length.
constexpr int skirtStartRing(int rings) { return rings / 3; }

/// How far down the skirt a ring is: 0 on the dome and the equator, 1 at the hem.
float skirtFraction(int ring, int rings);

PosedBending ghostBending(int rings, int segments, float scale);

/// The cloth as it starts, in pleats that the `seed` chooses. Its links are alike all round a ring,
/// so nothing holds a fold in its place.
ClothDesc buildGhostCloth(int rings, int segments, uint32_t seed, float scale = 1);
/// The smooth bell about which the folds hang, at scale 1. Its points are the particles' targets.
std::vector<Vec3x4> buildBell(const Grid& grid);
std::vector<Tether> buildSkirtTethers(const ClothDesc& desc, float scale);
/// m at scale 1 that a ring's particles may be from their targets. It lets the skirt stream, but
/// not fly up over the head.
float maxDistanceOf(int ring, int rings);

/// The texture's v for each ring: 1 at the crown, 2/3 on the equator and 0 at the hem.
std::vector<float> ghostV(int rings);

}  // namespace cg
