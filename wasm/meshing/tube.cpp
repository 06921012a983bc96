#include "meshing/tube.h"

#include <algorithm>
#include <stdexcept>

#include "rope/frames.h"

namespace cg {
namespace {

/// A rope in more pieces than this is drawn with open ends on the rest.
constexpr int kMaxCappedPieces = 64;

}  // namespace

[[gnu::cold]] Tube::Tube(int points, const TubeShape& shape, Mesh& mesh)
    : profile_(shape.profile), cap_(shape.cap), subdivisions_(shape.subdivisions) {
  // This is the most that the mesh can hold, however the rope is broken.
  const uint64_t capRings = 2 * cap_.size() * std::min(kMaxCappedPieces, points / 2);
  const uint64_t rings = uint64_t(points - 1) * subdivisions_ + 1 + capRings;
  const uint64_t indices = 6 * rings * (profile_.size() - 1);
  if (indices > INT32_MAX) throw std::length_error("A mesh's counts are 32-bit numbers.");
  mesh.reserve(rings * profile_.size(), indices);
  pieces_.reserve(points / 2);
}

void Tube::layOut(std::span<const ChainSegment> segments, Mesh& mesh) {
  const int count = int(segments.size());
  pieces_.clear();
  mesh.clear();
  for (int first = 0, last = 0; first < count; first = ++last) {
    while (last < count && segments[last].maxLength > 0) ++last;
    if (last == first) continue;
    pieces_.push_back({first, last, pieces_.size() < kMaxCappedPieces});
    const int capRings = pieces_.back().capped ? int(cap_.size()) : 0;
    const float firstV = float(first) / float(count);
    const float lastV = float(last) / float(count);
    addRings(capRings, firstV, firstV, mesh);
    addRings((last - first) * subdivisions_ + 1, firstV, lastV, mesh);
    addRings(capRings, lastV, lastV, mesh);
  }
}

void Tube::addRings(int count, float firstV, float lastV, Mesh& mesh) const {
  const int round = int(profile_.size());
  for (int ring = 0; ring < count; ++ring) {
    const float v = mix(firstV, lastV, float(ring) / float(std::max(1, count - 1)));
    for (int corner = 0; corner < round; ++corner) {
      const int here = mesh.addVertex({profile_[corner].u, v});
      // A sharp corner stands twice, with nothing between.
      if (ring == 0 || corner == 0 || profile_[corner].u == profile_[corner - 1].u) continue;
      mesh.addQuad(here - round - 1, here - round, here, here - 1);
    }
  }
}

int Tube::writeRing(int vertex, const Ring& ring, OutlinePoint cap, Mesh& mesh) const {
  const Vec3 centre = ring.centre + ring.tangent * (cap.y * ring.radius);
  const Vec3 x = ring.x * (cap.x * ring.radius);
  const Vec3 y = ring.y * (cap.x * ring.radius);
  const Vec3 normalX = ring.x * cap.normalX;
  const Vec3 normalY = ring.y * cap.normalX;
  const Vec3 normalAlong = ring.tangent * cap.normalY;
  Vec3* position = &mesh.positions[vertex];
  Vec3* normal = &mesh.normals[vertex];
  for (const OutlinePoint& corner : profile_) {
    *position++ = centre + x * corner.x + y * corner.y;
    *normal++ = normalAlong + normalX * corner.normalX + normalY * corner.normalY;
  }
  return vertex + int(profile_.size());
}

int Tube::writeCap(int vertex, const Ring& end, float outwards, Mesh& mesh) const {
  for (size_t ring = 0; ring < cap_.size(); ++ring) {
    OutlinePoint cap = cap_[outwards > 0 ? ring : cap_.size() - 1 - ring];
    cap.y *= outwards;
    cap.normalY *= outwards;
    vertex = writeRing(vertex, end, cap, mesh);
  }
  return vertex;
}

void Tube::write(std::span<const Vec3> points, std::span<const Vec3> normals,
                 std::span<const PointSettings> settings, Mesh& mesh) const {
  constexpr OutlinePoint kPlain{.x = 1, .y = 0, .normalX = 1, .normalY = 0, .u = 0};
  constexpr double kRadiansPerDegree = kPi / 180;
  int vertex = 0;
  int twistedTo = 0;
  double twist = 0;  // degrees
  for (const Piece& piece : pieces_) {
    const auto slopeAt = [&](int point) {
      const int before = std::max(point - 1, piece.first);
      const int after = std::min(point + 1, piece.last);
      return (points[after] - points[before]) * (1 / float(after - before));
    };
    for (int point = piece.first; point < piece.last; ++point) {
      while (twistedTo < point) twist += settings[twistedTo++].twist;
      const Vec3 chord = points[point + 1] - points[point];
      const Vec3 linear = slopeAt(point);
      const Vec3 cubic = linear + slopeAt(point + 1) - chord * 2.0F;
      const Vec3 square = chord - linear - cubic;
      const int rings = subdivisions_ + (point + 1 == piece.last ? 1 : 0);
      for (int step = 0; step < rings; ++step) {
        const float t = float(step) / float(subdivisions_);
        Ring ring{};
        ring.centre = points[point] + (linear + (square + cubic * t) * t) * t;
        ring.tangent = directionOf(linear + (square * 2.0F + cubic * (3 * t)) * t);
        ring.radius = float(mix(settings[point].diameter, settings[point + 1].diameter, t) / 2);
        ring.x = perpendicularTo(ring.tangent, mix(normals[point], normals[point + 1], t));
        if (const double turn = (twist + settings[point].twist * t) * kRadiansPerDegree;
            turn != 0) {
          ring.x = ring.x * cos(turn) + cross(ring.tangent, ring.x) * sin(turn);
        }
        ring.y = cross(ring.tangent, ring.x);
        if (piece.capped && point == piece.first && step == 0)
          vertex = writeCap(vertex, ring, -1, mesh);
        vertex = writeRing(vertex, ring, kPlain, mesh);
        if (piece.capped && step == subdivisions_) vertex = writeCap(vertex, ring, 1, mesh);
      }
    }
  }
}

}  // namespace cg
