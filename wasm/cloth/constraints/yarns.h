// Inextensible yarns, which take the place of a cloth's stretch links. yarn_layout.h puts them
// in lanes, yarn_kernel.h solves them, and this file holds their weights and measures their
// loads.
#pragma once

#include <span>
#include <vector>

#include "cloth/constraints/yarn_kernel.h"
#include "cloth/constraints/yarn_layout.h"

namespace cg {

class Yarns {
 public:
  /// Both must outlive it.
  Yarns(const ClothDesc& desc, const DistanceConstraints& links);

  /// Takes up a change of masses, compliances or stepping, and which links are broken.
  void updateWeights(std::span<const float> inverseMass, const LinkMaterial& material);
  void breakLink(int link);

  /// `speed` is that of the fastest particle, in m/s.
  void beginTick(float speed);
  /// `loads` is empty, or has the filtered load of each block of the layout, which this updates. A
  /// load is given as the strain that `tearStrain` is compared with: see kTearingStep. A mesh's
  /// families of yarns may be taken `backwards`.
  void solve(std::span<Vec3x4> position, std::span<Float4> loads, bool backwards, bool pinsMove);

  struct Load {
    int segment = YarnLayout::kNone;
    float strain = 0;
  };
  /// Of the last solve with `loads`: the segment whose load was highest, both then and lately.
  [[nodiscard]] Load worstLoad() const { return worst_; }
  [[nodiscard]] const YarnLayout& layout() const { return layout_; }

 private:
  using Family = YarnLayout::Family;

  void solveFamily(const Family& family, std::span<Float4> loads, bool pinsMove);
  [[nodiscard]] bool runsBetweenPins(const Family& family) const;
  void measureLoads(const Family& family, const YarnRow* rows, std::span<Float4> loads);

  const ClothDesc& desc_;
  const DistanceConstraints& links_;
  YarnLayout layout_;
  std::vector<Segment4> segments_;
  std::vector<Float4> closing_;  ///< see solveRings; empty if there are none
  int maxWidth_ = 0;
  std::vector<uint8_t> mayOverstretch_;  ///< for each family

  // These follow from the material.
  float strainPerPull_ = 0;  ///< 1/m², to be multiplied by the inverse mass and the rest length
  float compliance_ = 0;     ///< 1/kg, over the step squared
  float loadBlend_ = 0;      ///< the fraction of a new load that the filter takes up

  // Scratch.
  std::vector<Vec3x4> points_;
  std::vector<YarnRow> rows_;
  std::vector<RingRow> rings_;
  std::vector<Segment4> lengthened_;
  float firmness_ = 0;  ///< see solveYarns
  Load worst_;
};

}  // namespace cg
