#include "cloth/pose/backstop.h"

#include "math/scalar.h"

namespace cg {

[[gnu::cold]] Backstop::Backstop(const Grid& grid, std::span<const Vec3> shape,
                                 const MeshTopology& topology)
    : grid_(grid), rest_(shape.size()), from_(grid_.blocks()), to_(from_) {
  for (const auto [a, b, c] : topology.triangles) {
    const Vec3 normal = cross(shape[b] - shape[a], shape[c] - shape[a]);
    for (const int corner : {a, b, c}) rest_[corner] += normal;
  }
  for (Vec3& normal : rest_) normal = normalize(normal);
}

void Backstop::beginTick(const Skin& skin, const SkinningState& skinning, float travel) {
  travel_ = travel;
  for (int particle = 0; particle < grid_.particles(); ++particle) {
    const auto normalIn = [&](std::span<const Joint> pose) {
      if (pose.empty()) return rest_[particle];
      const Vec3d rest = toDouble(rest_[particle]);
      return toFloat(blendOver(skin.influenceOn(particle),
                               [&](int joint) { return pose[joint].rotate(rest); }));
    };
    const Cell cell = grid_.cell(particle);
    setLane(from_[cell.block], cell.lane, normalIn(skinning.earlierJoints));
    setLane(to_[cell.block], cell.lane, normalIn(skinning.previousJoints));
  }
}

/// A plane that appears or turns can find a particle far behind it. To put that right in one
/// substep would throw it, so it is moved only a little faster than the targets move.
void Backstop::solve(Particles& particles, std::span<const Float4> depths, Substep substep) const {
  constexpr float kRecoverySpeed = 2;  // m/s
  const float time = substep.end();
  const float seconds = kTickSeconds / float(substep.count);
  const float maxMove = travel_ / float(substep.count) + kRecoverySpeed * seconds;
  for (size_t block = 0; block < depths.size(); ++block) {
    const Vec3x4 normal = normalize(mix(from_[block], to_[block], time));
    Vec3x4& position = particles.position[block];
    const Float4 behind = dot(particles.target[block] - position, normal) - depths[block];
    const Vec3x4 move = position - particles.predicted[block] + particles.velocity[block] * seconds;
    position += normal * max(min(behind, maxMove - dot(move, normal)), Float4{});
  }
}

}  // namespace cg
