#include "contact/relaxation.h"

#include <utility>

namespace cg {

void Relaxation::add(const Pair& pair, float room) {
  if (contacts_.size() == contacts_.capacity()) return;
  const Float4 inverseMasses = pair.inverseMasses();
  const float inverseMass = inverseMassAt(pair.weights, inverseMasses) + kTinySquare;
  contacts_.push_back({.weights = pair.weights,
                       .shares = pair.weights * inverseMasses / inverseMass,
                       .normal = pair.normal,
                       .nodes = pair.nodes,
                       .room = room,
                       .friction = pair.friction});
}

void Relaxation::addSupport(Node& node) {
  if (contacts_.size() == contacts_.capacity()) return;
  constexpr Float4 kAlone{1, 0, 0, 0};
  contacts_.push_back({.weights = kAlone,
                       .shares = kAlone,
                       .normal = node.support,
                       .carry = node.grip > 0 ? node.carry / node.grip : node.motion(),
                       .nodes = {&node, &node, &node, &node},
                       .friction = node.supportFriction,
                       .grip = node.grip});
}

float Relaxation::relax() {
  float squared = 0;
  for (auto& [weights, shares, normal, carry, nodes, room, friction, grip, push, drag] :
       contacts_) {
    Float4 motion = -carry;
    for (int index = 0; index < 4; ++index) motion += nodes[index]->motion() * weights[index];
    const float parting = dot(motion, normal);
    const float pushed = std::max(0.0F, push - parting - room);
    if (pushed + push + grip == 0) continue;
    Float4 dragged = drag - (motion - normal * parting);
    dragged *= std::min(1.0F, (friction * pushed + grip) / sqrt(dot(dragged, dragged) + kTinySquare));
    const Float4 change =
        normal * (pushed - std::exchange(push, pushed)) + dragged - std::exchange(drag, dragged);
    for (int index = 0; index < 4; ++index) nodes[index]->end += change * shares[index];
    squared = std::max(squared, dot(change, change));
  }
  return squared;
}

}  // namespace cg
