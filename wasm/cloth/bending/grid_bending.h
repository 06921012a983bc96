// Bending on a grid, as a stencil four lanes wide (see cloth/grid.h). Each particle is the corner
// of three hinges. They share its sides to the right and down, and their tips are its neighbours to
// the left, above and across the cell.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "cloth/bending/bending.h"

namespace cg {

class GridBending final : public Bending {
 public:
  /// `desc` must outlive it.
  explicit GridBending(const ClothDesc& desc);

  void updateTears(const MeshTopology& topology, const Damage& damage) override;
  void solve(Particles& particles) override;

 private:
  enum Direction : uint8_t { kAcross, kDown, kTwist };
  static constexpr int kDirections = 3;

  /// What the cloth bends about.
  enum class Shape : uint8_t {
    Flat,    ///< equal cells in a plane, where every hinge is a plain second difference
    Curved,  ///< any other rest shape
    Posed,   ///< its targets; see PosedBending
  };

  struct Springs4 {
    std::array<Float4, kDirections> stiffness;
    std::array<Float4, kDirections> limit;
  };

  void measureHinges(HingeLimits& limits) override;
  /// Nothing where the tip, or a side that it needs, is off the grid.
  [[nodiscard]] std::optional<Hinge::Corners> cornersOf(int particle, int direction) const;
  [[nodiscard]] Hinge measure(const Hinge::Corners& particles, int direction) const;
  /// Calls `visit(particles, cell, direction)`.
  template <class Visit>
  void forEachHinge(Visit visit) const;

  /// Slot 0 of a row of scratch. There is a further slot at each end, for the next band's.
  [[nodiscard]] Vec3x4* rowOf(std::vector<Vec3x4>& scratch, int row) const;
  void gatherPoints(const Particles& particles);
  /// Calls `addBlock(block, weights, points, gradients)`.
  template <class AddBlock>
  void forEachBlock(AddBlock addBlock);
  void applyGradients(Particles& particles);

  Grid grid_;
  Shape shape_ = Shape::Curved;
  std::vector<Springs4> springs_;                        ///< for each block
  std::vector<std::array<Vec3x4, kDirections>> places_;  ///< likewise, if it is curved

  // Scratch.
  std::vector<Vec3x4> points_;
  std::vector<Vec3x4> gradients_;  ///< zero between calls
};

}  // namespace cg
