// How a grid of particles lies in four-lane blocks.
//
// Each row is cut into four bands of columns, one per lane. For 12 columns:
//
//              slot 0  slot 1  slot 2
//     lane 0      0       1       2
//     lane 1      3       4       5
//     lane 2      6       7       8
//     lane 3      9      10      11
//
// A block is one slot of one row. All four of its particles have their neighbours in one other
// block, so nothing is gathered. Past a band's last slot comes slot 0 with its lanes rotated, and
// the same rotation joins column 11 to column 0, which closes a polar grid at no cost.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "math/vector.h"

namespace cg {

struct Cell {
  int block;
  int lane;

  bool operator==(const Cell&) const = default;
};

struct Grid {
  /// With fewer slots, a link two columns long would have both ends in one block.
  static constexpr int kMinSlots = 3;

  int rows;
  int columns;
  /// Rows are rings round a pole. Needs a multiple of four columns, at least 12.
  bool polar;
  /// The last row is joined to the first, which makes a tube.
  bool wraps = false;

  /// Blocks in a row. Lanes past the last column are padding: unlinked and immovable.
  [[nodiscard]] int slots() const { return std::max(kMinSlots, (columns + kLanes - 1) / kLanes); }
  [[nodiscard]] int blocks() const { return rows * slots(); }
  [[nodiscard]] int particles() const { return rows * columns; }

  [[nodiscard]] int column(int slot, int lane) const { return lane * slots() + slot; }
  /// Clear for a block's padding.
  [[nodiscard]] Mask4 realLanes(int block) const {
    return Mask4{0, 1, 2, 3} * slots() + block % slots() < columns;
  }
  /// Particles are numbered row by row.
  [[nodiscard]] int particle(int row, int column) const { return row * columns + column; }
  [[nodiscard]] int particle(Cell cell) const {
    return particle(cell.block / slots(), column(cell.block % slots(), cell.lane));
  }
  [[nodiscard]] Cell cell(int row, int column) const {
    return {row * slots() + column % slots(), column / slots()};
  }
  [[nodiscard]] Cell cell(int particle) const {
    return cell(particle / columns, particle % columns);
  }
  /// A particle's place among all the blocks' lanes, which is how contact names it.
  [[nodiscard]] int point(int particle) const {
    const auto [block, lane] = cell(particle);
    return kLanes * block + lane;
  }
};

inline Vec3 read(std::span<const Vec3x4> blocks, Cell cell) {
  return getLane(blocks[cell.block], cell.lane);
}

inline void addTo(std::span<Vec3x4> blocks, Cell cell, Vec3 change) {
  setLane(blocks[cell.block], cell.lane, read(blocks, cell) + change);
}

/// A row's block at a `slot` that may lie up to one band before its first or after its last.
[[gnu::always_inline]] inline Vec3x4 ringNeighbour(const Vec3x4* row, int slots, int slot) {
  if (slot < 0) return rotateLanes<-1>(row[slot + slots]);
  return slot < slots ? row[slot] : rotateLanes<1>(row[slot - slots]);
}

/// Takes one value per particle, and rearranges them into blocks. Padding is zero.
inline std::vector<Float4> toBlocks(const Grid& grid, std::span<const float> values) {
  std::vector<Float4> blocks(grid.blocks());
  for (int particle = 0; particle < grid.particles(); ++particle) {
    const Cell cell = grid.cell(particle);
    blocks[cell.block][cell.lane] = values[particle];
  }
  return blocks;
}

inline std::vector<Vec3x4> toBlocks(const Grid& grid, std::span<const Vec3> points) {
  std::vector<Vec3x4> blocks(grid.blocks());
  for (int particle = 0; particle < grid.particles(); ++particle) {
    const Cell cell = grid.cell(particle);
    setLane(blocks[cell.block], cell.lane, points[particle]);
  }
  return blocks;
}

}  // namespace cg
