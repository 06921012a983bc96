// Keeps a cloth out of solids. In each substep, each solid finds the leaves that it is near.
//
// On a round solid the particles alone are enough: each is lifted by as much as the cloth between
// it and its neighbours would sag into the solid. Only what is sharp beside the spacing meets the
// edges and triangles too.
#pragma once

#include <vector>

#include "contact/feature_queue.h"
#include "contact/mesh_cache.h"
#include "contact/planes.h"
#include "contact/threading.h"

namespace cg {

class SolidContacts {
 public:
  /// Both must outlive it. The second is its state.
  SolidContacts(Surface& surface, std::vector<MeshCache>& meshCaches);
  /// Call it before the surface first meets a mesh.
  void prepareForMeshes() { caches_.prepare(); }
  /// Takes up a change of the surface's rest shape.
  void updateRest();

  /// m from the cloth at which solids are looked for.
  [[nodiscard]] float reach() const;
  void beginTick();
  /// The surface must be loaded, for these two. This returns whether any edge is stretched as if it
  /// were snagged. If it `letsGo`, still solids let go of those for the rest of the tick.
  bool findSnags(bool letsGo);
  /// So far in this tick, no particle has been `pushed` further than so many metres at once.
  void beginSubstep(float pushed);
  /// Finds the particles' planes on a solid.
  void meet(const Collider& collider, WorkAccount& work);
  /// Pushes the particles out of all that have been met, and then the edges and triangles.
  void solveNormals(WorkAccount& work);
  /// Once for each particle, by all that solids have pushed it. If other contacts have moved
  /// it, it is first put back in front of its planes.
  void applyFriction();
  /// Takes back whatever has gone into the solids since they were met.
  void guard(WorkAccount& work);

 private:
  struct Leaf {
    Float4
        spans;  ///< m at rest, from the middle of the largest triangle at each point to its corners
    std::array<Node*, kLanes> nodes;
    float stretchedSpan = 0;  ///< m; 0 until it is needed
    float travelled = 0;      ///< m near meshes in this tick, by any of its corners
    bool hasPlanes = false;
    bool isBySolid = false;  ///< one that is neither the floor nor part of a body
    PlanePair planes{};
  };

  /// A solid that has to meet a leaf's edges and triangles.
  struct Sharp {
    const Collider* collider;
    int leaf;
    bool isDue = true;
  };

  /// One leaf's points, as one solid sees them.
  struct Meeting;

  [[nodiscard]] Float4 currentSpans(int leaf);
  /// Calls `visit()` for each leaf within `reach` metres of the solid's core, with `meeting` set.
  template <class Visit>
  void forEachLeafNear(Meeting& meeting, const Box& core, float reach, WorkAccount& work,
                       Visit visit);
  /// For the leaves that something else has pushed since.
  void solvePlanesAgain();
  /// Returns whether any leaf was due.
  bool meetFeatures(WorkAccount& work);
  /// Null unless the solid runs through the cloth near the leaf.
  [[nodiscard]] const Threading* threadingOf(const Meeting& meeting) const;
  [[nodiscard]] bool isSharpAt(const Meeting& meeting);
  [[nodiscard]] float clearanceIn(int leaf) const;  ///< m
  void findConvexPlanes(const Meeting& meeting);
  /// m by which a convex solid stands back for each particle, because its pin is inside.
  [[nodiscard]] Float4 insetsFor(const Meeting& meeting, Float4 clearance) const;
  /// Returns whether any of the mesh's features is near the leaf.
  bool findMeshPlanes(const Meeting& meeting, WorkAccount& work);
  void queueConvexFeatures(int leaf, FeatureQueue& queue, WorkAccount& work);
  void queueMeshFeatures(int leaf, FeatureQueue& queue);
  void offerPlane(const Meeting& meeting, const Vec3x4& normal, Float4 before, Float4 after,
                  Float4 clearance);

  Surface& surface_;
  std::vector<Leaf> leaves_;
  Adjacency edgesAt_;         ///< for each leaf, the edges that its points are on
  std::vector<float> spans_;  ///< for each point; see Leaf::spans
  float longestSpan_ = 0;
  MeshCaches caches_;

  // Scratch.
  std::vector<Box> boxes_;              ///< for each node, round its paths at the last refit
  std::vector<Vec3x4> fitted_;          ///< where the particles were then
  bool isFitted_ = false;               ///< in this tick
  float drift_ = 0;                     ///< m that any has gone since
  std::vector<int> touched_;            ///< the leaves that have planes
  std::vector<Float4> checked_;         ///< for each point, where features last met it
  Box squeezed_;                        ///< round the particles that are
  std::vector<const Collider*> noted_;  ///< in this substep, those that take pushes or give events
  std::vector<Sharp> sharp_;            ///< in this substep, solid by solid
  std::vector<Threading> threadings_;   ///< in this tick
};

}  // namespace cg
