// Keeps one surface from passing through others, or through itself, by a list of pairs. Cloth,
// ropes and ghosts all go through it.
#pragma once

#include <span>
#include <vector>

#include "contact/pair_search.h"
#include "contact/relaxation.h"

namespace cg {

class SurfaceContacts {
 public:
  /// `surface` must outlive it.
  explicit SurfaceContacts(Surface& surface);

  /// Where it meets itself by pairs: everywhere on a rope, and on cloth where balls do not serve.
  struct Self {
    bool isOn = false;
    bool hasGrown = false;  ///< since the last search
    float friction = 0;
    std::span<const uint8_t> leaves{};
  } self;

  [[nodiscard]] Surface& surface() const { return surface_; }
  [[nodiscard]] std::span<Pair> pairs() { return pairs_; }

  /// Whether the last search has missed something, because the surface has left its forecast.
  [[nodiscard]] bool isStale() const;
  /// Drops the pairs, for searches from this substep to the end of the tick.
  void beginSearch(WorkAccount& work);
  /// Lists its pairs with another surface, some here and some there, or with itself.
  void search(SurfaceContacts& other, WorkAccount& work);
  void clear() { pairs_.clear(); }

  void solveNormals(WorkAccount& work);
  /// What `solveNormals` has left to be solved together: a rope's contacts with ropes.
  [[nodiscard]] Relaxation& relaxation() { return relaxation_; }
  /// Adds to that the solids beneath those contacts, once all surfaces have listed theirs.
  void addSupports();
  /// Adds what has been laid on each layer to its own load for friction. Go from the top down.
  void passLoadsDown();
  /// Once for each particle, by all that pairs have pushed it. What it has not used
  /// is left for a second call, after the solids' friction, in which those `mayHold` a layer still.
  void applyFriction(bool mayHold);

 private:
  void find(Surface& other, const PairSearch& search, WorkAccount& work);
  [[nodiscard]] bool isBetweenRopes(const Pair& pair) const {
    return surface_.isRope() && pair.kind == kSegment;
  }
  void solveFour(std::span<Pair* const> four);

  Surface& surface_;
  Forecast forecast_;
  std::vector<Pair> pairs_;
  Relaxation relaxation_;
};

/// m between two surfaces, or less, beyond which no search lists a pair.
float maxPairReach(const Surface& surface);

}  // namespace cg
