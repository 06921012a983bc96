// Finds each particle's nearest pin and the geodesic distance to it, round any tears.
//
// It is Dijkstra's algorithm, but a front may also cross a triangle: two corners' distances place a
// virtual source in its plane, and the third is measured from there. Along edges alone, distances
// come out up to 41% long, and a tether that slack does nothing.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cloth/desc.h"
#include "geometry/topology.h"

namespace cg {

/// A search that is under way. Between searches its lists are empty.
struct GeodesicSearch {
  std::vector<Tether> found;     ///< for each particle, the best so far
  std::vector<uint8_t> settled;  ///< for each particle, whether that is final
  int ticksLeft = 0;
};

/// Once it is made, nothing here allocates.
class Geodesics {
 public:
  /// A search is spread over this many ticks.
  static constexpr int kTicks = 6;

  Geodesics(const MeshTopology& topology, std::span<const Vec3> rest, GeodesicSearch& search);

  /// Begins a search from the particles that have no inverse mass.
  void start(std::span<const float> inverseMass);
  /// Does one tick's part of the search. True when `found` is complete.
  bool proceed(const Damage& damage);
  /// Makes the front anew from the search, after that has been loaded.
  void rebuildFront();

 private:
  void relax(int particle, Tether tether);
  void expand(int particle, const Damage& damage);

  const MeshTopology& topology_;
  std::span<const Vec3> rest_;
  GeodesicSearch& search_;
  /// A heap of distances, each with its particle in the low half. It is not state, because standard
  /// libraries lay out heaps differently.
  std::vector<uint64_t> front_;
};

/// Runs a whole search at once.
std::vector<Tether> findTethers(const MeshTopology& topology, std::span<const Vec3> rest,
                                std::span<const float> inverseMass, const Damage& damage = {});

}  // namespace cg
