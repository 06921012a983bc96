#include "meshing/triangle_surface.h"

#include <algorithm>

#include "math/scalar.h"

namespace cg {
namespace {

/// A fragment with fewer particles than this, torn from a larger cloth, is not drawn.
constexpr size_t kMinFragmentParticles = 7;
/// A torn vertex further than this many sides from its triangle would magnify every wobble of it.
constexpr float kMaxLever = 6;
/// Memory is reserved for a torn vertex for every two triangles, and this many more.
constexpr size_t kSpareTornVertices = 16384;

}  // namespace

[[gnu::cold]] TriangleSurface::TriangleSurface(const MeshTopology& topology, const ClothDesc& desc,
                                               std::span<const int> particleOf, const Mesh& mesh)
    : topology_(topology),
      rest_(desc.rest),
      particleOf_(particleOf),
      wholeVertices_(int(mesh.positions.size())),
      facing_(wholeVertices_, 1),
      normals_(topology, desc.grid) {
  if (particleOf.empty()) return;
  const auto normalOf = [&](int a, int b, int c) {
    return cross(rest_[b] - rest_[a], rest_[c] - rest_[a]);
  };
  std::vector<Vec3> smooth(rest_.size());
  for (const auto [a, b, c] : topology.triangles) {
    for (const int corner : {a, b, c}) smooth[corner] += normalOf(a, b, c);
  }
  std::vector<float> agreement(wholeVertices_);
  for (size_t first = 0; first < mesh.indices.size(); first += 3) {
    const uint32_t* vertex = &mesh.indices[first];
    const Triangle corners{particleOf[vertex[0]], particleOf[vertex[1]], particleOf[vertex[2]]};
    if (std::ranges::min(corners) == MeshTopology::kNone) continue;
    const Vec3 normal = normalOf(corners[0], corners[1], corners[2]);
    for (int i = 0; i < 3; ++i) agreement[vertex[i]] += dot(normal, normalize(smooth[corners[i]]));
  }
  for (int vertex = 0; vertex < wholeVertices_; ++vertex) {
    if (agreement[vertex] < 0) facing_[vertex] = -1;
  }
}

[[gnu::cold]] void TriangleSurface::reserveForTears(Mesh& mesh) {
  const size_t triangles = mesh.indices.size() / 3;
  wholeTriangles_.resize(triangles);
  for (size_t index = 0; index < mesh.indices.size(); ++index) {
    wholeTriangles_[index / 3][index % 3] = int(mesh.indices[index]);
  }
  maxTornVertices_ = std::min(6 * triangles, triangles / 2 + kSpareTornVertices);
  tornVertices_.reserve(maxTornVertices_);
  sources_.reserve(maxTornVertices_);
  firstIndex_.reserve(triangles + 1);
  pieceOf_.resize(rest_.size());
  flood_.reserve(rest_.size());
  // A piece is drawn with two torn vertices, and is at most two triangles.
  mesh.reserve(wholeVertices_ + maxTornVertices_, 3 * (triangles + maxTornVertices_));
}

void TriangleSurface::findFragments(const Damage& damage) {
  std::ranges::fill(pieceOf_, Piece::Unknown);
  for (int seed = 0; seed < int(pieceOf_.size()); ++seed) {
    if (pieceOf_[seed] != Piece::Unknown) continue;
    pieceOf_[seed] = Piece::Drawn;
    flood_.assign(1, seed);
    bool torn = false;
    for (size_t next = 0; next < flood_.size(); ++next) {
      const int particle = flood_[next];
      for (const int edge : topology_.edgesAt[particle]) {
        const int other = topology_.edges[edge].other(particle);
        torn |= damage.broken(edge);
        if (damage.broken(edge) || pieceOf_[other] != Piece::Unknown) continue;
        pieceOf_[other] = Piece::Drawn;
        flood_.push_back(other);
      }
    }
    if (!torn || flood_.size() >= std::min(kMinFragmentParticles, pieceOf_.size() / 4)) continue;
    for (const int particle : flood_) pieceOf_[particle] = Piece::Fragment;
  }
}

void TriangleSurface::layOut(const Tearing& tearing, Mesh& mesh) {
  findFragments(tearing.damage());
  tornVertices_.clear();
  sources_.clear();
  firstIndex_.clear();
  mesh.clear(wholeVertices_);
  for (const Triangle& vertices : wholeTriangles_) {
    firstIndex_.push_back(mesh.indices.size());
    if (tearing.isWhole()) {
      mesh.addTriangle(vertices[0], vertices[1], vertices[2]);
    } else {
      addPieces(vertices, tearing, mesh);
    }
  }
  firstIndex_.push_back(mesh.indices.size());
}

void TriangleSurface::addPieces(const Triangle& vertices, const Tearing& tearing, Mesh& mesh) {
  const auto vertex = [&](int corner) { return vertices[corner % 3]; };
  std::array<bool, 3> parted{};
  for (int side = 0; side < 3; ++side) {
    const int a = particleOf(vertex(side));
    const int b = particleOf(vertex(side + 1));
    const int edge =
        std::min(a, b) == MeshTopology::kNone ? MeshTopology::kNone : topology_.edgeBetween(a, b);
    if (edge == MeshTopology::kNone) return;  // it has no area
    parted[side] = tearing.damage().broken(edge);
  }
  const auto isDrawn = [&](int corner) {
    return pieceOf_[particleOf(vertex(corner))] == Piece::Drawn;
  };
  if (!parted[0] && !parted[1] && !parted[2]) {
    if (isDrawn(0)) mesh.addTriangle(vertex(0), vertex(1), vertex(2));
    return;
  }
  // A piece runs from one parted side to the next.
  for (int side = 0; side < 3; ++side) {
    if (!parted[side] || !isDrawn(side + 1)) continue;
    const int first = side + 1;
    int last = first;
    while (!parted[last % 3]) ++last;
    const int start = addTornVertex(vertex(first), vertex(side), tearing, mesh);
    const int end = addTornVertex(vertex(last), vertex(last + 1), tearing, mesh);
    if (start == MeshTopology::kNone || end == MeshTopology::kNone) continue;
    if (last == first) {
      mesh.addTriangle(start, vertex(first), end);
    } else if (last == first + 1) {
      mesh.addQuad(start, vertex(first), vertex(last), end);
    } else {  // the tip of a tear, which opens from the far corner
      mesh.addTriangle(start, vertex(first), vertex(first + 1));
      mesh.addTriangle(vertex(first + 1), vertex(last), end);
    }
  }
}

int TriangleSurface::addTornVertex(int from, int to, const Tearing& tearing, Mesh& mesh) {
  if (tornVertices_.size() == maxTornVertices_) return MeshTopology::kNone;
  const int corner = particleOf(from);
  const float along = tearing.partedAt(topology_.edgeBetween(corner, particleOf(to)), corner);
  const Vec3d wanted = toDouble(rest_[particleOf(to)] - rest_[corner]);

  TornVertex best{};
  double shortestLever = kMaxLever;
  for (const int triangle : topology_.trianglesAt[corner]) {
    if (tearing.damage().torn(triangle)) continue;
    const Triangle corners = topology_.triangles[triangle];
    const int first = corners[0] == corner ? corners[1] : corners[0];
    const int second = corners[2] == corner ? corners[1] : corners[2];
    const Vec3d u = toDouble(rest_[first] - rest_[corner]);
    const Vec3d v = toDouble(rest_[second] - rest_[corner]);
    const Vec3d normal = cross(u, v);
    if (dot(normal, normal) == 0) continue;
    const double ofFirst = dot(cross(wanted, v), normal) / dot(normal, normal);
    const double ofSecond = dot(cross(u, wanted), normal) / dot(normal, normal);
    // A triangle on the far side of the corner may be folded away, so one beside the vertex is
    // better.
    const double lever = std::abs(ofFirst) + std::abs(ofSecond) - (ofFirst + ofSecond) / 2;
    if (lever >= shortestLever) continue;
    shortestLever = lever;
    best = {corner, first, second, float(ofFirst) * along, float(ofSecond) * along};
  }
  if (shortestLever == kMaxLever) return MeshTopology::kNone;
  tornVertices_.push_back(best);
  sources_.push_back({uint32_t(from), uint32_t(to), along});
  const Uv a = mesh.uvs[from];
  const Uv b = mesh.uvs[to];
  return mesh.addVertex({mix(a.u, b.u, along), mix(a.v, b.v, along)});
}

void TriangleSurface::write(const Damage& damage, ShadingFrames* frames, float handedness,
                            Mesh& mesh) {
  normals_.update(damage);
  const Float4* points = normals_.points().data();
  const Float4* normals = normals_.normalize().data();
  for (int vertex = 0; vertex < wholeVertices_; ++vertex) {
    const int particle = particleOf(vertex);
    if (particle == MeshTopology::kNone) continue;
    mesh.positions[vertex] = fromPoint(points[particle]);
    const Float4 normal = normals[particle] * (float(facing_[vertex]) * handedness);
    mesh.normals[vertex] = any(normal != 0) ? fromPoint(normal) : Vec3{0, 1, 0};
  }
  if (frames != nullptr) frames->write(handedness, mesh);
  for (size_t index = 0; index < tornVertices_.size(); ++index) {
    const auto [corner, first, second, ofFirst, ofSecond] = tornVertices_[index];
    const Float4 here = points[corner];
    mesh.positions[wholeVertices_ + index] =
        fromPoint(here + (points[first] - here) * ofFirst + (points[second] - here) * ofSecond);
    const uint32_t from = sources_[index].from;
    mesh.normals[wholeVertices_ + index] = mesh.normals[from];
    if (!mesh.tangents.empty()) mesh.tangents[wholeVertices_ + index] = mesh.tangents[from];
  }
}

}  // namespace cg
