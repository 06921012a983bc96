// Coulomb friction in position-based terms, for one point or for four.
#pragma once

#include "math/vector.h"

namespace cg {

/// The part of a point's sliding that friction takes back. The point has `moved` relative to a
/// surface in this substep, and contact has pushed it out by `depth`. That push stands for the
/// normal impulse, so friction may undo up to `coefficient * depth` of the sliding.
template <class T, class Normal>
Vector3<T> frictionCorrection(const Normal& normal, T depth, const Vector3<T>& moved,
                              float coefficient) {
  const Vector3<T> slid = moved - normal * dot(moved, normal);
  return slid * min(T{} + 1, depth * coefficient / sqrt(dot(slid, slid) + kTinySquare));
}

}  // namespace cg
