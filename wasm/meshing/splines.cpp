#include "meshing/splines.h"

#include "math/scalar.h"

namespace cg {

[[gnu::cold]] int Splines::add(Segment segment, int steps, Mesh& mesh) {
  const int first = int(mesh.uvs.size());
  if (steps > 1) curves_.push_back({segment, steps, first});
  const Uv from = mesh.uvs[segment.from];
  const Uv to = mesh.uvs[segment.to];
  for (int step = 1; step < steps; ++step) {
    const float t = float(step) / float(steps);
    mesh.addVertex({mix(from.u, to.u, t), mix(from.v, to.v, t)});
  }
  return first;
}

void Splines::write(const CurveLimits& limits, Mesh& mesh) const {
  Vec3* positions = mesh.positions.data();
  Vec3* normals = mesh.normals.data();
  const Float4 floor{CurveLimits::kNoLimit, limits.lowest, CurveLimits::kNoLimit, 0};
  for (const auto& [segment, steps, first] : curves_) {
    const auto [before, from, to, after] = segment;
    const Float4 start = toPoint(positions[from]);
    const Float4 end = toPoint(positions[to]);
    const Float4 chord = end - start;
    const Float4 in = start - toPoint(positions[before]);
    const Float4 out = toPoint(positions[after]) - end;
    const Float4 toChord =
        sqrt(dot(chord, chord) / (Float4{dot(in, in), dot(out, out), 1, 1} + 1e-18F));
    // Second differences. An end with no neighbour bends as the other does.
    Float4 startBend = before == from ? Float4{} : chord - in * toChord[0];
    Float4 endBend = after == to ? startBend : out * toChord[1] - chord;
    if (before == from) startBend = endBend;
    startBend *= limits.freedomOf(from) / 2;
    endBend *= limits.freedomOf(to) / 2;

    const Float4 startNormal = toPoint(normals[from]);
    const Float4 turn = toPoint(normals[to]) - startNormal;
    const float stride = 1 / float(steps);
    for (int step = 1; step < steps; ++step) {
      const float t = float(step) * stride;
      const Float4 sag = (startBend + (endBend - startBend) * t) * (1 - t);
      const Float4 normal = startNormal + turn * t;
      storePoint(positions[first + step - 1], max(start + (chord - sag) * t, floor));
      storePoint(normals[first + step - 1], normal / sqrt(dot(normal, normal) + kTinySquare));
    }
  }
}

}  // namespace cg
