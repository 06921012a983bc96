#include "ghost/options.h"

#include <algorithm>

#include "ghost/rest_shape.h"

namespace cg {
namespace {

/// m beyond the hem's radius. The drawn cloth is a curve through the particles, and bulges by less.
constexpr float kClearance = 0.008F;
constexpr float kHemFriction = 0.35F;  // against the floor and other bodies
// m/s; see ClothMaterial.
constexpr float kMaxSpeedChange = 12;
constexpr float kMaxPassingSpeedChange = 4.2F;
/// The dome is stretchy, so that it follows the head's squash instead of fighting it. It must
/// resist shear, or a sharp turn folds it over itself where self-collision does not look.
constexpr Compliance kDomeCompliance{.stretch = 0.5F, .shear = 0.08F, .bend = 2};
/// The grid at which the bend compliance holds as it stands.
constexpr float kReferenceSegments = 128;
constexpr float kBendingRigidity = 0.0003F;  // m⁴/s²
constexpr float kLookAhead = 0.006F;         // s past the end of a substep; see BendingMaterial

/// The cube of the scale would fold alike. With the square, a small ghost has fewer folds.
float rigidityOf(const GhostOptions& options, GhostScale scale) {
  return kBendingRigidity * options.creases() * scale.length * scale.length;
}

/// With fewer substeps than this, the sharpest wrinkle would be softened to keep it stable.
float substepsForCreases(const PosedBending& grid, float rigidity) {
  const float rate =
      4 * sqrt(rigidity) *
      (1 / (grid.spacingAcross * grid.spacingAcross) + 1 / (grid.spacingDown * grid.spacingDown));
  const float half = rate * kLookAhead / 2;
  return kTickSeconds * rate * (half + sqrt(half * half + 1));
}

}  // namespace

/// A load crosses one link per substep, so a finer grid needs more of them to behave alike.
Stepping GhostOptions::stepping(GhostScale scale) const {
  const float forLoad = float(rings()) / (6 * std::min(scale.time, 1.0F));
  const float forCreases =
      substepsForCreases(ghostBending(rings(), segments(), scale.length), rigidityOf(*this, scale));
  const int wanted = int(std::clamp(std::max(forLoad, forCreases + 1), 8.0F, 64.0F));
  return {substeps() > 0 ? substeps() : wanted, iterations()};
}

ClothMaterial GhostOptions::material(GhostScale scale, bool isPassingThrough) const {
  const auto scaled = [&](Compliance each) {
    return Compliance{each.stretch / scale.length, each.shear / scale.length,
                      each.bend / scale.length};
  };
  // A link two apart feels a change of curvature by the fourth power of the spacing.
  const float spacing = kReferenceSegments / float(segments());
  const Compliance skirt{.stretch = 0,
                         .shear = shearCompliance(),
                         .bend = bendCompliance() * spacing * spacing * spacing * spacing};
  return {
      .links = {.stepping = stepping(scale),
                .compliance = scaled(skirt),
                .yarns = true,
                .topCompliance = scaled(kDomeCompliance),
                .topRows = skirtStartRing(rings())},
      .bending = {rigidityOf(*this, scale), kLookAhead + stepping(scale).seconds()},
      .memoryStrength = shapeMemory() / scale.time,
      .selfCollision = selfCollision(),
      .thickness = (hemRadius() + kClearance) * scale.length,
      .friction = kHemFriction,
      .maxSpeedChange = (isPassingThrough ? kMaxPassingSpeedChange : kMaxSpeedChange) * scale.time};
}

}  // namespace cg
