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
  /// Both must outlive it. The second is its state.
  SurfaceContacts(Surface& surface, std::vector<WarmStart>& warmStarts);

  /// Where it meets itself by pairs: everywhere on a rope, and on cloth where balls do not serve.
  struct Self {
    bool isOn = false;
    bool hasGrown = false;  ///< since the last search
    float friction = 0;
    std::span<const uint8_t> leaves{};
  } self;
  bool meetsOthers = false;  ///< in this tick

  [[nodiscard]] Surface& surface() const { return surface_; }
  [[nodiscard]] std::span<Pair> pairs() { return pairs_; }

  [[nodiscard]] bool hasPairs() const { return meetsOthers || self.isOn; }

  /// It is stale if it has left its forecast, so that the last search may have missed something.
  void checkForecast(bool hasSearched);
  [[nodiscard]] bool isStale() const { return surface_.state.isStale; }
  /// Drops the pairs of which either side is stale, for searches from here to the end of the tick.
  void beginSearch(WorkAccount& work);
  /// Makes ready what another surface will read as it searches. Both must have begun.
  void prepareFor(const Surface& other);
  /// Lists its own points against the triangles of a surface, which may be its own. Of two
  /// surfaces' edges, the finer one lists all. It writes nothing to another surface. One of the two
  /// must be stale.
  void search(Surface& other, SimplexKind kind, WorkAccount& work);

  /// Adds the pairs that touch in this substep to its relaxation, and eases those that overlap
  /// apart.
  void addContacts(WorkAccount& work);
  /// Adds the solids beneath its nodes, once all surfaces have added their contacts.
  void addSupports();
  /// Records the contacts with other bodies that have borne a load in this substep.
  void noteTouches() const;
  [[nodiscard]] Relaxation& relaxation() { return relaxation_; }

 private:
  void addFour(std::span<Pair* const> four);

  Surface& surface_;
  Forecast forecast_;
  std::vector<Mark> selfMarks_;  ///< for each node
  std::vector<Pair> pairs_;
  Relaxation relaxation_;
};

/// m between two surfaces, or less, beyond which no search lists a pair.
float maxPairReach(const Surface& surface);

}  // namespace cg
