// What a sheet or a mesh is made of. All of it can change while the cloth lives.
#pragma once

#include "cloth/constraints/grab.h"
#include "cloth/material.h"
#include "cloth/pose/inertia.h"
#include "world/tunable.h"

namespace cg {

/// The measures of a cloth at rest that decide how it has to be solved.
struct ClothScale {
  explicit ClothScale(const ClothDesc& desc);

  float area = 0;        ///< m²
  float size = 0;        ///< m, the longest side of its bounds
  float spacing = 0;     ///< m, the side of a square with one particle's area
  float diameter = 0;    ///< m; see ClothDesc::particleDiameter
  float triangular = 0;  ///< see ClothDesc::triangular
};

/// What else the substeps are chosen for. It may change from one tick to the next.
struct Loading {
  float windSpeed = 0;  ///< m/s
  int pins = 0;
  float impactSpeed = 0;  ///< m/s; see ClothSolver::findImpactSpeed
  bool hasNewTethers = false;
  float contactLoad = 0;   ///< m/s²; see ClothCollision::load
  float carryingRate = 0;  ///< substeps in a second; see carrying_rate.h
};

/// A default that is below its range is chosen automatically, or stands for "not given".
struct FabricOptions {
  Count substeps{"substeps", 0, {1, 64}};
  Count iterations{"iterations", 1, {1, 32}};
  Switch inextensible{"inextensible", true};
  Real stretchCompliance{"compliance.stretch", 0, {0, 1000}, "m/N"};
  Real shearCompliance{"compliance.shear", 0.05, {0, 1000}, "m/N"};
  Real bendCompliance{"compliance.bend", -1, {0, 1000}, "m/N"};
  Real bendingLength{"bendingLength", -1, {0, 1}, "m"};
  Real density{"density", 0.15, {0.005, 20}, "kg/m²"};
  Real friction{"friction", 0.5, {0, 10}};
  Real thickness{"thickness", 0.002, {0.0001, 0.5}, "m"};
  Real damping{"damping", 0.3, {0, 100}, "1/s"};
  Real aero{"aero", 1, {0, 10}};
  Real gusts{"gusts", 0, {0, 1}};
  Real windScale{"windScale", 1, {0, 10}};
  Real pressure{"pressure", 0, {-100, 100}, "Pa"};
  Switch tethers{"tethers", true};
  Real tetherSlack{"tetherSlack", 0, {0, 10}};
  Switch selfCollision{"selfCollision", true};
  Switch bodyCollision{"bodyCollision", true};
  Layers layers;
  Real tearStrain{"tearStrain", 0, {0, 100}};
  Real linearInertia{"inertia.linear", 1, {0, 1}};
  Real angularInertia{"inertia.angular", 1, {0, 1}};
  Real maxAcceleration{"inertia.maxAcceleration", -1, {0, 1e6}, "m/s²"};
  Real maxSpin{"inertia.maxSpin", -1, {0, 1e6}, "rad/s"};

  [[nodiscard]] bool tears() const { return tearStrain() > 0; }
  /// `compliance.bend` chooses bend links, unless `bendingLength` is given too.
  [[nodiscard]] bool hasHinges() const { return bendingLength() >= 0 || bendCompliance() < 0; }
  [[nodiscard]] bool limitsInertia() const { return maxAcceleration() >= 0 || maxSpin() >= 0; }
  [[nodiscard]] InertiaLimits inertiaLimits() const {
    const auto limitOf = [](const Real& option) {
      return option() < 0 ? float(option.max) : option();
    };
    return {limitOf(maxAcceleration), limitOf(maxSpin)};
  }
  /// The solver's masses are always those of kFabricDensity, and forces are scaled to suit.
  [[nodiscard]] float relativeDensity() const { return density() / kFabricDensity; }

  [[nodiscard]] Stepping stepping(const ClothScale& scale, Loading loading) const;
  [[nodiscard]] ClothMaterial material(const ClothScale& scale, Loading loading) const;
  /// Pa, on the solver's masses. It is no more than the links can hold with substeps of `step`
  /// seconds.
  [[nodiscard]] float heldPressure(const ClothScale& scale, float step) const;
  /// `gravity` is in m/s².
  [[nodiscard]] GrabStrength grabStrength(const ClothScale& scale, float step, float gravity,
                                          bool isPinned) const;
};

GrabPatch grabPatchFor(const ClothScale& scale);

}  // namespace cg
