// How a cloth behaves and how it is solved. Its body derives this from its options.
#pragma once

#include <algorithm>

#include "cloth/desc.h"
#include "contact/collider.h"
#include "contact/response.h"
#include "math/tick.h"

namespace cg {

/// How far each kind of link gives under load, in m/N. 0 is rigid.
struct Compliance {
  float stretch = 0;  ///< between neighbours
  float shear = 0;    ///< across diagonals
  float bend = 0;     ///< between particles two apart

  bool operator==(const Compliance&) const = default;
  [[nodiscard]] float of(LinkKind kind) const {
    if (kind == LinkKind::Stretch) return stretch;
    return kind == LinkKind::Shear ? shear : bend;
  }
};

struct Stepping {
  int substeps = 1;    ///< per tick
  int iterations = 1;  ///< link passes per substep

  bool operator==(const Stepping&) const = default;
  [[nodiscard]] float seconds() const { return kTickSeconds / float(substeps); }
};

/// All that the links' weights depend on, besides the masses.
struct LinkMaterial {
  Stepping stepping{};
  Compliance compliance{};
  float pushCompliance = 0;  ///< m/N that a yarn's segment gives besides, when it is compressed
  bool yarns = false;        ///< yarns take the place of the stretch links
  bool hinges = false;       ///< hinges take the place of the bend links
  bool tears = false;
  /// The first `topRows` rows of a grid have this compliance instead.
  Compliance topCompliance{};
  int topRows = 0;

  bool operator==(const LinkMaterial&) const = default;
  [[nodiscard]] float complianceOf(LinkEnds link, const Grid& grid) const {
    const bool inTopRows = std::min(link.a, link.b) < topRows * grid.columns;
    return (inTopRows ? topCompliance : compliance).of(link.kind);
  }
};

// Yarns hardly stretch, so they tear by their load. `tearStrain` is then the strain that the load
// would cause in relaxed links of this step and this spacing. They are the default sheet's, which
// makes any finer cloth as strong as that, metre for metre.
constexpr float kTearingStep = kTickSeconds / 12;
/// N for each metre of width, at which that sheet tears when `tearStrain` is 1.
constexpr float kTearingLoad = 50;
/// Yarns spread a load less than relaxed links do, and so are made this much stronger.
constexpr float kYarnStrength = 1.3F;
inline float tearingSpacing(float particleDiameter) {
  return std::max(particleDiameter, 1.0F / 31);
}

struct TetherMaterial {
  bool enabled = true;
  float slack = 0;  ///< fraction of its length that is added to each tether

  bool operator==(const TetherMaterial&) const = default;
};

struct BendingMaterial {
  float rigidity = 0;  ///< m⁴/s², bending stiffness over density
  /// s. The springs pull by the shape that the cloth will have this much later, which damps it.
  float lookAhead = 0;

  bool operator==(const BendingMaterial&) const = default;
};

struct ClothMaterial {
  LinkMaterial links{};
  TetherMaterial tethers{};
  float tetherStrength = 1e15F;  ///< m/s², the most that a tether pulls its particle with
  BendingMaterial bending{};
  float memoryStrength = 1;   ///< scales the frequency of the springs to the targets
  float relativeDensity = 1;  ///< its real masses over the solver's
  bool selfCollision = false;
  float thickness = 0;              ///< m, kept from every collider
  float friction = kFloorFriction;  ///< against the floor and other bodies
  float selfFriction = 0;
  /// A contact lets go if it has to change a particle's speed by more than `maxSpeedChange` m/s in
  /// one substep, and to push it by more than `minLetGo` metres.
  float maxSpeedChange = 0;
  float minLetGo = 0;
  float weakLoad = kWeakLoad;  ///< m/s², that it bears after that

  bool operator==(const ClothMaterial&) const = default;
};

}  // namespace cg
