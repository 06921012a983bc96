#include "rope/path.h"

#include "math/scalar.h"

namespace cg {
namespace {

constexpr int kChordsPerSpan = 512;

/// Calls `visit(from, to)` for each short chord of the path, in order.
template <class Visit>
void forEachChord(std::span<const ControlPoint> path, Visit visit) {
  for (size_t span = 1; span < path.size(); ++span) {
    const Vec3d start = path[span - 1].position;
    const Vec3d end = path[span].position - start;
    const Vec3d leaving = path[span - 1].handleOut;
    const Vec3d arriving = end + path[span].handleIn;
    Vec3d from = start;
    for (int chord = 1; chord <= kChordsPerSpan; ++chord) {
      const double t = double(chord) / kChordsPerSpan;
      const double s = 1 - t;
      const Vec3d to =
          start + leaving * (3 * s * s * t) + arriving * (3 * s * t * t) + end * (t * t * t);
      visit(from, to);
      from = to;
    }
  }
}

}  // namespace

double pathLength(std::span<const ControlPoint> path) {
  double total = 0;
  forEachChord(path, [&](Vec3d from, Vec3d to) { total += length(to - from); });
  return total;
}

[[gnu::cold]] std::vector<Vec3d> samplePath(std::span<const ControlPoint> path, int count) {
  const double spacing = pathLength(path) / (count - 1);
  std::vector<Vec3d> points(count, path.back().position);
  points[0] = path.front().position;
  int next = 1;
  double covered = 0;
  forEachChord(path, [&](Vec3d from, Vec3d to) {
    const double chord = length(to - from);
    for (; next + 1 < count && next * spacing < covered + chord; ++next) {
      points[next] = mix(from, to, (next * spacing - covered) / chord);
    }
    covered += chord;
  });
  return points;
}

}  // namespace cg
