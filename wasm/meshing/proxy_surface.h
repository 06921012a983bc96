// The surface of a mesh that a proxy carries.
//
// Each vertex is bound to a point of a triangle, and its offset from there turns with the corners'
// frames. The triangle is curved as a quadratic patch, by a bulge on each edge that follows from
// how its ends have turned. That is Phong deformation (James 2020), less each bulge's part along
// its own edge, which would only slide the texture to and fro at a fold.
//
// Pinned vertices are skinned by their joints, just as they would be without cloth.
#pragma once

#include <span>
#include <vector>

#include "cloth/build/proxy.h"
#include "cloth/cloth.h"
#include "cloth/vertex_normals.h"
#include "meshing/mesh.h"
#include "meshing/particle_frames.h"
#include "meshing/shading_frames.h"

namespace cg {

/// Once it is made, nothing here allocates.
class ProxySurface {
 public:
  /// `cloth` must outlive it. The shading must have normals.
  ProxySurface(const Cloth& cloth, const MeshSource& source, std::vector<Binding> bindings,
               SourceShading shading);

  /// Takes metres for each vertex, from the shape that it was made with.
  void morph(std::span<const Vec3> offsets);
  /// Makes the triangles anew. Those that a tear runs through are left out.
  void layOut(Mesh& mesh);
  /// As in TriangleSurface.
  std::span<Float4> load(const ClothState& cloth, float blend) {
    return points_.load(cloth, blend);
  }
  /// The joints as they are drawn, for the caller to write. They start from the skin's origin, and
  /// end at the mesh's.
  [[nodiscard]] std::span<Frame> editJoints() { return joints_; }
  void write(Mesh& mesh);

  [[nodiscard]] const Binding& bindingOf(int vertex) const { return whole_[vertex]; }
  [[nodiscard]] CgTornMesh tornMesh() const {
    return {nullptr, 0, firstIndex_.data(), int(firstIndex_.size())};
  }

 private:
  /// All that the loop over the vertices reads.
  struct Rider {
    Binding binding;
    Triangle bulges;  ///< side i runs from corner i to the next
    Vec3 offset;
    Vec3 normal;
  };

  struct Pinned {
    int vertex;
    Influence influence;
  };

  void bind();
  void findBulges(const Frame* frames);

  const Cloth& cloth_;
  std::vector<Binding> whole_;
  std::vector<Vec3> first_;  ///< each vertex as it was made, from the skin's origin
  std::vector<Vec3> shape_;  ///< the same, as it is morphed
  std::vector<Float4> tangents_;
  std::vector<uint32_t> wholeIndices_;
  std::vector<Pinned> pinned_;

  std::vector<Rider> riders_;
  std::vector<uint32_t> firstIndex_;
  int shapeRevision_ = -1;  ///< that the riders were bound for

  // Scratch.
  VertexNormals points_;
  ParticleFrames frames_;
  std::vector<Float4> bulges_;  ///< a zero, and then four times each edge's sagitta
  std::vector<Frame> joints_;
};

}  // namespace cg
