#include "cloth/build/build_sheet.h"

#include <utility>
#include <vector>

namespace cg {
namespace {

/// Each particle takes the nearest of its neighbours' pins, in one sweep down the sheet and one
/// back up. The sheet is flat and whole, so a straight line is the way along the cloth.
[[gnu::cold]] std::vector<Tether> tetherToNearestPins(const ClothDesc& desc,
                                                      std::span<const int> pins) {
  const Grid& grid = desc.grid;
  std::vector<Tether> tethers(grid.particles());
  for (const int pin : pins) tethers[pin] = {pin, 0};

  const auto relax = [&](int particle, int row, int column) {
    if (row < 0 || row >= grid.rows || column < 0 || column >= grid.columns) return;
    const int pin = tethers[grid.particle(row, column)].anchor;
    if (pin == Tether::kNone) return;
    const float distance = length(desc.rest[particle] - desc.rest[pin]);
    Tether& tether = tethers[particle];
    if (tether.anchor == Tether::kNone || distance < tether.length) tether = {pin, distance};
  };
  const auto sweepRow = [&](int row, int rowBefore) {
    for (int column = 0; column < grid.columns; ++column) {
      for (const int side : {-1, 0, 1}) relax(grid.particle(row, column), rowBefore, column + side);
      relax(grid.particle(row, column), row, column - 1);
    }
    for (int column = grid.columns - 1; column >= 0; --column) {
      relax(grid.particle(row, column), row, column + 1);
    }
  };
  for (int row = 0; row < grid.rows; ++row) sweepRow(row, row - 1);
  for (int row = grid.rows - 1; row >= 0; --row) sweepRow(row, row + 1);

  return tethers;
}

}  // namespace

[[gnu::cold]] ClothBuild buildSheet(const SheetOptions& options, const SheetPlacement& placement) {
  const Grid grid{.rows = options.rows(), .columns = options.columns(), .polar = false};
  ClothDesc desc{grid};
  desc.rest.reserve(grid.particles());
  for (int row = 0; row < grid.rows; ++row) {
    const float down = options.height() * float(row) / float(grid.rows - 1);
    for (int column = 0; column < grid.columns; ++column) {
      const float across = options.width() * float(column) / float(grid.columns - 1);
      desc.rest.push_back(placement.horizontal ? Vec3{across, 0, down} : Vec3{across, -down, 0});
    }
  }
  const float mass = kFabricDensity * options.width() * options.height();
  desc.inverseMass.assign(grid.particles(), float(grid.particles()) / mass);
  desc.particleDiameter =
      std::max(options.width() / float(grid.columns - 1), options.height() / float(grid.rows - 1));
  ClothSetup setup{.origin = placement.position,
                   .pins = {placement.pins.begin(), placement.pins.end()},
                   .tethers = tetherToNearestPins(desc, placement.pins)};
  return {std::move(desc), std::move(setup), {placement.position}};
}

}  // namespace cg
