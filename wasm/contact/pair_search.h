// Lists the pairs of two surfaces, or of one, that may touch along their points' paths.
#pragma once

#include <vector>

#include "contact/pair.h"
#include "contact/surface.h"
#include "contact/work.h"

namespace cg {

struct PairSearch {
  SimplexKind kind;  ///< points against the other's triangles, or edges against its edges
  float gap;         ///< m that the two are held apart, besides the radii of ropes
  float thickness;   ///< m of that which is really cloth
  float tolerance;   ///< m beyond that at which pairs are listed
  float friction;
  /// For each node. If it is not empty, one of a pair's two leaves has to be set in it.
  std::span<const Mark> marks{};
  bool mayBeLayered = false;  ///< the points may belong on one side of the triangles
};

/// Both must have been refitted. It adds no more than `maxPairs` to the list in all.
void findPairs(Surface& surface, Surface& other, const PairSearch& search, std::vector<Pair>& pairs,
               size_t maxPairs, WorkAccount& work);

}  // namespace cg
