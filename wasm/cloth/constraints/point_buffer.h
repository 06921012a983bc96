// A copy of a cloth's positions with each particle's xyz in one vector, for the passes whose
// particles could be anywhere. A particle is then one load, where in its block it would be three.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cloth/grid.h"

namespace cg {

/// An array's entry by its offset in bytes. Stored so, an index costs a pass no multiplication.
template <class T>
T& atOffset(T* array, uint32_t offset) {
  return *reinterpret_cast<T*>(reinterpret_cast<char*>(array) + offset);
}

/// The offsets of four particles in a PointBuffer, one for each lane.
using Offsets4 = std::array<uint32_t, kLanes>;

[[gnu::always_inline]] inline Vec3x4 gather(Float4* points, const Offsets4& at) {
  return toLanes({atOffset(points, at[0]), atOffset(points, at[1]), atOffset(points, at[2]),
                  atOffset(points, at[3])});
}

[[gnu::always_inline]] inline void scatter(const Vec3x4& four, Float4* points, const Offsets4& at) {
  const std::array<Float4, kLanes> each = toPoints(four);
  forEachLane([&](int lane) { atOffset(points, at[lane]) = each[lane]; });
}

[[gnu::always_inline]] inline void scatterAdd(const Vec3x4& four, Float4* points,
                                              const Offsets4& at) {
  const std::array<Float4, kLanes> each = toPoints(four);
  forEachLane([&](int lane) { atOffset(points, at[lane]) += each[lane]; });
}

class PointBuffer {
 public:
  explicit PointBuffer(const Grid& grid) : grid_(grid), points_(kLanes * grid.blocks() + 1) {}

  /// Copies the positions in, and returns the points.
  Float4* load(std::span<const Vec3x4> position);
  void store(std::span<Vec3x4> position) const;

  [[nodiscard]] uint32_t offsetOf(int particle) const;
  [[nodiscard]] int particleAt(uint32_t offset) const;
  /// The offset of a spare point that is no particle, for lanes of padding.
  [[nodiscard]] uint32_t spare() const { return (points_.size() - 1) * sizeof(Float4); }
  [[nodiscard]] Offsets4 spares() const { return {spare(), spare(), spare(), spare()}; }

 private:
  Grid grid_;
  std::vector<Float4> points_;
};

}  // namespace cg
