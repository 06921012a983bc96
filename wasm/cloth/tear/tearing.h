// Tearing and cutting. What breaks is an edge of the triangles. Every link that reaches across it
// breaks too, and so does any edge that is left in no whole triangle, so that no unseen yarn
// holds a tear shut. Triangles that are left meeting only at a corner part there as well.
#pragma once

#include <span>
#include <vector>

#include "cloth/solver.h"
#include "geometry/blade.h"
#include "geometry/topology.h"

namespace cg {

struct Break {
  int edge;
  float along;  ///< where the edge parted, from 0 at its end A to 1 at its end B
};

/// The state is the list of breaks, in the order that they happened. All else follows from it. Once
/// this is made, nothing here allocates.
class Tearing {
 public:
  /// `breaks` must be empty.
  Tearing(const MeshTopology& topology, ClothSolver& cloth, std::vector<Break>& breaks);

  /// Of the links that are stretched beyond `strain`, breaks each that is the worst thereabouts.
  /// Its neighbours may then slacken, or take the load and go next, so a rip runs as one line.
  /// In a cloth with yarns this looks only at links between two pins, which bear no load.
  void breakOverstretched(float strain);
  /// Breaks the yarn with the highest load, if that stands for more than `strain`.
  void breakOverloaded(float strain);
  /// Breaks the edges that pass through a triangle in the world.
  void cut(const Blade& blade);
  void cutWhatPassed(const BladeEdge& blade);
  /// Makes the links and the damage agree with a list of breaks that has been loaded.
  void onStateLoaded();

  [[nodiscard]] const Damage& damage() const { return damage_; }
  [[nodiscard]] bool isWhole() const { return breaks_.empty(); }
  /// Changes whenever the damage does.
  [[nodiscard]] int revision() const { return revision_; }
  /// How far from its `end` a broken edge parted, as a fraction of its length.
  [[nodiscard]] float partedAt(int edge, int end) const {
    return end == topology_.edges[edge].a ? along_[edge] : 1 - along_[edge];
  }

 private:
  struct StrainedLink {
    int edge;
    float squaredRatio;
  };

  void snap(int edge);
  void addBreak(int edge, float along);
  /// Applies the breaks from the `first` on, and those that they lead to.
  void propagate(size_t first);
  void applyBreak(int edge);
  /// Where the whole triangles at a particle form several fans, breaks all but the largest from it.
  void separateFans(int particle);
  /// Appends to `fans_` the edges at `particle` that whole triangles join to `edge`.
  void collectFan(int particle, int edge);
  [[nodiscard]] bool joinsPins(int edge) const;
  [[nodiscard]] bool isWorstNear(int particle, float squaredRatio) const;

  const MeshTopology& topology_;
  ClothSolver& cloth_;
  Adjacency linksOver_;  ///< for each edge, its own link and those that reach across it
  std::vector<int> edgeOfStretchLink_;

  std::vector<Break>& breaks_;
  Damage damage_;
  std::vector<float> along_;  ///< for each broken edge, as in its Break
  int revision_ = 0;

  // Scratch.
  std::vector<Float4> squaredRatio_;
  std::vector<StrainedLink> strained_;
  std::vector<float> worstAt_;    ///< for each particle; zero between calls
  std::vector<int> fans_;         ///< the whole edges at one particle, fan by fan
  std::vector<uint8_t> isInFan_;  ///< for each edge; zero between calls
};

}  // namespace cg
