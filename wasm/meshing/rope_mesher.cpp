#include "meshing/rope_mesher.h"

namespace cg {
namespace {

/// A pin that is drawn off its point takes this many more along on each side, less and less.
constexpr int kPinFalloffPoints = 8;

}  // namespace

[[gnu::cold]] RopeMesher::RopeMesher(const Rope& rope, int frame, int revision)
    : Mesher(frame),
      rope_(rope),
      tube_(rope.desc().points, rope.desc().tube, mesh_),
      points_(rope.desc().points) {
  mesh_.revision += revision;
}

std::unique_ptr<Mesher> RopeMesher::forRebuilt(const Body& body) const {
  return std::make_unique<RopeMesher>(static_cast<const Rope&>(body), frame(), mesh_.revision);
}

void RopeMesher::write(float blend) {
  const RopeState& rope = rope_.state();
  if (breakRevision_ != rope_.breakRevision()) {
    breakRevision_ = rope_.breakRevision();
    tube_.layOut(rope.segments, mesh_);
  }
  const auto blended = [&](size_t point) {
    return mix(rope.position[point], rope.previousPosition[point], double(1 - blend));
  };
  mesh_.origin = blended(0);
  for (const RopePin& pin : rope.pins.all()) {
    if (pin.holds() && pin.point == 0) mesh_.origin = pin.shown;
  }
  for (size_t point = 0; point < points_.size(); ++point) {
    points_[point] = toFloat(blended(point) - mesh_.origin);
  }
  movePointsOntoPins();
  tube_.write(points_, rope.frames, rope.settings, mesh_);
}

void RopeMesher::hashShown(Hash& hash) {
  for (const RopePin& pin : rope_.state().pins.all()) hash.addEach(pin.mode, pin.shown);
}

/// The blend of two ticks is behind a pin that has moved since, and the mesh must not be.
void RopeMesher::movePointsOntoPins() {
  const RopeState& rope = rope_.state();
  // The second round puts back the points that a neighbouring pin has drawn aside.
  for (const int reach : {kPinFalloffPoints, 0}) {
    for (const RopePin& pin : rope.pins.all()) {
      if (!pin.holds()) continue;
      const Vec3 shift = toFloat(pin.shown - mesh_.origin) - points_[pin.point];
      points_[pin.point] += shift;
      for (const int side : {-1, 1}) {
        for (int step = 1; step <= reach; ++step) {
          const int point = pin.point + side * step;
          const bool onRope = point >= 0 && point < int(points_.size());
          if (!onRope || !rope.isWhole(std::min(point, point - side))) break;
          points_[point] += shift * (1 - float(step) / (kPinFalloffPoints + 1));
        }
      }
    }
  }
}

}  // namespace cg
