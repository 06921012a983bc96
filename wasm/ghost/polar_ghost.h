// A ghost with a skirt of its own: a polar grid, which it drives as well as wears.
#pragma once

#include <vector>

#include "ghost/ghost.h"
#include "ghost/inflation.h"

namespace cg {

class PolarGhost final : public Ghost, public ClothDriver {
 public:
  PolarGhost(const GhostOptions& options, const GhostPlacement& placement, uint32_t worldSeed,
             uint32_t number);

  void tune(const GhostOptions& options) override;
  [[nodiscard]] std::span<const int> hem() const override { return hem_; }

 private:
  void pushOut(Substep substep) override;

  [[nodiscard]] ClothTick beginTick(const Environment& environment) override;
  void beginSubstep(Substep substep) override;
  [[nodiscard]] GrabPatch grabPatch() const override;
  /// It has one grab, which a grab of another particle replaces.
  void onGrab() override { skirt_.releaseAll(); }
  void visitDriverState(StateArchive& archive) override;
  void onStateLoaded() override { applyMaterial(); }

  void updateMaxDistances();
  void applyMaterial() {
    skirt_.solver().setMaterial(options().material(scale(), isPassingThrough()));
  }

  /// State: m added to the skirt's max distances, so that a grab can lift it.
  float extraDistance_ = 0;
  ClothBody skirt_;
  std::vector<Vec3x4> bell_;  ///< see buildBell
  std::vector<int> hem_;
  Inflation inflation_;
};

}  // namespace cg
