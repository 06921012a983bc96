// The link pass for grids: stretch, shear and bend links between whole blocks (see grid.h).
#pragma once

#include <span>
#include <vector>

#include "cloth/link.h"
#include "cloth/pattern.h"

namespace cg {

class GridLinks {
 public:
  GridLinks(const Pattern& pattern, Stepping stepping);

  /// One Gauss-Seidel pass over every link.
  void solve(std::span<Vec3x4> position) const;

  /// |length / rest - 1| of each neighbour link that lies wholly in blocks from `firstBlock` on.
  [[nodiscard]] std::vector<float> stretches(std::span<const Vec3x4> position,
                                             int firstBlock) const;
  [[nodiscard]] int count() const { return count_; }

 private:
  struct Family;

  struct Ends {
    int a;
    int b;
  };

  /// A run of links that hardly share a particle, so the processor can overlap them.
  struct Sweep {
    int begin;
    int end;
    bool crossesBands;  ///< end B is one lane further on
    bool neighbours;    ///< these are stretch links
  };

  void addSweep(const Pattern& pattern, Stepping stepping, const Family& family, int colour,
                bool crossesBands);
  Link4 makeLinks(const Pattern& pattern, Stepping stepping, const Family& family, int row,
                  int slot);

  std::vector<Link4> links_;
  std::vector<Ends> ends_;  ///< the blocks that each of `links_` joins
  std::vector<Sweep> sweeps_;
  int count_ = 0;
};

}  // namespace cg
