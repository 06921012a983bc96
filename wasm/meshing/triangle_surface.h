// The surface of any triangles, whole or torn.
//
// A torn triangle is not dropped, which would leave a staircase. It is drawn in pieces, each of
// which stays with its own corners and ends where the edges parted. The vertices at those ends are
// not simulated: each lies in the plane of a whole triangle at its corner, so it moves with the
// cloth that it belongs to and never stretches towards the far side.
#pragma once

#include <span>
#include <vector>

#include "cloth/tear/tearing.h"
#include "cloth/vertex_normals.h"
#include "meshing/mesh.h"
#include "meshing/shading_frames.h"

namespace cg {

class TriangleSurface {
 public:
  /// `mesh` has the triangles of the whole cloth.
  TriangleSurface(const MeshTopology& topology, const ClothDesc& desc,
                  std::span<const int> particleOf, const Mesh& mesh);

  /// After this, `layOut` allocates nothing.
  void reserveForTears(Mesh& mesh);
  /// Makes the triangles and the torn vertices anew.
  void layOut(const Tearing& tearing, Mesh& mesh);
  /// Takes each particle's point, `blend` of the way through the last tick. The caller may move
  /// them.
  std::span<Float4> load(const ClothState& cloth, float blend) {
    return normals_.load(cloth, blend);
  }
  /// Writes those points, with smooth normals unless there are `frames`. `handedness` is -1 for a
  /// mirrored cloth, and otherwise 1.
  void write(const Damage& damage, ShadingFrames* frames, float handedness, Mesh& mesh);

  /// See CgTornMesh. Whoever draws further attributes blends them by this.
  [[nodiscard]] CgTornMesh tornMesh() const {
    return {sources_.data(), int(sources_.size()), firstIndex_.data(), int(firstIndex_.size())};
  }

 private:
  /// It lies at the particle `corner`, plus so much of the steps from there to two other particles.
  struct TornVertex {
    int corner;
    int first;
    int second;
    float ofFirst;
    float ofSecond;
  };

  /// A fragment is a piece that is too small to draw.
  enum class Piece : uint8_t { Unknown, Drawn, Fragment };

  void findFragments(const Damage& damage);
  void addPieces(const Triangle& vertices, const Tearing& tearing, Mesh& mesh);
  /// Returns the new vertex, or MeshTopology::kNone if it has no triangle to lie in or no memory.
  int addTornVertex(int from, int to, const Tearing& tearing, Mesh& mesh);
  [[nodiscard]] int particleOf(int vertex) const {
    return particleOf_.empty() ? vertex : particleOf_[vertex];
  }

  const MeshTopology& topology_;
  std::span<const Vec3> rest_;
  std::span<const int> particleOf_;  ///< empty if each vertex is the particle of its number
  int wholeVertices_;
  /// For each vertex, -1 if its triangles face the other way from those of the topology.
  std::vector<int8_t> facing_;
  std::vector<Triangle> wholeTriangles_;
  size_t maxTornVertices_ = 0;

  // The present layout.
  std::vector<uint32_t> firstIndex_;
  std::vector<TornVertex> tornVertices_;
  std::vector<CgTornVertex> sources_;

  // Scratch.
  VertexNormals normals_;
  std::vector<Piece> pieceOf_;  ///< for each particle
  std::vector<int> flood_;
};

}  // namespace cg
