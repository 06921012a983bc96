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

GridBending::GridBending(const ClothDesc& desc)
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

  HingeLimits limits(desc);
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

Hinge GridBending::measure(const Hinge::Corners& particles, int direction) const {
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

void GridBending::solve(Particles& particles) {
  gatherPoints(particles);
  if (shape_ == Shape::Flat) addGradients<Shape::Flat>(particles);
  if (shape_ == Shape::Curved) addGradients<Shape::Curved>(particles);
  if (shape_ == Shape::Posed) addGradients<Shape::Posed>(particles);
  applyGradients(particles);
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
template <GridBending::Shape Rest>
void GridBending::addGradients(const Particles& particles) {
  const int slots = grid_.slots();
  for (int row = desc_.bending.firstRow; row < grid_.rows; ++row) {
    const Vec3x4* above = rowOf(points_, row - 1);
    const Vec3x4* here = rowOf(points_, row);
    const Vec3x4* below = rowOf(points_, row + 1);
    Vec3x4* onAbove = rowOf(gradients_, row - 1);
    Vec3x4* onHere = rowOf(gradients_, row);
    Vec3x4* onBelow = rowOf(gradients_, row + 1);
    for (int slot = 0, block = row * slots; slot < slots; ++slot, ++block) {
      const Springs4& springs = springs_[block];
      const Vec3x4 corner = here[slot];
      const Vec3x4 u = here[slot + 1] - corner;
      const Vec3x4 v = below[slot] - corner;
      Vec3x4 onU{};
      Vec3x4 onV{};
      Vec3x4 onNormal{};
      Vec3x4 onTips{};
      const auto bend = [&](Direction direction, const Vec3x4& tip, Vec3x4& onTip)
          __attribute__((always_inline)) {
        const Float4 weight = weightOf(springs.stiffness[direction], springs.limit[direction]);
        Vec3x4 pull = tip - corner;
        if constexpr (Rest == Shape::Curved) {
          const auto [a, b, c] = places_[block][direction];
          pull = (pull - u * a - v * b - cross(u, v) * c) * weight;
          onU -= pull * a;
          onV -= pull * b;
          onNormal += pull * c;
        } else if (direction == kAcross) {
          pull += u;
          if constexpr (Rest == Shape::Posed) pull = softenValley(pull, particles.target[block]);
          onU = pull = pull * weight;
        } else if (direction == kDown) {
          onV = pull = (pull + v) * weight;
        } else {
          pull = (pull - u - v) * weight;
          onU -= pull;
          onV -= pull;
        }
        onTip += pull;
        onTips = direction == kAcross ? pull : onTips + pull;
      };
      bend(kAcross, here[slot - 1], onHere[slot - 1]);
      bend(kDown, above[slot], onAbove[slot]);
      bend(kTwist, below[slot + 1], onBelow[slot + 1]);
      if constexpr (Rest == Shape::Curved) {
        onU -= cross(v, onNormal);
        onV -= cross(onNormal, u);
      }
      onHere[slot + 1] += onU;
      onBelow[slot] += onV;
      onHere[slot] -= onTips + onU + onV;
    }
  }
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
