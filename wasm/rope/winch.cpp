#include "rope/winch.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "math/scalar.h"

namespace cg {
namespace {

/// A segment is reeled in no shorter than this fraction of what it was built with.
constexpr double kLeastFraction = 0.02;

/// Lengthens the stretch between two points by up to `metres`, and returns by how much.
double respace(RopeState& rope, int first, int last, double metres, double least, double most) {
  const auto rest = rope.restLength.begin();
  const double before = std::accumulate(rest + first, rest + last, 0.0);
  const double after = metres < 0
                           ? std::max(before + metres, std::min(before, least * (last - first)))
                           : std::min(before + metres, std::max(before, most * (last - first)));
  const double scale = after / before;
  // Each point is moved before the neighbour that it moves towards.
  const int towards = scale < 1 ? 1 : -1;
  double toEnd = scale < 1 ? before : 0;
  for (int point = (scale < 1 ? first : last) + towards; point > first && point < last;
       point += towards) {
    toEnd -= towards * rest[std::min(point, point - towards)];
    const double fraction =
        std::min(1.0, towards * (1 - scale) * toEnd / rest[std::min(point, point + towards)]);
    for (std::vector<Vec3d>* list : {&rope.position, &rope.velocity})
      (*list)[point] = mix((*list)[point], (*list)[point + towards], fraction);
  }
  for (int segment = first; segment < last; ++segment) {
    rest[segment] *= scale;
    rope.segments[segment].maxLength *= scale;
  }
  return after - before;
}

}  // namespace

/// What is attached is drawn up to the start in turn, and is let out again in the reverse order.
[[gnu::cold]] void payOut(RopeState& rope, double metres, std::span<const uint8_t> isAttached,
                          double spacing) {
  int end = 0;
  while (end < int(rope.segments.size()) && rope.isWhole(end)) ++end;
  const int way = metres < 0 ? 1 : -1;
  for (int from = way > 0 ? 0 : end, to = from + way; to >= 0 && to <= end && metres * way < 0;
       to += way) {
    if (to > 0 && to < end && isAttached[to] == 0) continue;
    metres -=
        respace(rope, std::min(from, to), std::max(from, to), metres, kLeastFraction * spacing,
                to == 0 ? metres + rope.totalRestLength() : spacing);
    from = to;
  }
}

}  // namespace cg
