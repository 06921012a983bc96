#include "contact/relaxation.h"

#include <algorithm>
#include <utility>

#include "contact/response.h"

namespace cg {
namespace {

/// What Coulomb's law allows of the impulse that is `wanted` to stop all of a contact's motion.
[[gnu::always_inline]] inline Float4 limitImpulse(Float4 wanted, Float4 normal, float room,
                                                  float maxPush, float friction, float grip) {
  const float along = dot(wanted, normal);
  const float push = std::clamp(along - room, 0.0F, maxPush);
  const Float4 drag = wanted - normal * along;
  const float limit = friction * push + grip;
  const float squared = dot(drag, drag);
  return normal * push + (squared > limit * limit ? drag * (limit / sqrt(squared)) : drag);
}

size_t slotsFor(size_t keys) { return 2 * keys + 1; }

}  // namespace

Relaxation::Relaxation(std::vector<WarmStart>& kept, size_t maxPairs, size_t maxSupports)
    : kept_(kept) {
  kept.reserve(maxPairs + maxSupports);
  slots_.reserve(slotsFor(maxPairs + maxSupports));
  contacts_.reserve(maxPairs);
  supports_.reserve(maxSupports);
}

size_t Relaxation::findSlot(uint32_t key) const {
  size_t slot = uint64_t{key} * slots_.size() >> 32;
  while (slots_[slot] != nullptr && slots_[slot]->key != key) {
    slot = slot + 1 < slots_.size() ? slot + 1 : 0;
  }
  return slot;
}

Float4 Relaxation::guess(uint32_t key) const {
  const WarmStart* found = slots_[findSlot(key)];
  return found != nullptr ? toPoint(found->acceleration) * (seconds_ * seconds_) : Float4{};
}

void Relaxation::begin(float seconds) {
  seconds_ = seconds;
  contacts_.clear();
  supports_.clear();
  slots_.assign(slotsFor(kept_.size()), nullptr);
  for (const WarmStart& each : kept_) slots_[findSlot(each.key)] = &each;
}

void Relaxation::add(const Pair& pair, float room, float maxPush) {
  if (contacts_.size() == contacts_.capacity()) return;
  contacts_.push_back({guess(pair.key), pair.shares(), &pair, room, maxPush});
}

void Relaxation::addSupport(Node& node, uint32_t key) {
  const Float4 normal = node.firmSide();
  Float4 carry = node.grip > 0 ? node.carry / node.grip : node.motion();
  carry += normal * dot(node.motion() - carry, normal);
  supports_.push_back({guess(key), normal, carry, &node, key, std::exchange(node.grip, 0)});
  node.carry = Float4{};
}

void Relaxation::Contact::apply(Float4 change) const {
  forEachLane([&](int index) { pair->nodes[index]->end += change * shares[index]; });
}

void Relaxation::warmStart() {
  for (const Contact& contact : contacts_) contact.apply(contact.impulse);
  for (const Support& support : supports_) support.node->end += support.impulse;
}

void Relaxation::relax(WorkAccount& work) {
  work.count(int64_t{2} * kBoxTest * int64_t(contacts_.size() + supports_.size()));
  // Neighbours in the list share nodes, so each would have to wait for the one before.
  constexpr size_t kStride = 7;
  for (size_t first = 0; first < kStride; ++first) {
    for (size_t index = first; index < contacts_.size(); index += kStride) {
      Contact& contact = contacts_[index];
      const Pair& pair = *contact.pair;
      const Float4 impulse =
          limitImpulse(contact.impulse - pair.weighed(&Node::motion), pair.normal, contact.room,
                       contact.maxPush, pair.friction, 0);
      contact.apply(impulse - std::exchange(contact.impulse, impulse));
    }
  }
  for (auto& [impulse, normal, carry, node, key, grip] : supports_) {
    const Float4 next = limitImpulse(impulse - node->motion() + carry, normal, 0,
                                     ContactLimits::kNone, node->supportFriction, grip);
    node->end += next - std::exchange(impulse, next);
  }
}

void Relaxation::end() {
  kept_.clear();
  const auto keep = [&](uint32_t key, Float4 impulse) {
    if (any(impulse != 0)) kept_.push_back({key, fromPoint(impulse / (seconds_ * seconds_))});
  };
  for (const Contact& contact : contacts_) keep(contact.pair->key, contact.impulse);
  for (const Support& support : supports_) {
    keep(support.key, support.impulse);
    Node& node = *support.node;
    if (dot(node.rigidPush, support.normal) > 0) node.rigidPush += support.impulse;
  }
}

}  // namespace cg
