// Solves the pushes and the friction of pairs by projected Gauss-Seidel, together with those of the
// solids beneath them. Each contact starts from what it bore in the last substep (Catto 2005,
// "Iterative Dynamics with Temporal Coherence"). So a steady load is soon met exactly, however many
// layers pass it on, and nothing is left over to creep or tremble.
#pragma once

#include <vector>

#include "contact/pair.h"
#include "contact/warm_start.h"
#include "contact/work.h"

namespace cg {

class Relaxation {
 public:
  static constexpr int kPasses = 2;

  /// `kept` is its state, and must outlive it. Any more contacts than these are left to the guard.
  Relaxation(std::vector<WarmStart>& kept, size_t maxPairs, size_t maxSupports);

  /// Drops the contacts, for a substep of so many seconds.
  void begin(float seconds);
  /// Its places may come `room` metres nearer, and be pushed apart by no more than `maxPush`.
  void add(const Pair& pair, float room, float maxPush);
  /// Keeps a node from going further into the solid that it lies on, and takes over its grip.
  void addSupport(Node& node, uint32_t key);
  /// Applies the first guesses. Call it once every surface has added its contacts.
  void warmStart();
  /// Makes one pass.
  void relax(WorkAccount& work);
  /// Keeps what each contact has borne.
  void end();
  /// Calls `visit(pair)` for each that has borne anything.
  template <class Visit>
  void forEachPressed(Visit visit) const {
    for (const Contact& contact : contacts_) {
      if (any(contact.impulse != 0)) visit(*contact.pair);
    }
  }
  /// For a substep in which it is not solved.
  void forget() { kept_.clear(); }

 private:
  /// An impulse is given as the metres by which it parts its contact.
  struct Contact {
    Float4 impulse;
    Float4 shares;  ///< how far each node moves for each of those metres
    const Pair* pair;
    float room;
    float maxPush;

    void apply(Float4 change) const;
  };

  struct Support {
    Float4 impulse;
    Float4 normal;
    Float4 carry;  ///< the motion at which the node neither slides nor sinks
    Node* node;
    uint32_t key;
    float grip;  ///< m of sliding that it can take back before it has pushed
  };

  /// Where a key is in `slots_`, or where it would go.
  [[nodiscard]] size_t findSlot(uint32_t key) const;
  [[nodiscard]] Float4 guess(uint32_t key) const;

  std::vector<WarmStart>& kept_;

  // Scratch.
  float seconds_ = 0;
  std::vector<const WarmStart*> slots_;  ///< a hash table with linear probing
  std::vector<Contact> contacts_;
  std::vector<Support> supports_;
};

}  // namespace cg
