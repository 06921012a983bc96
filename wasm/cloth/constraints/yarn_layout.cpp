#include "cloth/constraints/yarn_layout.h"

#include <algorithm>
#include <bit>

#include "cloth/constraints/colouring.h"

namespace cg {
namespace {

constexpr int kStripRows = kLanes * YarnLayout::kStripWidth;

using Four = std::array<Float4, kLanes>;

[[gnu::always_inline]] inline Four transpose(Float4 a, Float4 b, Float4 c, Float4 d) {
  const Float4 lowAB = interleaveLow(a, b);
  const Float4 lowCD = interleaveLow(c, d);
  const Float4 highAB = interleaveHigh(a, b);
  const Float4 highCD = interleaveHigh(c, d);
  return {lowHalves(lowAB, lowCD), highHalves(lowAB, lowCD), lowHalves(highAB, highCD),
          highHalves(highAB, highCD)};
}

/// Lane j of `*to[i]` becomes lane i of `*from[j]`. If `to` repeats a block, its first entry wins.
[[gnu::always_inline]] inline void transpose(const std::array<const Vec3x4*, kLanes>& from,
                                             const std::array<Vec3x4*, kLanes>& to) {
  const auto transposePart = [&](Float4 Vec3x4::*part) {
    const Four four = transpose(from[0]->*part, from[1]->*part, from[2]->*part, from[3]->*part);
    forEachLane([&](int lane) { to[3 - lane]->*part = four[3 - lane]; });
  };
  transposePart(&Vec3x4::x);
  transposePart(&Vec3x4::y);
  transposePart(&Vec3x4::z);
}

/// Calls `visit(inGrid, inStrip)` for each four blocks of a strip of rows. In the grid they are one
/// slot of four rows, and in the strip four columns. The last row stands in for any beyond it.
template <class GridBlock, class StripBlock, class Visit>
void forEachTile(const Grid& grid, const YarnLayout::Family& strip, GridBlock* position,
                 StripBlock* points, Visit visit) {
  const int slots = grid.slots();
  const int band = slots * strip.width;
  for (int group = 0; group < strip.width; ++group) {
    std::array<GridBlock*, kLanes> rows;
    forEachLane([&](int lane) {
      rows[lane] = position + std::min(strip.start + kLanes * group + lane, grid.rows - 1) * slots;
    });
    for (int slot = 0; slot < slots; ++slot) {
      StripBlock* column = points + slot * strip.width + group;
      visit(std::array{rows[0] + slot, rows[1] + slot, rows[2] + slot, rows[3] + slot},
            std::array{column, column + band, column + 2 * band, column + 3 * band});
    }
  }
}

/// Part by part, because a copy of a whole block is a slow `memory.copy` in wasm.
void copyRows(const Vec3x4* from, int fromStride, Vec3x4* to, int toStride, int rows, int width) {
  for (; rows > 0; --rows, from += fromStride, to += toStride) {
    for (int i = 0; i < width; ++i) {
      const Float4 x = from[i].x;
      const Float4 y = from[i].y;
      const Float4 z = from[i].z;
      to[i] = {x, y, z};
    }
  }
}

}  // namespace

YarnLayout::YarnLayout(const ClothDesc& desc, const DistanceConstraints& links)
    : grid_(desc.grid),
      firstLink_(links.firstStretchLink()),
      segmentOf_(kLanes * links.stretchBatches(), kNone) {
  grid_.rows > 1 ? addStrips(links) : addPaths(tracePaths(desc.rest, links));
}

const YarnLayout::Family& YarnLayout::addFamily(Kind kind, int start, int height, int width,
                                                bool isRings) {
  families_.push_back({kind, start, blocks_, height * width, width, isRings});
  blocks_ += height * width;
  return families_.back();
}

[[gnu::cold]] void YarnLayout::addPaths(const YarnPaths& paths) {
  buffer_.emplace(grid_);
  Colouring colouring(grid_.particles());
  for (int path = 0; path < paths.count(); ++path) colouring.add(path, paths.particles(path));
  // Rings go with those of about their length, so that no lane is mostly padding.
  const auto classOf = [&](int path) {
    return paths.isRing(path) ? int(std::bit_width(paths.links(path).size())) : 0;
  };
  std::vector<int> members;
  colouring.forEachGroup([&](std::span<const int> group) {
    for (size_t sizeClass = 0, left = group.size(); left > 0; ++sizeClass, left -= members.size()) {
      members.clear();
      for (const int path : group) {
        if (classOf(path) == int(sizeClass)) members.push_back(path);
      }
      if (!members.empty()) addPathFamily(paths, members);
    }
  });
  pathFamilies_ = families_.size();
}

/// Every lane is as long as the longest path, and takes paths until the next does not fit.
[[gnu::cold]] void YarnLayout::addPathFamily(const YarnPaths& paths, std::span<const int> members) {
  int height = 0;
  for (const int path : members) height = std::max(height, int(paths.links(path).size()));
  const auto forEachPlace = [&](auto visit) {
    int lane = 0;
    int step = 0;
    for (const int path : members) {
      const int size = int(paths.links(path).size());
      if (step + size > height) {
        ++lane;
        step = 0;
      }
      visit(path, lane, step);
      step += size;
    }
  };
  int width = 0;
  forEachPlace([&](int /*path*/, int lane, int /*step*/) { width = lane / kLanes + 1; });
  const int first = addFamily(Kind::Paths, 0, height, width, paths.isRing(members[0])).first;
  offsets_.resize(blocks_, buffer_->spares());
  forEachPlace([&](int path, int lane, int step) {
    const int* link = paths.links(path).data();
    for (const int particle : paths.particles(path)) {
      const int block = first + step++ * width + lane / kLanes;
      offsets_[block][lane % kLanes] = buffer_->offsetOf(particle);
      if (*link != YarnPaths::kNone)
        segmentOf_[*link - firstLink_] = kLanes * block + lane % kLanes;
      ++link;
    }
  });
}

[[gnu::cold]] void YarnLayout::addStrips(const DistanceConstraints& links) {
  const int slots = grid_.slots();
  for (int row = 0; row < grid_.rows; row += kStripRows) {
    const int groups = (grid_.rows - row + kLanes - 1) / kLanes;
    addFamily(Kind::Rows, row, kLanes * slots + int(grid_.polar), std::min(kStripWidth, groups),
              grid_.polar);
  }
  const size_t firstOfColumns = families_.size();
  for (int slot = 0; slot < slots; slot += kStripWidth) {
    addFamily(Kind::Columns, slot, grid_.rows + int(grid_.wraps),
              std::min(kStripWidth, slots - slot), grid_.wraps);
  }
  links.forEachStretchLink([&](int link, LinkEnds ends) {
    const int row = ends.a / grid_.columns;
    const int column = ends.a % grid_.columns;
    int& segment = segmentOf_[link - firstLink_];
    if (ends.b % grid_.columns == column) {
      const Family& strip = families_[firstOfColumns + column % slots / kStripWidth];
      const int block = strip.first + row * strip.width + column % slots - strip.start;
      segment = kLanes * block + column / slots;
    } else {
      const Family& strip = families_[row / kStripRows];
      segment = kLanes * (strip.first + column * strip.width) + row - strip.start;
    }
  });
}

int YarnLayout::particleAt(const Family& family, int index, int lane) const {
  if (family.kind == Kind::Paths) {
    const uint32_t offset = offsets_[family.first + index][lane];
    return offset == buffer_->spare() ? kNone : buffer_->particleAt(offset);
  }
  const int step = (family.isRings ? index % (family.count - family.width) : index) / family.width;
  const int across = index % family.width;
  const bool inRows = family.kind == Kind::Rows;
  const int row = inRows ? family.start + kLanes * across + lane : step;
  const int column = inRows ? step : grid_.column(family.start + across, lane);
  return row < grid_.rows && column < grid_.columns ? grid_.particle(row, column) : kNone;
}

int YarnLayout::linkOf(int segment) const {
  return firstLink_ + int(std::ranges::find(segmentOf_, segment) - segmentOf_.begin());
}

void YarnLayout::readPaths(const Family& family, Float4* buffer, Vec3x4* points) const {
  for (const Offsets4& at : std::span(offsets_).subspan(family.first, family.count)) {
    *points++ = gather(buffer, at);
  }
}

void YarnLayout::writePaths(const Family& family, const Vec3x4* points, Float4* buffer) const {
  for (const Offsets4& at : std::span(offsets_).subspan(family.first, family.count)) {
    scatter(*points++, buffer, at);
  }
}

void YarnLayout::readStrip(const Family& strip, const Vec3x4* position, Vec3x4* points) const {
  if (strip.kind == Kind::Columns) {
    copyRows(position + strip.start, grid_.slots(), points, strip.width, grid_.rows, strip.width);
  } else {
    forEachTile(grid_, strip, position, points,
                [](const auto& inGrid, const auto& inStrip) { transpose(inGrid, inStrip); });
  }
  if (strip.isRings) std::copy_n(points, strip.width, points + strip.count - strip.width);
}

void YarnLayout::writeStrip(const Family& strip, Vec3x4* points, Vec3x4* position) const {
  if (strip.isRings) std::copy_n(points + strip.count - strip.width, strip.width, points);
  if (strip.kind == Kind::Columns) {
    return copyRows(points, strip.width, position + strip.start, grid_.slots(), grid_.rows,
                    strip.width);
  }
  forEachTile(grid_, strip, position, static_cast<const Vec3x4*>(points),
              [](const auto& inGrid, const auto& inStrip) { transpose(inStrip, inGrid); });
}

}  // namespace cg
