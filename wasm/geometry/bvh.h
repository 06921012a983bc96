// A bounding volume hierarchy: a binary tree, split at the median of its longest side, with four
// items in each leaf. Each four leaves in turn are a group, which is all that is under one node. It
// is only the tree. Its user keeps a box for each node, and refits them.
#pragma once

#include <span>
#include <vector>

#include "math/vector.h"

namespace cg {

/// To be refitted like a box: whether any leaf under a node is set.
struct Mark {
  bool isSet = false;

  void include(Mark other) { isSet |= other.isSet; }
};

class Bvh {
 public:
  static constexpr int kRoot = 0;

  Bvh() = default;
  explicit Bvh(std::span<const Vec3> centres) { build(centres); }

  /// After this, `build` allocates nothing for up to that many items.
  void reserve(size_t items);
  /// The time grows as n log n.
  void build(std::span<const Vec3> centres);

  [[nodiscard]] int nodeCount() const { return int(nodes_.size()); }
  [[nodiscard]] int leafCount() const { return (int(order_.size()) + kLanes - 1) / kLanes; }
  /// Leaf n has the items from 4n on. Only the last leaf may have fewer than four.
  [[nodiscard]] std::span<const int> order() const { return order_; }

  [[nodiscard]] std::span<const int> itemsOf(int leaf) const {
    const std::span<const int> rest = order().subspan(kLanes * leaf);
    return rest.first(std::min<size_t>(rest.size(), kLanes));
  }

  [[nodiscard]] bool isLeaf(int node) const { return nodes_[node].end == node + 1; }
  /// Whether it is a group, or is within one.
  [[nodiscard]] bool isGroup(int node) const { return nodes_[node].end - node < 2 * kLanes; }
  /// The first node after its subtree.
  [[nodiscard]] int endOf(int node) const { return nodes_[node].end; }
  [[nodiscard]] int leafOf(int node) const { return nodes_[node].firstLeaf; }
  [[nodiscard]] static int firstChild(int node) { return node + 1; }
  [[nodiscard]] int secondChild(int node) const { return nodes_[node + 1].end; }

  /// Gives each node its box, from `boxOf(leaf)`.
  template <class Bounds, class BoxOf>
  void refit(std::vector<Bounds>& boxes, BoxOf boxOf) const {
    for (int node = nodeCount(); node-- > 0;) {
      if (isLeaf(node)) {
        boxes[node] = boxOf(leafOf(node));
        continue;
      }
      Bounds both = boxes[firstChild(node)];
      both.include(boxes[secondChild(node)]);
      boxes[node] = both;
    }
  }

  /// Calls `visit(leaf)` for each leaf that is reached through nodes that pass `enters(node)`.
  template <class Enters, class Visit>
  void forEachLeaf(Enters enters, Visit visit) const {
    for (int node = kRoot, end = nodeCount(); node < end;) {
      if (!enters(node)) {
        node = nodes_[node].end;
        continue;
      }
      if (isLeaf(node)) visit(leafOf(node));
      ++node;
    }
  }

  /// Whether any leaf is reached that way.
  template <class Enters>
  [[nodiscard]] bool reachesLeaf(Enters enters) const {
    for (int node = kRoot, end = nodeCount(); node < end;) {
      if (!enters(node)) {
        node = nodes_[node].end;
      } else if (isLeaf(node++)) {
        return true;
      }
    }
    return false;
  }

  /// Calls `visit(a, b)` for each group with itself, and once for each two groups that are reached
  /// through pairs of nodes that pass `mayOverlap(a, b)`.
  template <class MayOverlap, class Visit>
  void forEachGroupPair(MayOverlap mayOverlap, Visit visit) const {
    for (int node = kRoot; node < nodeCount();) {
      if (isGroup(node)) {
        visit(groupOf(node), groupOf(node));
        node = nodes_[node].end;
      } else {
        descend(firstChild(node), secondChild(node), mayOverlap, visit);
        ++node;
      }
    }
  }

 private:
  /// Nodes are in depth-first order, so a subtree is one run of them.
  struct Node {
    int end;  ///< the first node after its subtree
    int firstLeaf;
  };

  [[nodiscard]] int groupOf(int node) const { return leafOf(node) / kLanes; }
  void split(std::span<const Vec3> centres, int first, int last);

  template <class MayOverlap, class Visit>
  void descend(int a, int b, MayOverlap& mayOverlap, Visit& visit) const {
    while (mayOverlap(a, b)) {
      if (nodes_[a].end - a < nodes_[b].end - b) std::swap(a, b);
      if (isGroup(a)) return visit(groupOf(a), groupOf(b));
      descend(firstChild(a), b, mayOverlap, visit);
      a = secondChild(a);
    }
  }

  std::vector<int> order_;
  std::vector<Node> nodes_;
};

}  // namespace cg
