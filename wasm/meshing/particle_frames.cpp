#include "meshing/particle_frames.h"

namespace cg {
namespace {

/// The unit axes whose x and y are nearest to two tangents.
[[gnu::noinline]] Affine<float> axesAlong(Vec3 first, Vec3 second) {
  const Vec3 normal = normalize(cross(first, second));
  const Vec3 x = normalize(first + cross(second, normal));
  return {x, cross(normal, x), normal, {}};
}

}  // namespace

[[gnu::cold]] ParticleFrames::ParticleFrames(const Cloth& cloth)
    : cloth_(cloth),
      topology_(cloth.body().topology()),
      spokes_(topology_.edgesAt.items().size()),
      undo_(cloth.solver().grid().particles()),
      frames_(undo_.size()) {}

/// To weigh the edges by how far they go along two axes makes the fit one of least squares. The
/// axes are those of the particle's largest triangle.
[[gnu::cold]] void ParticleFrames::bind() {
  const Damage& damage = cloth_.tears().damage();
  const std::vector<Vec3>& rest = cloth_.solver().desc().rest;
  const Affine<float> stretch = relative(cloth_.shape().stretch, {}, {});
  for (int particle = 0; particle < int(rest.size()); ++particle) {
    Vec3 normal;
    Vec3 side;
    for (const int triangle : topology_.trianglesAt[particle]) {
      const auto [a, b, c] = topology_.triangles[triangle];
      const Vec3 own = cross(rest[b] - rest[a], rest[c] - rest[a]);
      if (damage.torn(triangle) || dot(own, own) <= dot(normal, normal)) continue;
      normal = own;
      side = rest[b] - rest[a];
    }
    const Affine<float> plane = axesAlong(side, cross(normal, side));
    Vec3 first;
    Vec3 second;
    Spoke* spoke = spokesAt(particle).data();
    for (const int edge : topology_.edgesAt[particle]) {
      const int end = topology_.edges[edge].other(particle);
      const Vec3 span = damage.broken(edge) ? Vec3{} : rest[end] - rest[particle];
      const Vec3 shares = plane.rotateBack(span) * (1 / (dot(span, span) + kTinySquare));
      *spoke++ = {end, shares.x, shares.y};
      first += span * shares.x;
      second += span * shares.y;
    }
    const Affine<float> axes = axesAlong(first, second);
    undo_[particle] = {
        axes.rotateBack(stretch.x), axes.rotateBack(stretch.y), axes.rotateBack(stretch.z), {}};
  }
}

std::span<const Frame> ParticleFrames::update(std::span<const Float4> points) {
  for (int particle = 0; particle < int(frames_.size()); ++particle) {
    Float4 first{};
    Float4 second{};
    for (const auto [end, ofFirst, ofSecond] : spokesAt(particle)) {
      const Float4 span = points[end] - points[particle];
      first += span * ofFirst;
      second += span * ofSecond;
    }
    const Frame axes = toFrame(axesAlong(fromPoint(first), fromPoint(second)));
    const Affine<float>& undo = undo_[particle];
    frames_[particle] = {axes.rotate(undo.x), axes.rotate(undo.y), axes.rotate(undo.z),
                         points[particle]};
  }
  return frames_;
}

}  // namespace cg
