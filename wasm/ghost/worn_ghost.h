// A ghost that wears any sheet or mesh. Its head swells from a point under the cloth's middle, and
// rises to where it hovers. The cloth is pinned to the head bit by bit, as the head grows under
// it. The rest hangs by its own fabric.
#pragma once

#include <vector>

#include "cloth/cloth.h"
#include "ghost/cap.h"
#include "ghost/drape.h"
#include "ghost/ghost.h"

namespace cg {

class WornGhost final : public Ghost {
 public:
  /// The scale at which a cloth hangs to the ground, and covers the face.
  static float scaleFor(const Cloth& cloth, const Cap& cap);

  /// It changes nothing until it is put on. The cloth must outlive it, and tells where it starts.
  WornGhost(Cloth& cloth, Cap cap, const GhostOptions& options, const GhostPlacement& placement,
            uint32_t worldSeed, uint32_t number);

  [[nodiscard]] Pose pose() const override;
  [[nodiscard]] std::span<const int> hem() const override { return cap_.border(); }
  /// Where a particle lies on the grown head, from its centre.
  [[nodiscard]] Vec3 directionOf(int particle) const {
    return cap_.directionOf(particle, fullRadius());
  }

 private:
  /// How the cloth's middle lay when the ghost began.
  struct Start {
    Vec3 place;  ///< from the origin
    Quat rotation;
  };

  /// A particle of the grown head's cap.
  struct Held {
    int particle;
    int32_t isPinned;
    Vec3 slack;  ///< m from its place on the head, which is soon taken up
  };

  void putOn(const Environment& environment) override;
  void takeOff() override;
  void visitState(StateArchive& archive) override;
  void move(const Environment& environment) override;
  void pull(Substep substep) override;
  [[nodiscard]] Face face() const override;
  void pushOut(Substep substep) override;
  [[nodiscard]] float risen() const override;

  /// Takes the axes of a pose that stands upright to those of the cap, which is still turning.
  [[nodiscard]] Quat findTilt(const Pose& pose) const;
  /// Takes a ball of radius 1 to the head, as the cap lies on it.
  [[nodiscard]] Affine<float> findHeadFrame(const Pose& pose) const;
  [[nodiscard]] float fullRadius() const { return kHeadRadius * scale().length; }

  Cloth& cloth_;
  Cap cap_;
  Drape drape_;
  GhostOptions firstOptions_;
  GhostPlacement firstPlacement_;

  // State.
  Start start_{};
  std::vector<Held> held_;
};

}  // namespace cg
