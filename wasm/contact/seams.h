// Marks the points of a surface that are near its stitches. The two sides of a stitch lie against
// each other there, and contact would only fight the stitch.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace cg {

class Surface;

class Seams {
 public:
  /// Call it before any point is marked. Nothing else here allocates.
  void prepare(int points) { marks_.resize(2 * size_t(points)); }

  void clear();
  /// Marks a point as on one `side`, 0 or 1, of a numbered stitch. The mark will spread over
  /// `reach` metres, and one edge more.
  void mark(int point, int stitch, int side, float reach);
  void spread(const Surface& surface);

  /// Whether some of its points, and some of another surface's, are on two sides of one stitch.
  [[nodiscard]] bool joins(const std::array<int, 3>& own, const Seams& other,
                           const std::array<int, 3>& theirs) const {
    return reach_ >= 0 && other.reach_ >= 0 && opposes(marksOf(own), other.marksOf(theirs));
  }

 private:
  [[nodiscard]] uint64_t marksOf(const std::array<int, 3>& points) const {
    return marks_[points[0]] | marks_[points[1]] | marks_[points[2]];
  }
  static bool opposes(uint64_t a, uint64_t b) { return ((a << 32 | a >> 32) & b) != 0; }

  /// For each point, a bit for each of 32 stitches on each side; further stitches share them. The
  /// second half of the list is scratch.
  std::vector<uint64_t> marks_;
  float reach_ = -1;  ///< m; negative while nothing is marked
};

}  // namespace cg
