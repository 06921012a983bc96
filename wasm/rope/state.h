// A rope's state. Its points are doubles, in the world's own coordinates.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "contact/warm_start.h"
#include "rope/chain.h"
#include "rope/pins.h"
#include "world/state_archive.h"

namespace cg {

/// What a rope is like at one point, and in the segment after it. See CgPointSettings.
struct PointSettings {
  double diameter = 0.05;
  double twist = 0;
  double mass = 0.1;
  double damping = 0.2;
  double stretchiness = 0;
  double stretchCompliance = 0;
  double snapPoint = 0;
  double breakForce = 0;
  Vec3d acceleration{};
  int32_t collides = 1;  ///< a flag, as is `falls`; both are four bytes wide, to leave no padding
  int32_t falls = 1;
};

/// Each list has an entry for each point, but for `segments`, `restLength`, `contactPush` and
/// `pins`.
struct RopeState {
  explicit RopeState(size_t points)
      : settings(points),
        position(points),
        velocity(points),
        segments(points - 1),
        restLength(points - 1),
        contactPush(2 * points),
        calmPlaces(points),
        previousPosition(points),
        frames(points) {}

  std::vector<PointSettings> settings;
  std::vector<Vec3d> position;
  std::vector<Vec3d> velocity;
  std::vector<ChainSegment> segments;
  std::vector<double> restLength;  ///< m. They are all alike, until the rope is reeled in or out.
  double toPayOut = 0;             ///< m in the next tick; negative to reel in
  /// kg m, by which each point's contact, and then its segment's, pushed in the last substep. The
  /// next one's friction depends on it.
  std::vector<double> contactPush;
  std::vector<WarmStart> warmStarts;
  int substeps = 0;  ///< of the last tick, which those pushes and the segments' pulls are for
  double loadedSubsteps = 0;  ///< see Rope::updateLoadedSubsteps
  PinList pins;
  std::vector<Vec3d> calmPlaces;  ///< see Body::staysWithin

  std::vector<Vec3d> previousPosition;  ///< at the tick before, for drawing between ticks
  std::vector<Vec3> frames;             ///< see frames.h

  void visit(StateArchive& archive) {
    archive.state(settings, segments, restLength, toPayOut, contactPush, warmStarts, substeps,
                  loadedSubsteps, velocity, position, calmPlaces);
    archive.unhashed(previousPosition, frames);
    pins.visitState(archive);
  }

  [[nodiscard]] bool isWhole(int segment) const { return segments[segment].maxLength > 0; }
  /// m, with the broken segments.
  [[nodiscard]] double totalRestLength() const {
    return std::accumulate(restLength.begin(), restLength.end(), 0.0);
  }
  [[nodiscard]] double longestRestLength() const { return std::ranges::max(restLength); }
  [[nodiscard]] double lengthOf(int segment) const {
    return length(position[segment + 1] - position[segment]);
  }
};

}  // namespace cg
