#include "cloth/constraints/geodesics.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace cg {
namespace {

/// Keys are inverted, so that the greatest is the nearest. No two are equal, so any heap pops them
/// in the same order.
uint64_t keyOf(int particle, float distance) {
  return ~(uint64_t(std::bit_cast<uint32_t>(distance)) << 32 | uint32_t(particle));
}

int particleIn(uint64_t key) { return int(uint32_t(~key)); }

/// The distance to corner C from a source that is `toA` from A and `toB` from B. It is 0 if the
/// line between them misses the side AB.
float acrossTriangle(Vec3 a, Vec3 b, Vec3 c, double toA, double toB) {
  const double base = length(toDouble(b - a));
  const double cornerX = dot(toDouble(c - a), toDouble(b - a)) / base;
  const double cornerY = length(cross(toDouble(c - a), toDouble(b - a))) / base;
  const double sourceX = (toA * toA - toB * toB + base * base) / (2 * base);
  const double depthSquared = toA * toA - sourceX * sourceX;
  if (depthSquared <= 0) return 0;
  const double depth = sqrt(depthSquared);
  const double crossing = sourceX + (cornerX - sourceX) * depth / (depth + cornerY);
  if (crossing < 0 || crossing > base) return 0;
  return float(length(Vec3d{cornerX - sourceX, cornerY + depth, 0}));
}

}  // namespace

[[gnu::cold]] Geodesics::Geodesics(const MeshTopology& topology, std::span<const Vec3> rest,
                                   GeodesicSearch& search)
    : topology_(topology), rest_(rest), search_(search) {
  search.found.reserve(rest.size());
  search.settled.reserve(rest.size());
  front_.reserve(2 * rest.size());
}

void Geodesics::start(std::span<const float> inverseMass) {
  search_.found.assign(rest_.size(), Tether{});
  search_.settled.assign(rest_.size(), 0);
  search_.ticksLeft = kTicks;
  for (int particle = 0; particle < int(rest_.size()); ++particle) {
    if (inverseMass[particle] == 0) search_.found[particle] = {particle, 0};
  }
  rebuildFront();
}

void Geodesics::rebuildFront() {
  front_.clear();
  for (int particle = 0; particle < int(search_.found.size()); ++particle) {
    const auto [anchor, distance] = search_.found[particle];
    if (anchor == Tether::kNone || search_.settled[particle] != 0) continue;
    front_.push_back(keyOf(particle, distance));
  }
  std::ranges::make_heap(front_);
}

void Geodesics::relax(int particle, Tether tether) {
  Tether& best = search_.found[particle];
  if (best.anchor != Tether::kNone && best.length <= tether.length) return;
  best = tether;
  // A full heap is at least half entries that better ones have since replaced.
  if (front_.size() == 2 * rest_.size()) return rebuildFront();
  front_.push_back(keyOf(particle, tether.length));
  std::ranges::push_heap(front_);
}

bool Geodesics::proceed(const Damage& damage) {
  for (int quota = int(rest_.size()) / kTicks + 1; quota > 0 && !front_.empty();) {
    std::ranges::pop_heap(front_);
    const int particle = particleIn(front_.back());
    front_.pop_back();
    if (search_.settled[particle] != 0) continue;
    search_.settled[particle] = 1;
    expand(particle, damage);
    --quota;
  }
  return --search_.ticksLeft == 0;
}

void Geodesics::expand(int particle, const Damage& damage) {
  const auto& [found, settled, ticksLeft] = search_;
  const auto [pin, distance] = found[particle];
  for (const int triangle : topology_.trianglesAt[particle]) {
    if (damage.torn(triangle)) continue;
    const Triangle corners = topology_.triangles[triangle];
    for (const int next : corners) {
      if (settled[next] != 0) continue;
      float shortest = distance + length(rest_[next] - rest_[particle]);
      const int third = corners[0] + corners[1] + corners[2] - particle - next;
      if (settled[third] != 0 && found[third].anchor == pin) {
        const float across = acrossTriangle(rest_[particle], rest_[third], rest_[next], distance,
                                            found[third].length);
        if (across > 0) shortest = std::min(shortest, across);
      }
      // Lengths must rise away from the pins, because TetherUpdater floods along them.
      constexpr float kRise = 1 + 1e-6F;
      relax(next, {pin, std::max({shortest, distance * kRise, length(rest_[next] - rest_[pin])})});
    }
  }
}

[[gnu::cold]] std::vector<Tether> findTethers(const MeshTopology& topology,
                                              std::span<const Vec3> rest,
                                              std::span<const float> inverseMass,
                                              const Damage& damage) {
  GeodesicSearch search;
  Geodesics geodesics(topology, rest, search);
  geodesics.start(inverseMass);
  while (!geodesics.proceed(damage)) continue;
  return std::move(search.found);
}

}  // namespace cg
