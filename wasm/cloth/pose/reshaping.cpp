#include "cloth/pose/reshaping.h"

#include <algorithm>
#include <utility>

namespace cg {

std::optional<Joint> findNewStretch(const Joint& joint, const ShapeState& state) {
  constexpr double kNegligible = 2e-3;  // of its size
  // Games hide things by a scale near zero. The cloth keeps its last shape through that.
  constexpr double kMinScale = 0.02;
  constexpr double kMaxScale = 1000;
  const std::optional<Joint> axes = rotationOf(joint);
  if (!axes) return std::nullopt;
  const Joint stretch{
      axes->rotateBack(joint.x), axes->rotateBack(joint.y), axes->rotateBack(joint.z), {}};
  const auto [least, most] = std::minmax({stretch.x.x, stretch.y.y, std::abs(stretch.z.z)});
  const double change = length(stretch.x - state.stretch.x) + length(stretch.y - state.stretch.y) +
                        length(stretch.z - state.stretch.z);
  if (least < kMinScale || most > kMaxScale || change < kNegligible * least) return std::nullopt;
  return stretch;
}

[[gnu::cold]] Reshaping::Reshaping(ClothBody& body, Skin& skin, SkinningState& skinning,
                                   ShapeState& state)
    : body_(body),
      skin_(skin),
      skinning_(skinning),
      state_(state),
      first_(body.solver().desc()),
      next_(first_) {
  state.morph.reserve(first_.rest.size());
}

/// The cloth and the last tick's joints are stretched together about the skin's origin. What is
/// left of the new pose is then a plain move.
[[gnu::cold]] void Reshaping::setStretch(const Joint& stretch) {
  ClothSolver& solver = body_.solver();
  const Joint axes = rotationOf(skinning_.previousJoints[0]).value_or(kRestJoint);
  const Joint undo = state_.stretch.reciprocal();
  Joint change = kRestJoint;
  for (Vec3d* axis : {&change.x, &change.y, &change.z}) {
    *axis = axes.rotate(stretch.rotate(undo.rotateBack(axes.rotateBack(*axis))));
  }
  const Vec3d pivot = skinning_.previousJoints[0].apply(skin_.origin);
  change.origin = pivot - change.rotate(pivot);
  solver.transform(relative(change, solver.origin(), solver.origin()));
  for (Joint& joint : skinning_.previousJoints) {
    for (Vec3d* axis : {&joint.x, &joint.y, &joint.z, &joint.origin}) *axis = change.rotate(*axis);
    joint.origin += change.origin;
  }
  skinning_.teleporting |= change.determinant() < 0;
  state_.stretch = stretch;
  updateRestAndTethers();
}

[[gnu::cold]] void Reshaping::setMorph(std::span<const Vec3> offsets) {
  ClothSolver& solver = body_.solver();
  Particles& particles = solver.particles();
  state_.morph.resize(first_.rest.size());
  for (int particle = 0; particle < int(state_.morph.size()); ++particle) {
    const Vec3 offset = offsets[body_.vertexMap().vertexOf(particle)];
    const Vec3d change = toDouble(offset - std::exchange(state_.morph[particle], offset));
    const int joint = skin_.influenceOn(particle).joints[0];
    const Vec3 move = toFloat(skinning_.previousJoints[joint].rotate(change));
    for (auto* points : {&particles.position, &particles.predicted, &particles.target}) {
      addTo(*points, solver.grid().cell(particle), move);
    }
  }
  updateRestAndTethers();
}

/// A tether changes as the straight line to its anchor does.
[[gnu::cold]] void Reshaping::updateRestAndTethers() {
  ClothSolver& solver = body_.solver();
  updateRest();
  const std::span<Tether> tethers = solver.editTethers();
  for (int particle = 0; particle < int(tethers.size()); ++particle) {
    const int anchor = tethers[particle].anchor;
    if (anchor == Tether::kNone) continue;
    const float before = length(next_.rest[particle] - next_.rest[anchor]);
    const float after = length(solver.desc().rest[particle] - solver.desc().rest[anchor]);
    if (before > 0) tethers[particle].length *= after / before;
  }
  body_.wake();
}

[[gnu::cold]] float Reshaping::areaOf(std::span<const Vec3> points) const {
  float twiceArea = 0;
  for (const auto [a, b, c] : body_.topology().triangles) {
    twiceArea += length(cross(points[b] - points[a], points[c] - points[a]));
  }
  return twiceArea / 2;
}

/// It leaves the old rest shape in `next_`.
[[gnu::cold]] void Reshaping::updateRest() {
  constexpr float kMinAreaRatio = 1e-4F;  // which keeps the masses finite under any morph
  for (size_t particle = 0; particle < first_.rest.size(); ++particle) {
    skin_.shape[particle] = first_.rest[particle];
    if (!state_.morph.empty()) skin_.shape[particle] += state_.morph[particle];
    next_.rest[particle] = toFloat(state_.stretch.rotate(toDouble(skin_.shape[particle])));
  }
  const float ratio = std::max(areaOf(next_.rest) / areaOf(first_.rest), kMinAreaRatio);
  for (size_t particle = 0; particle < first_.rest.size(); ++particle) {
    next_.inverseMass[particle] = first_.inverseMass[particle] / ratio;
  }
  next_.particleDiameter = first_.particleDiameter * sqrt(ratio);
  next_.cellLength = first_.cellLength * sqrt(ratio);
  body_.solver().swapRest(next_);
  revision_ = revision_ % INT32_MAX + 1;
}

}  // namespace cg
