#include "contact/particle_contacts.h"

#include <bit>

#include "contact/friction.h"
#include "geometry/shape_query.h"

namespace cg {
namespace {

/// A collider during one substep, in the cloth's own coordinates.
class MovingCollider {
 public:
  MovingCollider(const Collider& collider, const ContactParams& params, Substep substep)
      : turns_(collider.turns()),
        query_(collider.shape(), collider.rotationAt(substep.end()), params.thickness),
        seconds_((substep.end() - substep.start()) * kTickSeconds),
        friction_(collider.isFloor() ? params.floorFriction : collider.desc().friction),
        limits_(limitsFor(collider, params)) {
    const Vec3 goal = toFloat(collider.goalRelativeTo(params.origin));
    startCentre_ = splat(goal - collider.sweep() * (1 - substep.start()));
    endCentre_ = splat(goal - collider.sweep() * (1 - substep.end()));
    if (!turns_) return;
    const Quat turn =
        collider.rotationAt(substep.end()) * collider.rotationAt(substep.start()).inverse();
    turn_ = splat(turn.axes());
  }

  [[nodiscard]] const ShapeQuery& query() const { return query_; }
  [[nodiscard]] float friction() const { return friction_; }
  [[nodiscard]] const ContactLimits& limits() const { return limits_; }
  [[nodiscard]] const Vec3x4& endCentre() const { return endCentre_; }

  /// A block's path in this substep, as the collider sees it, runs from `pathStart` to `pathEnd`.
  [[nodiscard]] Vec3x4 pathStart(const Particles& particles, int block) const {
    const Vec3x4 start =
        particles.predicted[block] - particles.velocity[block] * seconds_ - startCentre_;
    return turns_ ? turn_.rotate(start) : start;
  }
  [[nodiscard]] Vec3x4 pathEnd(const Particles& particles, int block) const {
    return particles.position[block] - endCentre_;
  }

 private:
  /// A plane moves all that is inside it the same way, which strains nothing unless the cloth is
  /// held. The floor never lets go.
  static ContactLimits limitsFor(const Collider& collider, const ContactParams& params) {
    const bool isFree = params.limits.maxPush == ContactLimits::kNone;
    const bool isFirm = collider.isFloor() || (collider.shape().isPlane() && isFree);
    return isFirm ? ContactLimits{} : params.limits;
  }

  bool turns_;
  ShapeQuery query_;
  float seconds_;
  float friction_;
  ContactLimits limits_;
  Vec3x4 startCentre_;
  Vec3x4 endCentre_;
  Affine<Float4> turn_;
};

/// The normal of a level plane. As a type of its own, it spares the floor the products with zero.
struct Up {
  Vec3x4 operator*(Float4 length) const { return {Float4{}, length, Float4{}}; }
};

Float4 dot(const Vec3x4& vector, Up /*up*/) { return vector.y; }

template <class Normal>
void resolve(Particles& particles, int block, const Normal& normal, Float4 depth, Float4 overlap,
             const Vec3x4& moved, const MovingCollider& solid) {
  const auto [push, recovery] =
      Response(select(particles.movable[block], depth, Float4{}), overlap, solid.limits());
  particles.position[block] +=
      normal * push - frictionCorrection(normal, push, moved, solid.friction()) + normal * recovery;
  particles.predicted[block] += normal * recovery;
}

template <class Normal>
void collideWithPlane(Particles& particles, const MovingCollider& plane, const Normal normal) {
  // Copies stay in registers, where the originals would be read again after each write.
  const Float4 offset = splat(plane.query().planeOffset());
  const Vec3x4 centre = plane.endCentre();
  const Vec3x4* position = particles.position.data();
  const int blocks = particles.blocks();
  for (int block = 0; block < blocks; ++block) {
    const Float4 depth = offset - dot(position[block] - centre, normal);
    if (!any(depth > 0)) continue;
    const Vec3x4 from = plane.pathStart(particles, block);
    const Float4 overlap = offset - dot(from, normal);
    resolve(particles, block, normal, max(depth, Float4{}), overlap,
            plane.pathEnd(particles, block) - from, plane);
  }
}

void collideWithBoundedShape(Particles& particles, const MovingCollider& solid, uint32_t tiles,
                             const ContactParams& params) {
  const std::span<const Float4> embedding = params.embedding;
  const int blocksPerTile = params.midPhase->blocksPerTile();
  const float maxMove = params.midPhase->maxMove();
  for (; tiles != 0; tiles &= tiles - 1) {
    const int first = std::countr_zero(tiles) * blocksPerTile;
    const int end = std::min(first + blocksPerTile, particles.blocks());
    for (int block = first; block < end; ++block) {
      const Vec3x4 to = solid.pathEnd(particles, block);
      if (!solid.query().isNear(to, maxMove)) continue;
      const Vec3x4 from = solid.pathStart(particles, block);
      auto [normal, depth, overlap] = solid.query().sweep(from, to);
      if (!embedding.empty()) {
        depth = max(depth - embedding[block], Float4{});
        overlap -= embedding[block];
      }
      if (!any(depth > 0)) continue;
      resolve(particles, block, normal, depth, overlap, to - from, solid);
    }
  }
}

}  // namespace

void collide(Particles& particles, const Spheroid& shape, const ContactLimits& limits) {
  const SpheroidContact contact(shape, limits);
  const Mask4* movable = particles.movable.data();
  const Vec3x4* target = particles.target.data();
  for (Vec3x4& position : particles.position) contact.resolve(position, *target++, *movable++);
}

void collide(Particles& particles, const Collider& collider, const ContactParams& params,
             Substep substep) {
  const bool isPlane = collider.shape().isPlane();
  const uint32_t tiles = isPlane ? 0 : params.midPhase->tilesNear(collider, params.thickness);
  if (!isPlane && tiles == 0) return;
  const MovingCollider moving(collider, params, substep);
  if (!isPlane) return collideWithBoundedShape(particles, moving, tiles, params);
  const Vec3x4& normal = moving.query().planeNormal();
  const bool level = normal.x[0] == 0 && normal.y[0] == 1 && normal.z[0] == 0;
  if (level) return collideWithPlane(particles, moving, Up{});
  collideWithPlane(particles, moving, normal);
}

}  // namespace cg
