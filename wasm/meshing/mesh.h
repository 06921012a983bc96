// Triangles in the packed form that a GPU takes. JavaScript views these very bytes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "geometry/aabb.h"
#include "math/vector.h"

namespace cg {

struct Uv {
  float u;
  float v;
};

/// The place in a list of indices of the next corner round the same triangle.
inline size_t nextCorner(size_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

struct Mesh {
  Vec3d origin;                 ///< in the world
  std::vector<Vec3> positions;  ///< from `origin`
  std::vector<Vec3> normals;
  /// Empty, or else xyz and a handedness for as many vertices as there is room for.
  std::vector<Float4> tangents;
  std::vector<Uv> uvs;
  std::vector<uint32_t> indices;
  /// Goes up whenever the counts, the UVs or the indices change, or a buffer moves.
  int revision = 0;

  /// A mesh that will grow reserves its memory first, so that a tick allocates nothing.
  void reserve(size_t vertexCount, size_t indexCount) {
    ++revision;  // first, because a buffer may move before memory runs out
    positions.reserve(vertexCount);
    normals.reserve(vertexCount);
    uvs.reserve(vertexCount);
    if (!tangents.empty()) tangents.resize(vertexCapacity());
    indices.reserve(indexCount);
  }

  /// Drops the triangles, and all but the first `vertices`. Their memory is kept.
  void clear(size_t vertices = 0) {
    positions.resize(vertices);
    normals.resize(vertices);
    uvs.resize(vertices);
    indices.clear();
    ++revision;
  }

  [[nodiscard]] size_t vertexCapacity() const {
    return std::min({positions.capacity(), normals.capacity(), uvs.capacity()});
  }

  /// Bounds `positions`, and so is relative to `origin`.
  [[nodiscard]] Aabb bounds() const {
    Float4 low = splat(std::numeric_limits<float>::max());
    Float4 high = -low;
    for (const auto [x, y, z] : positions) {
      low = min(low, Float4{x, y, z, 0});
      high = max(high, Float4{x, y, z, 0});
    }
    return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
  }

  /// Returns the new vertex's number. Its position and normal are written for each frame.
  int addVertex(Uv uv) {
    positions.push_back({});
    normals.push_back({});
    uvs.push_back(uv);
    return int(uvs.size()) - 1;
  }

  /// Corners go anticlockwise, seen from the front.
  void addTriangle(int a, int b, int c) {
    for (const int corner : {a, b, c}) indices.push_back(corner);
  }

  void addQuad(int a, int b, int c, int d) {
    addTriangle(a, b, c);
    addTriangle(a, c, d);
  }

  /// Has each triangle face the other way.
  void flipTriangles() {
    for (size_t first = 0; first < indices.size(); first += 3) {
      std::swap(indices[first + 1], indices[first + 2]);
    }
    ++revision;
  }

  void copyVertex(int from, int to) {
    positions[to] = positions[from];
    normals[to] = normals[from];
  }

  /// Writes a block's first `lanes` lanes to vertices that are `stride` apart.
  void writeBlock(int first, int stride, int lanes, const Vec3x4& position, const Vec3x4& normal) {
    for (int lane = 0; lane < lanes; ++lane) {
      positions[first + lane * stride] = getLane(position, lane);
      normals[first + lane * stride] = getLane(normal, lane);
    }
  }

  /// Gives back the memory that growing left spare, once the last triangle is added.
  void shrinkToFit() {
    positions.shrink_to_fit();
    normals.shrink_to_fit();
    uvs.shrink_to_fit();
    indices.shrink_to_fit();
  }
};

}  // namespace cg
