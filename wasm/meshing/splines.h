// Vertices that are only drawn, on smooth curves through others.
//
// Each curve is a cubic between two vertices. It leaves each along the bisector of the sides that
// meet there, so it is a Catmull-Rom spline where they are of one length, and does not loop where
// they are not.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "meshing/mesh.h"

namespace cg {

/// Four vertices in a line, of which the curve joins the middle two. Where the line ends or has a
/// corner, the outer vertex is the middle one again.
struct Segment {
  int before;
  int from;
  int to;
  int after;
};

struct CurveLimits {
  static constexpr float kNoLimit = std::numeric_limits<float>::lowest();

  /// For each vertex, from 0 on a seam to 1. A seam stays straight, so that its sides still meet.
  /// It may be empty.
  std::span<const float> freedom{};
  /// No curve dips below this height, where there may be a floor.
  float lowest = kNoLimit;

  [[nodiscard]] float freedomOf(int vertex) const { return freedom.empty() ? 1 : freedom[vertex]; }
};

class Splines {
 public:
  /// Adds the vertices that cut a segment into `steps`, in order, and returns the first. Later
  /// segments may run through them.
  int add(Segment segment, int steps, Mesh& mesh);

  void write(const CurveLimits& limits, Mesh& mesh) const;
  /// Takes a value for each vertex of the mesh, and fills in those of the added ones.
  template <class Value>
  void interpolate(std::span<Value> values) const {
    for (const auto& [segment, steps, first] : curves_) {
      const Value start = values[segment.from];
      const Value rise = (values[segment.to] - start) * (1 / float(steps));
      for (int step = 1; step < steps; ++step)
        values[first + step - 1] = start + rise * float(step);
    }
  }

 private:
  struct Curve {
    Segment segment;
    int steps;
    int first;
  };

  std::vector<Curve> curves_;
};

}  // namespace cg
