#include "contact/reactions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "math/scalar.h"
#include "math/symmetric.h"

namespace cg {
namespace {

/// The particles that touch a body, as one rigid mass about that body's centre.
struct Load {
  double mass = 0;  ///< kg
  Vec3d moment;     ///< kg m
  Symmetric inertia{};

  void add(double part, Vec3d arm) {
    mass += part;
    moment += arm * part;
    inertia = inertia + (Symmetric::scaling(dot(arm, arm)) - Symmetric::outer(arm)) * part;
  }

  /// The impulse that gives it a change of velocity and of spin.
  [[nodiscard]] Impulse impulseFor(const Impulse& change) const {
    return {change.linear * mass + cross(change.angular, moment),
            cross(moment, change.linear) + inertia.times(change.angular)};
  }
};

constexpr int kFreedoms = 6;

double& partOf(Impulse& impulse, int index) {
  Vec3d& vector = index < 3 ? impulse.linear : impulse.angular;
  return index % 3 == 0 ? vector.x : index % 3 == 1 ? vector.y : vector.z;
}

/// The part of an impulse that stays with the body, when it takes its load along. It is found by
/// Gauss-Jordan elimination.
[[gnu::cold]] Impulse shareOf(const RigidBody& body, const Load& load, Impulse total) {
  std::array<std::array<double, kFreedoms + 1>, kFreedoms> rows{};
  for (int column = 0; column < kFreedoms; ++column) {
    Impulse unit;
    partOf(unit, column) = 1;
    Impulse taken = load.impulseFor(body.responseTo(unit));
    for (int row = 0; row < kFreedoms; ++row)
      rows[row][column] = partOf(taken, row) + partOf(unit, row);
    rows[column][kFreedoms] = partOf(total, column);
  }
  for (int pivot = 0; pivot < kFreedoms; ++pivot) {
    for (int row = pivot + 1; row < kFreedoms; ++row) {
      if (std::abs(rows[row][pivot]) > std::abs(rows[pivot][pivot]))
        std::swap(rows[row], rows[pivot]);
    }
    for (int row = 0; row < kFreedoms; ++row) {
      const double factor = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
      for (int column = pivot; column <= kFreedoms; ++column)
        rows[row][column] -= factor * rows[pivot][column];
    }
  }
  for (int row = 0; row < kFreedoms; ++row)
    partOf(total, row) = rows[row][kFreedoms] / rows[row][row];
  return total;
}

Vec3d placeOf(const Surface& surface, const Node& node) {
  return surface.state.origin + toDouble(fromPoint(node.end));
}

/// N s
Vec3d reactionTo(const Surface& surface, const Node& node) {
  return toDouble(fromPoint(node.rigidPush)) * (-1.0 / (node.inverseMass * surface.seconds()));
}

void pushBody(Surface& surface, RigidBody& body) {
  Impulse total;
  Load load;
  for (const Node* node : surface.touched()) {
    if (node->rigid != &body) continue;
    const Vec3d arm = body.armTo(placeOf(surface, *node));
    const Vec3d reaction = reactionTo(surface, *node);
    total.add({reaction, cross(arm, reaction)});
    load.add(1 / node->inverseMass, arm);
  }
  const Impulse share = shareOf(body, load, total);
  body.push(share);
  const Impulse change = body.responseTo(share);
  for (Node* node : surface.touched()) {
    if (node->rigid != &body) continue;
    node->rigid = nullptr;
    const Vec3d gained = change.linear + cross(change.angular, body.armTo(placeOf(surface, *node)));
    if (node->isSqueezed) {
      body.stopAt(placeOf(surface, *node), toDouble(fromPoint(node->firmSide())));
    } else {
      node->end += toPoint(toFloat(gained)) * surface.seconds();
    }
  }
}

}  // namespace

void notePush(Surface& surface, Node& node, const Collider& solid, Float4 push, float grip) {
  solid.noteTouch(*surface.state.touches, surface.pointOf(node));
  RigidBody* body = solid.yieldingBody();
  if (body == nullptr || node.inverseMass == 0) return;
  // A particle between two bodies goes with the later, and the earlier has its impulse at once.
  if (node.rigid != nullptr && node.rigid != body) {
    node.rigid->push(placeOf(surface, node), reactionTo(surface, node));
    node.rigidPush = Float4{};
    node.rigidGrip = 0;
  }
  node.rigid = body;
  node.rigidPush += push;
  node.rigidGrip += grip;
}

void limitSqueezes(Surface& surface) {
  const auto isPinched = [](const Node* node) {
    return node->rigid != nullptr && node->isSqueezed;
  };
  const auto count = float(std::ranges::count_if(surface.touched(), isPinched));
  for (Node* node : count > 0 ? std::span(surface.touched()) : std::span<Node* const>()) {
    if (!isPinched(node) || node->rigid->mass() == 0 || node->grip == 0) continue;
    const float load = float(node->rigid->mass()) * kStandardGravity / count * node->inverseMass *
                       surface.seconds() * surface.seconds();
    const float scale = min(1.0F, 2 * node->supportFriction * load / node->grip);
    node->grip *= scale;
    node->rigidGrip *= scale;
    node->carry *= scale;
  }
}

void pushRigidBodies(Surface& surface) {
  for (const Node* node : surface.touched()) {
    if (node->rigid != nullptr) pushBody(surface, *node->rigid);
  }
}

}  // namespace cg
