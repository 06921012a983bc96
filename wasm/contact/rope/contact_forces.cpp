// What follows from a rope's contacts once they are found: friction, reactions and events.
#include <algorithm>
#include <utility>

#include "contact/friction.h"
#include "contact/rope/contacts.h"
#include "math/scalar.h"

namespace cg {
namespace {

/// m/s. A rope that friction holds against a load creeps no faster than this.
constexpr double kMaxFrictionCreep = 0.0002;

}  // namespace

/// Friction goes by how hard the point was pressed in the substep before, at itself and in the
/// segments on either side. It first takes back the point's own sliding. A load on the rope could
/// throw so light a point about, so what is left resists that as an implicit spring, which gives
/// the whole of it if the point slides on as fast as it did.
void RopeContacts::applyFriction(std::span<ChainPoint> points, size_t index) {
  ChainPoint& point = points[index];
  Friction& friction = frictions_[index] = {};
  double limit = 0;  // kg m
  double greatest = 0;
  double rise = 0;
  const ContactPlane* plane = nullptr;
  for (size_t slot = index > 0 ? 2 * index - 1 : 0;
       slot < std::min(2 * index + 2, contacts_.size()); ++slot) {
    const int nearby = contacts_[slot].nearby;
    if (nearby < 0) continue;
    const ContactSlot place(points, slot);
    const double push = place.plane().push * (slot < 2 * index ? place.along : 1 - place.along);
    limit += push * nearby_[nearby].friction;
    if (push <= greatest) continue;
    greatest = push;
    plane = &place.plane();
    rise = contacts_[slot].rise;
    friction.nearby = nearby;
  }
  // A solve with no answer may have pushed without bound.
  constexpr double kMaxLimit = 1e6;
  if (!(limit > 0 && limit < kMaxLimit) || point.inverseMass == 0) {
    friction.nearby = -1;
    return;
  }
  const Nearby& solid = nearby_[friction.nearby];
  const Vec3d start = state_.position[index];
  const Vec3d surfaceMove = solid.velocityAt(start) * seconds_;
  const RigidBody* rigid = solid.collider->yieldingBody();
  const double give =
      rigid == nullptr ? 0
                       : rigid->maxInverseMassAt(start) * std::max(1, solid.contactCount);  // 1/kg
  const double inverseMass = point.inverseMass + give;
  const Vec3d undone =
      frictionCorrection(plane->normal, limit * inverseMass, point.free - start - surfaceMove, 1);
  friction.push = undone * (-1 / inverseMass);
  point.free += friction.push * point.inverseMass;

  const double left = limit - length(friction.push);
  if (left <= 0) return;
  const double slide = std::max(length(state_.velocity[index] * seconds_ - surfaceMove),
                                kMaxFrictionCreep * seconds_);
  friction.stiffness = left / (slide + left * give);
  friction.anchor = start + surfaceMove + plane->normal * rise;
  point.inverseMass = 1 / (1 / point.inverseMass + friction.stiffness);
  point.free = mix(point.free, friction.anchor, friction.stiffness * point.inverseMass);
}

void RopeContacts::pushBack(int nearby, Vec3d position, Vec3d push) {
  if (RigidBody* rigid = nearby_[nearby].collider->yieldingBody())
    rigid->push(position, push * (-1 / seconds_));
}

void RopeContacts::applyReactions(std::span<const ChainPoint> points) {
  if (nearby_.empty()) return;
  for (size_t slot = 0; slot < contacts_.size(); ++slot) {
    const Contact& contact = contacts_[slot];
    if (contact.nearby < 0) continue;
    const ContactSlot place(points, slot);
    const ContactPlane& plane = place.plane();
    if (plane.push <= 0) continue;
    const Vec3d position = mix(place.first.position, place.second.position, place.along);
    pushBack(contact.nearby, position, plane.normal * plane.push);
    nearby_[contact.nearby].collider->noteTouch(touches_,
                                                int(slot / 2) + (place.along > 0.5 ? 1 : 0));
  }
  for (size_t index = 0; index < points.size(); ++index) {
    const auto& [nearby, push, stiffness, anchor] = frictions_[index];
    const Vec3d position = points[index].position;
    if (nearby >= 0) pushBack(nearby, position, push + (anchor - position) * stiffness);
  }
}

}  // namespace cg
