// Everything about a ghost that its maker can choose. docs/api.md says what each one does.
#pragma once

#include "cloth/material.h"
#include "ghost/scale.h"
#include "world/tunable.h"

namespace cg {

struct GhostOptions {
  Count rings{"rings", 48, {12, 256}};
  Count segments{"segments", 128, {16, 512}, kLanes};
  /// The default of 0 is outside the range, and means that `stepping` chooses.
  Count substeps{"substeps", 0, {1, 64}};
  Count iterations{"iterations", 1, {1, 32}};

  Real maxSpeed{"maxSpeed", 3.2, {0, 10}, "m/s"};
  Real accelTime{"accelTime", 0.55, {0.05, 10}, "s"};
  Real turnRate{"turnRate", 7, {0, 30}, "rad/s"};
  Real hoverHeight{"hoverHeight", 0.25, {-0.5, 10}, "m"};
  Real hopHeight{"hopHeight", 0.55, {0.1, 3}, "m"};
  Real bobHeight{"bobHeight", 0.035, {0, 0.15}, "m"};
  Real lean{"lean", 1, {0, 2}};
  Real squash{"squash", 1, {0, 1.5}};
  Real gravity{"gravity", 8.5, {0.5, 30}, "m/s²"};

  Real drag{"drag", 0.25, {0, 20}, "1/s"};
  Real damping{"damping", 2.8, {0, 20}, "1/s"};
  Real aero{"aero", 0.2, {0, 10}};
  Real windStrength{"windStrength", 0.6, {0, 20}, "m/s"};
  Real windScale{"windScale", 1, {0, 10}};
  Real pressure{"pressure", 0.18, {0, 2}, "Pa"};
  Real shapeMemory{"shapeMemory", 1, {0, 4}};
  Real shearCompliance{"shearCompliance", 1, {0, 100}, "m/N"};
  Real bendCompliance{"bendCompliance", 0.03, {0, 100}, "m/N"};
  Real creases{"creases", 1, {0, 8}};
  Switch selfCollision{"selfCollision", true};
  Switch bodyCollision{"bodyCollision", true};
  Switch solid{"solid", true};
  Layers layers;

  Real hemRadius{"hemRadius", 0.014, {0, 0.04}, "m"};
  Real faceAngle{"faceAngle", 0, {-6.3, 6.3}, "rad"};

  [[nodiscard]] Stepping stepping(GhostScale scale = {}) const;
  /// The cloth of a ghost that `isPassingThrough` a solid lets go of solids sooner.
  [[nodiscard]] ClothMaterial material(GhostScale scale = {}, bool isPassingThrough = false) const;
};

}  // namespace cg
