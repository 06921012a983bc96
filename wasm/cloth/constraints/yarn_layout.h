// Lays a cloth's yarns out in lanes, for yarn_kernel.h.
//
// A family is a set of yarns that share no particle and are solved side by side. Its points are
// copied into an array, `width` blocks for each step along the yarns. A grid is taken in strips
// of its columns and of its rows, which stay in the cache. A mesh's paths are gathered, with short
// ones end to end in one lane. A ring has a lane to itself, and its first particle twice.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cloth/constraints/point_buffer.h"
#include "cloth/constraints/yarn_paths.h"

namespace cg {

/// A segment's number is four times its block, plus its lane. Blocks run on through the families.
class YarnLayout {
 public:
  static constexpr int kNone = -1;
  /// Blocks across a strip. This many keep the processor busy while each waits for its division.
  static constexpr int kStripWidth = 4;

  enum class Kind : uint8_t { Paths, Rows, Columns };

  struct Family {
    Kind kind;
    int start;  ///< a strip's first row, or its first slot
    int first;  ///< its first block
    int count;  ///< of blocks
    int width;
    bool isRings;
  };

  YarnLayout(const ClothDesc& desc, const DistanceConstraints& links);

  /// A mesh's paths. They read and write `buffer()`.
  [[nodiscard]] std::span<const Family> pathFamilies() const {
    return std::span(families_).first(pathFamilies_);
  }
  /// A grid's rows, and then its columns.
  [[nodiscard]] std::span<const Family> strips() const {
    return std::span(families_).subspan(pathFamilies_);
  }
  [[nodiscard]] std::span<const Family> families() const { return families_; }
  [[nodiscard]] int blocks() const { return blocks_; }

  /// The particle in a lane of a family's `index`th block, or kNone.
  [[nodiscard]] int particleAt(const Family& family, int index, int lane) const;
  /// The segment that stands for a link, or kNone.
  [[nodiscard]] int segmentOf(int link) const {
    return link < firstLink_ ? kNone : segmentOf_[link - firstLink_];
  }
  /// The link that a segment stands for. It is found by search, as few ever break.
  [[nodiscard]] int linkOf(int segment) const;

  [[nodiscard]] PointBuffer& buffer() { return *buffer_; }
  void readPaths(const Family& family, Float4* buffer, Vec3x4* points) const;
  void writePaths(const Family& family, const Vec3x4* points, Float4* buffer) const;
  void readStrip(const Family& strip, const Vec3x4* position, Vec3x4* points) const;
  void writeStrip(const Family& strip, Vec3x4* points, Vec3x4* position) const;

 private:
  void addPaths(const YarnPaths& paths);
  void addPathFamily(const YarnPaths& paths, std::span<const int> members);
  void addStrips(const DistanceConstraints& links);
  const Family& addFamily(Kind kind, int start, int height, int width, bool isRings);

  Grid grid_;
  int firstLink_;  ///< the first stretch link
  std::vector<Family> families_;
  size_t pathFamilies_ = 0;
  int blocks_ = 0;
  std::vector<Offsets4> offsets_;  ///< for each block of the path families
  std::vector<int> segmentOf_;     ///< for each stretch link
  std::optional<PointBuffer> buffer_;
};

}  // namespace cg
