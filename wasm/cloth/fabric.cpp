#include "cloth/fabric.h"

#include <algorithm>
#include <cmath>

#include "cloth/air.h"
#include "geometry/aabb.h"
#include "math/scalar.h"

namespace cg {
namespace {

// A load is measured here by how far it would move a particle in one substep if nothing pulled
// back, over the spacing. Links stretch by about half of that. Yarns bear far more, and give
// way only where the load passes from one to another.
constexpr float kLinkLoad = 0.01F;
constexpr float kYarnLoad = 0.16F;
/// Cloth with this many pins for each particle across it is hung by a whole edge, and counts as
/// bearing this fraction of its load.
constexpr float kWholeEdge = 0.75F;
constexpr float kWholeEdgeFocus = 0.45F;
/// Loose cloth that hangs from a point or a clamp has all its weight on a few yarns. It takes up to
/// so many times its substeps, to keep their load to this.
constexpr float kContactLoad = 0.12F;
constexpr float kMaxContactFactor = 3;
/// The most that pressure is allowed, however few the substeps.
constexpr float kMaxLinkPressureLoad = 0.1F;
constexpr float kMaxYarnPressureLoad = kYarnLoad;
/// A hinge's stiffness times the step squared, over a particle's mass. Above this it is softened,
/// to stay stable.
constexpr float kHingeLoad = 0.03F;
/// Spacings that a gust may travel in a substep. A flag's tail whips about as fast as the wind.
constexpr float kWindTravel = 0.4F;
constexpr float kGustPeak = 1.5F;  // times the wind, that the strongest `gusts` add to it
/// Diameters that self-colliding cloth may travel in a substep, while it is crumpling.
constexpr float kImpactTravel = 0.25F;
/// The substeps for that go up in steps of this many, because each change costs new weights.
constexpr float kImpactStep = 8;

/// m²/N. Over a cloth's size, it is how far the sides of its triangles give when they are
/// compressed: about 1% under the cloth's own weight.
constexpr float kTriangleGive = 0.025F;
constexpr float kMinGiveSize = 0.3F;  // m

/// With fewer substeps than the first, cloth trembles on a sharp solid or on itself. With fewer
/// than the second, a running leg presses into a skirt.
constexpr float kMinSubsteps = 12;
constexpr float kMinSubstepsWhenHung = 10;

/// m/s² for each pascal: the tension in a ball of the cloth's area, over one particle's mass.
float pressureLoad(const ClothScale& scale) {
  const float radius = sqrt(scale.area / (4 * kPi));
  return radius / (2 * kFabricDensity * scale.spacing);
}

float bendingRigidity(const FabricOptions& fabric) {
  constexpr float kCottonBendingLength = 0.02F;  // m
  const float length = fabric.bendingLength() < 0 ? kCottonBendingLength : fabric.bendingLength();
  return fabric.hasHinges() ? kStandardGravity * length * length * length : 0;
}

/// The sharpest wrinkle that the mesh can hold loses up to half of its speed in each substep of
/// `step` seconds. Smooth folds hardly feel that.
BendingMaterial dampedBending(float rigidity, const ClothScale& scale, float step) {
  constexpr float kMaxLookAhead = 0.05F;  // s; any more would also damp cloth that only turns
  const float frequency = 8 * sqrt(rigidity) / (scale.spacing * scale.spacing);  // rad/s
  return {rigidity, std::min(0.5F / (frequency * frequency * step + kTinySquare), kMaxLookAhead)};
}

/// How many times its share of the weight a yarn at a pin has to bear.
float focusOnPins(const ClothScale& scale, Loading loading) {
  const float across = sqrt(scale.area) / scale.spacing;
  return loading.pins > 0 ? std::max(1.0F, across / (3 * float(loading.pins))) : 1;
}

/// m/s², the most that a tether pulls with. It bears weight and wind, and yields before a yarn
/// does.
float tetherStrength(const FabricOptions& fabric, const ClothScale& scale, Loading loading) {
  constexpr float kStrength = 300;
  // Cloth may have sheared far beyond a tether that has just been found. To take that up quickly
  // would throw it through whatever is in the way.
  constexpr float kNewStrength = 60;
  const float wind =
      loading.windSpeed * loading.windSpeed * kAirDensity * fabric.aero() / (2 * fabric.density());
  const float strength = loading.hasNewTethers ? kNewStrength : kStrength + wind;
  if (!fabric.tears()) return strength;
  // Tethers hide their load from the yarns, so they bear only a small part of the load that tears.
  // Where pins are so few that single yarns would have all of the weight, they bear more.
  constexpr float kTearingShare = 0.1F;
  constexpr float kMaxFocus = 5;
  const float tearing = kTearingLoad * fabric.tearStrain() / (kFabricDensity * scale.size);
  return std::min(strength,
                  kTearingShare * tearing * std::min(focusOnPins(scale, loading), kMaxFocus));
}

}  // namespace

ClothScale::ClothScale(const ClothDesc& desc)
    : diameter(desc.particleDiameter), triangular(desc.triangular) {
  double mass = 0;
  for (const float inverse : desc.inverseMass) mass += 1.0 / inverse;
  area = float(mass) / kFabricDensity;
  spacing = sqrt(area / float(desc.rest.size()));
  Aabb bounds;
  for (const Vec3 point : desc.rest) bounds.include(toDouble(point));
  const Vec3 sides = toFloat(bounds.max - bounds.min);
  size = std::max({sides.x, sides.y, sides.z});
}

/// Enough substeps for the cloth's weight, its pressure, its bending, the wind and impacts.
Stepping FabricOptions::stepping(const ClothScale& scale, Loading loading) const {
  if (substeps() > 0) return {substeps(), iterations()};
  const float spacing = scale.spacing;
  // With no tethers to help them, the few yarns at a few pins bear all the weight.
  const float across = sqrt(scale.area) / spacing;
  float focus = tethers() ? 1 : focusOnPins(scale, loading);
  // With a pin for each yarn, hardly any load has to pass from one to another.
  const bool isHung = inextensible() && float(loading.pins) >= kWholeEdge * across;
  if (isHung) focus = kWholeEdgeFocus;
  const float least = isHung && !selfCollision() ? kMinSubstepsWhenHung : kMinSubsteps;
  const float load = std::max(focus * kStandardGravity * scale.size / spacing,
                              std::abs(pressure()) / relativeDensity() * pressureLoad(scale));
  const float forLoad = sqrt(load / spacing / (inextensible() ? kYarnLoad : kLinkLoad));
  const float forBending = sqrt(bendingRigidity(*this) / kHingeLoad) / (spacing * spacing);
  const float forWind =
      aero() > 0 ? loading.windSpeed * (1 + kGustPeak * gusts()) / (kWindTravel * spacing) : 0;
  const float count = std::ceil(std::max({forLoad, forBending, forWind}) * kTickSeconds);
  const float forImpact = loading.impactSpeed * kTickSeconds / (kImpactTravel * scale.diameter);
  const float forContact =
      std::min(sqrt(loading.contactLoad / (kContactLoad * spacing)) * kTickSeconds,
               kMaxContactFactor * std::max(count, least));
  const float inSteps = kImpactStep * std::floor(forImpact / kImpactStep + 0.5F);
  const float forCarrying = std::ceil(loading.carryingRate * kTickSeconds);
  return {int(std::clamp(std::max({count, inSteps, std::ceil(forContact), forCarrying}), least,
                         float(substeps.max))),
          iterations()};
}

ClothMaterial FabricOptions::material(const ClothScale& scale, Loading loading) const {
  constexpr float kMaxSpeedChange = 30;  // m/s
  constexpr float kMinLetGo = 1.5F;      // particle diameters
  // What is inside a solid can lift the rest of the cloth out, and hardly stretches it.
  constexpr float kWeakLoadPerMetre = 10000;  // m/s² for each metre between particles
  const float heavier = relativeDensity();
  const Compliance compliance{stretchCompliance() * heavier, shearCompliance() * heavier,
                              std::max(0.0F, bendCompliance()) * heavier};
  // Triangles with rigid sides could neither shear nor drape. Among quads, a few do no harm.
  const float triangleGive =
      std::min(compliance.shear, kTriangleGive / std::max(scale.size, kMinGiveSize));
  const Stepping steps = stepping(scale, loading);
  const float step = steps.seconds();
  return {.links = {.stepping = steps,
                    .compliance = compliance,
                    .pushCompliance = triangleGive * scale.triangular * scale.triangular,
                    .yarns = inextensible(),
                    .hinges = hasHinges(),
                    .tears = tears()},
          .tethers = {.enabled = tethers(), .slack = tetherSlack()},
          .tetherStrength = tetherStrength(*this, scale, loading),
          .bending = dampedBending(bendingRigidity(*this), scale, step),
          .relativeDensity = heavier,
          .selfCollision = selfCollision(),
          .thickness = thickness(),
          .friction = friction(),
          .selfFriction = friction(),
          .maxSpeedChange = kMaxSpeedChange,
          .minLetGo = kMinLetGo * scale.diameter,
          .weakLoad = std::max(kWeakLoad, kWeakLoadPerMetre * scale.diameter)};
}

float FabricOptions::heldPressure(const ClothScale& scale, float step) const {
  const float maxLoad = inextensible() ? kMaxYarnPressureLoad : kMaxLinkPressureLoad;
  const float limit = maxLoad * scale.spacing / (step * step * pressureLoad(scale));
  return std::clamp(pressure() / relativeDensity(), -limit, limit);
}

GrabStrength FabricOptions::grabStrength(const ClothScale& scale, float step, float gravity,
                                         bool isPinned) const {
  constexpr float kLift = 5;  // times the cloth's weight
  // How far a grab may drag a particle in a substep, in particle diameters: enough to pull links
  // taut, and so many times `tearStrain` more.
  constexpr float kTautDrag = 0.1F;
  constexpr float kTearingDrag = 1.5F;
  constexpr float kPatchParticles = 8.5F;  // the sum of the weights in a patch of three diameters
  // On cloth that tears, a tug has this part of the pull that rips, which one pin can bear. The
  // grab has all of that pull once it is this many sizes of the cloth ahead.
  constexpr float kGentleShare = 0.055F;
  constexpr float kRippingReach = 0.3F;

  const float drag = kTautDrag + kTearingDrag * tearStrain();
  GrabStrength strength{
      .frequency = 0.5F / step,
      .maxAcceleration = inextensible() ? 0 : drag * scale.diameter / (step * step),
      .maxForce = kLift * kFabricDensity * scale.area * std::max(gravity, kStandardGravity)};
  if (!tears()) return strength;

  // Yarns get the same pull as the links that `tearStrain` is defined by.
  const float spacing = inextensible() ? tearingSpacing(scale.diameter) : scale.diameter;
  const float perStepSquared =
      inextensible() ? kYarnStrength / (kTearingStep * kTearingStep) : 1 / (step * step);
  const float patchMass = kPatchParticles * kFabricDensity * spacing * spacing;
  const float ripping = patchMass * drag * spacing * perStepSquared;  // N
  strength.maxForce = std::max(strength.maxForce, ripping);
  if (isPinned) strength.gentleShare = kGentleShare * ripping / strength.maxForce;
  strength.reach = kRippingReach * scale.size;
  return strength;
}

/// On fine cloth the patch does not shrink with the spacing, so the load is spread over more
/// yarns.
GrabPatch grabPatchFor(const ClothScale& scale) {
  return {.radius = std::max(3 * scale.diameter, sqrt(scale.area) / 16), .scale = 1};
}

}  // namespace cg
