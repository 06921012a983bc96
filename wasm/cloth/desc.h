// What a cloth is built from. Only reshaping.h changes any of it while the cloth lives.
#pragma once

#include <cstdint>
#include <vector>

#include "cloth/grid.h"
#include "math/hash.h"

namespace cg {

/// kg/m², that of a light cotton. The solver's masses are those of this density.
constexpr float kFabricDensity = 0.15F;

/// A link is a distance constraint between two particles.
enum class LinkKind : uint8_t { Stretch, Shear, Bend };

struct LinkEnds {
  int a;
  int b;
  LinkKind kind;
};

/// Keeps a particle within `length` of another particle's target. A pin is its own anchor.
struct Tether {
  static constexpr int kNone = -1;

  int anchor = kNone;
  float length = 0;  ///< m, along the cloth
};

/// A polar grid hangs about the upright through its origin, and bends about the shape of its
/// targets. It counts as having equal cells, and its valleys are softer than its ridges.
struct PosedBending {
  int firstRow = 0;         ///< rows above this one have no hinges
  float spacingAcross = 0;  ///< m between typical neighbours
  float spacingDown = 0;
};

/// Each list has an entry per particle, row by row.
struct ClothDesc {
  /// For a mesh that is no grid this is one row, which only says how its particles are stored.
  Grid grid;
  std::vector<Vec3> rest{};          ///< m; links take their lengths from these positions
  std::vector<float> inverseMass{};  ///< 1/kg, while the particle is not pinned
  std::vector<float> memory{};       ///< rad/s, of the spring to the target; empty for none
  PosedBending bending{};
  /// m. Particles collide as balls this wide, so that no other can pass between them.
  float particleDiameter = 0;
  float cellLength =
      0;  ///< m, the longer side of a mesh's typical cell. Balls are as wide as that.
  int firstExposedRow =
      0;  ///< rows above this one lie on a solid part, which meets things for them
  int firstCollidingRow = 0;  ///< rows above this one are left out of self-collision
  float triangular = 0;       ///< the fraction of its triangles that are not halves of quads

  void addTo(Hash& hash) const {
    hash.add(grid.columns);
    hash.add(rest);
    hash.add(inverseMass);
    hash.add(memory);
  }
};

/// What a cloth starts with. The solver takes these into its state and its constraints.
struct ClothSetup {
  Vec3d origin{};                 ///< in the world
  std::vector<int> pins{};        ///< particles
  std::vector<Tether> tethers{};  ///< one for each particle
  /// Empty for a grid, whose links follow from its rows and columns.
  std::vector<LinkEnds> links{};
};

}  // namespace cg
