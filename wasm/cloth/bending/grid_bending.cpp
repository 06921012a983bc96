#include "cloth/bending/grid_bending.h"

#include <algorithm>
#include <cmath>

namespace cg {
namespace {

/// The tips' places in a flat grid, for each direction.
constexpr std::array<Vec3, 3> kFlatPlaces{{{-1, 0, 0}, {0, -1, 0}, {1, 1, 0}}};

/// A valley is this much as stiff as a ridge, and so is sharper.
constexpr float kValleyStiffness = 0.35F;

/// Only the outward part is softened, which leaves the force that of an energy.
[[gnu::always_inline]] inline Vec3x4 softenValley(Vec3x4 bend, const Vec3x4& place) {
  const Float4 outward = max(bend.x * place.x + bend.z * place.z, Float4{});
  const Float4 eased =
      outward * (1 - kValleyStiffness) / (place.x * place.x + place.z * place.z + 1e-6F);
  return {bend.x - place.x * eased, bend.y, bend.z - place.z * eased};
}

/// A block, and those above and below it. Their neighbours in the row are next to them in memory.
struct Stencil {
  Vec3x4* above;
  Vec3x4* here;
  Vec3x4* below;

  [[nodiscard]] Stencil next() const { return {above + 1, here + 1, below + 1}; }
};

using Weights = std::array<Float4, 3>;

[[gnu::always_inline]] inline Vec3x4 bendAcross(Stencil points) {
  return (points.here[1] - *points.here) + (points.here[-1] - *points.here);
}

/// In flat cloth the three axes do not mix. One at a time, they fit in the registers.
[[gnu::always_inline]] inline void addFlatGradients(const Weights& weights, Stencil points,
                                                    Stencil gradients, const Vec3x4& bentAcross) {
  const auto addAxis = [&](Float4 Vec3x4::*axis) __attribute__((always_inline)) {
    const Float4 corner = points.here->*axis;
    const Float4 v = points.below->*axis - corner;
    const Float4 across = bentAcross.*axis * weights[0];
    const Float4 down = (points.above->*axis - corner + v) * weights[1];
    const Float4 twist = (points.below[1].*axis - points.here[1].*axis - v) * weights[2];
    const Float4 onU = across - twist;
    const Float4 onV = down - twist;
    gradients.above->*axis += down;
    gradients.here[-1].*axis += across;
    gradients.here->*axis -= across + down + twist + onU + onV;
    gradients.here[1].*axis += onU;
    gradients.below->*axis += onV;
    gradients.below[1].*axis += twist;
  };
  addAxis(&Vec3x4::x);
  addAxis(&Vec3x4::y);
  addAxis(&Vec3x4::z);
}

[[gnu::always_inline]] inline void addCurvedGradients(const Weights& weights, Stencil points,
                                                      Stencil gradients,
                                                      const std::array<Vec3x4, 3>& places) {
  const Vec3x4 corner = *points.here;
  HingeFrame frame(points.here[1] - corner, *points.below - corner);
  gradients.here[-1] += frame.pull(points.here[-1] - corner, places[0], weights[0]);
  *gradients.above += frame.pull(*points.above - corner, places[1], weights[1]);
  gradients.below[1] += frame.pull(points.below[1] - corner, places[2], weights[2]);
  const auto [onCorner, onU, onV] = frame.gradients();
  *gradients.here += onCorner;
  gradients.here[1] += onU;
  *gradients.below += onV;
}

}  // namespace

template <class Visit>
void GridBending::forEachHinge(Visit visit) const {
  for (int particle = desc_.bending.firstRow * grid_.columns; particle < grid_.particles();
       ++particle) {
    for (int direction = 0; direction < kDirections; ++direction) {
      if (const auto corners = cornersOf(particle, direction))
        visit(*corners, grid_.cell(particle), direction);
    }
  }
}

[[gnu::cold]] GridBending::GridBending(const ClothDesc& desc)
    : Bending(desc),
      grid_(desc.grid),
      springs_(grid_.blocks()),
      points_(size_t(grid_.rows) * (grid_.slots() + 2)),
      gradients_(points_.size()) {
  constexpr float kFlatTolerance = 1e-3F;  // of a cell, which allows for rounding
  bool isFlat = true;
  forEachHinge([&](const Hinge::Corners& particles, Cell /*cell*/, int direction) {
    Vec3 error = measure(particles, direction).place - kFlatPlaces[direction];
    error.z *= desc.particleDiameter;
    isFlat &= length(error) < kFlatTolerance;
  });
  shape_ = grid_.polar ? Shape::Posed : isFlat ? Shape::Flat : Shape::Curved;
  places_.resize(shape_ == Shape::Curved ? grid_.blocks() : 0);
  updateRest();
}

[[gnu::cold]] void GridBending::measureHinges(HingeLimits& limits) {
  forEachHinge([&](const Hinge::Corners& particles, Cell /*cell*/, int direction) {
    limits.add(measure(particles, direction));
  });
  forEachHinge([&](const Hinge::Corners& particles, Cell cell, int direction) {
    const Hinge hinge = measure(particles, direction);
    springs_[cell.block].stiffness[direction][cell.lane] = hinge.stiffness;
    springs_[cell.block].limit[direction][cell.lane] = limits.limitOf(hinge);
    if (!places_.empty()) setLane(places_[cell.block][direction], cell.lane, hinge.place);
  });
}

/// A side that is off the grid is given as the corner itself.
std::optional<Hinge::Corners> GridBending::cornersOf(int particle, int direction) const {
  const auto at = [&](int down, int right) {
    int row = particle / grid_.columns + down;
    int column = particle % grid_.columns + right;
    if (grid_.wraps) row = (row + grid_.rows) % grid_.rows;
    if (grid_.polar) column = (column + grid_.columns) % grid_.columns;
    const bool isOn = row >= 0 && row < grid_.rows && column >= 0 && column < grid_.columns;
    return isOn ? grid_.particle(row, column) : particle;
  };
  const Vec3 flat = kFlatPlaces[direction];
  const Hinge::Corners corners{particle, at(0, 1), at(1, 0), at(int(flat.y), int(flat.x))};
  const bool isCurved = shape_ == Shape::Curved;
  if (corners[3] == particle || (corners[1] == particle && (isCurved || direction != kDown)) ||
      (corners[2] == particle && (isCurved || direction != kAcross))) {
    return std::nullopt;
  }
  return corners;
}

[[gnu::cold]] Hinge GridBending::measure(const Hinge::Corners& particles, int direction) const {
  const int corner = particles[0];
  const auto side = [&](int from, int to) { return desc_.rest[to] - desc_.rest[from]; };
  Vec3 u = side(corner, particles[1]);
  Vec3 v = side(corner, particles[2]);
  Vec3 tip = side(corner, particles[3]);
  Vec3 place = placeOfTip(u, v, tip);
  float share = 1;
  if (shape_ != Shape::Curved) {
    const bool isPosed = shape_ == Shape::Posed;
    u = isPosed ? Vec3{desc_.bending.spacingAcross, 0, 0} : side(0, 1);
    v = isPosed ? Vec3{0, desc_.bending.spacingDown, 0} : side(0, grid_.columns);
    place = kFlatPlaces[direction];
    tip = u * place.x + v * place.y;
    // A border has cloth on one side only. Posed cloth is as stiff for its mass everywhere.
    const int line = direction == kAcross ? corner / grid_.columns : corner % grid_.columns;
    const int lines = direction == kAcross ? grid_.rows : grid_.columns;
    if (direction != kTwist && line % (lines - 1) == 0) share = 0.5F;
    if (isPosed) share = 1 / (desc_.inverseMass[corner] * kFabricDensity * u.x * v.y);
  }
  const float stiffness = direction == kTwist    ? hingeStiffness(v - u, u * -1.0F, tip - u, true)
                          : direction == kAcross ? hingeStiffness(v, u, tip, false)
                                                 : hingeStiffness(u, v, tip, false);
  return {particles, place, share * stiffness};
}

void GridBending::updateTears(const MeshTopology& topology, const Damage& damage) {
  forEachHinge([&](const Hinge::Corners& particles, Cell cell, int direction) {
    Float4& stiffness = springs_[cell.block].stiffness[direction];
    stiffness[cell.lane] =
        std::copysign(stiffness[cell.lane], isTorn(particles, topology, damage) ? -1.0F : 1.0F);
  });
}

Vec3x4* GridBending::rowOf(std::vector<Vec3x4>& scratch, int row) const {
  return &scratch[(row + grid_.rows) % grid_.rows * (grid_.slots() + 2) + 1];
}

void GridBending::gatherPoints(const Particles& particles) {
  const int slots = grid_.slots();
  const bool isPosed = shape_ == Shape::Posed;
  for (int row = std::max(desc_.bending.firstRow - 1, 0); row < grid_.rows; ++row) {
    Vec3x4* points = rowOf(points_, row);
    for (int slot = 0, block = row * slots; slot < slots; ++slot, ++block) {
      const Vec3x4 point = measuredAt(particles, block);
      points[slot] = isPosed ? point - particles.target[block] : point;
    }
    points[-1] = rotateLanes<-1>(points[slots - 1]);
    points[slots] = rotateLanes<1>(points[0]);
  }
}

/// Rows and bands all wrap round here. A hinge that is not there has no stiffness.
template <class AddBlock>
void GridBending::forEachBlock(AddBlock addBlock) {
  const int slots = grid_.slots();
  for (int row = desc_.bending.firstRow; row < grid_.rows; ++row) {
    Stencil points{rowOf(points_, row - 1), rowOf(points_, row), rowOf(points_, row + 1)};
    Stencil gradients{rowOf(gradients_, row - 1), rowOf(gradients_, row),
                      rowOf(gradients_, row + 1)};
    for (int block = row * slots; block < (row + 1) * slots; ++block) {
      const auto& [stiffness, limit] = springs_[block];
      const Weights weights{weightOf(stiffness[kAcross], limit[kAcross]),
                            weightOf(stiffness[kDown], limit[kDown]),
                            weightOf(stiffness[kTwist], limit[kTwist])};
      addBlock(block, weights, points, gradients);
      points = points.next();
      gradients = gradients.next();
    }
  }
}

void GridBending::solve(Particles& particles) {
  gatherPoints(particles);
  if (shape_ == Shape::Flat) {
    forEachBlock([](int /*block*/, const Weights& weights, Stencil points, Stencil gradients) {
      addFlatGradients(weights, points, gradients, bendAcross(points));
    });
  } else if (shape_ == Shape::Posed) {
    forEachBlock([&](int block, const Weights& weights, Stencil points, Stencil gradients) {
      addFlatGradients(weights, points, gradients,
                       softenValley(bendAcross(points), particles.target[block]));
    });
  } else {
    forEachBlock([&](int block, const Weights& weights, Stencil points, Stencil gradients) {
      addCurvedGradients(weights, points, gradients, places_[block]);
    });
  }
  applyGradients(particles);
}

void GridBending::applyGradients(Particles& particles) {
  const int slots = grid_.slots();
  for (int row = std::max(desc_.bending.firstRow - 1, 0); row < grid_.rows; ++row) {
    Vec3x4* gradients = rowOf(gradients_, row);
    gradients[slots - 1] += rotateLanes<1>(gradients[-1]);
    gradients[0] += rotateLanes<-1>(gradients[slots]);
    for (int slot = 0; slot < slots; ++slot)
      descend(particles, row * slots + slot, gradients[slot]);
    std::fill_n(gradients - 1, slots + 2, Vec3x4{});
  }
}

}  // namespace cg
