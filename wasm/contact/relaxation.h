// Contacts between ropes, solved together by projected Gauss-Seidel. Tension draws a rope's light
// points far into each other in every substep. One pass would leave a part of that as sliding, and
// a knot would roll for ever. Ropes have few contacts, so they can afford many passes.
#pragma once

#include <vector>

#include "contact/pair.h"

namespace cg {

class Relaxation {
 public:
  /// Any more contacts than this are left to the guard.
  explicit Relaxation(size_t capacity) { contacts_.reserve(capacity); }

  void clear() { contacts_.clear(); }
  /// Its places may come `room` metres nearer in this substep.
  void add(const Pair& pair, float room);
  /// For a node that lies on a solid.
  void addSupport(Node& node);
  [[nodiscard]] size_t size() const { return contacts_.size(); }
  /// Makes one pass. Returns the square of the most metres by which it has moved any contact.
  float relax();

 private:
  struct Contact {
    Float4 weights;
    Float4 shares;  ///< how far each node moves for each metre that the places are parted
    Float4 normal;
    Float4 carry{};  ///< m of motion that is no sliding
    std::array<Node*, 4> nodes;
    float room = 0;
    float friction;
    float grip = 0;  ///< m of sliding that it can take back before it has pushed

    // What it has done so far, in metres.
    float push = 0;
    Float4 drag{};
  };

  std::vector<Contact> contacts_;
};

}  // namespace cg
