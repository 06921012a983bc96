// Keeps a cloth's edges and triangles out of solids, and its particles out of meshes. A search
// gives each contact a tangent plane, which serves until the cloth has slid some way along it.
#pragma once

#include <vector>

#include "contact/broad_phase.h"
#include "contact/surface.h"

namespace cg {

class SolidContacts {
 public:
  /// `surface` must outlive it.
  explicit SolidContacts(Surface& surface);

  /// Searches if the planes are out of date, as they always are when a tick begins. Returns how far
  /// the cloth moves in a substep relative to the solids that it is near, in metres.
  float update(const ColliderSet& colliders, bool mustSearch);
  void solve();
  void clear() { contacts_.clear(); }
  [[nodiscard]] bool isNear() const { return !contacts_.empty(); }
  template <class Visit>
  void forEachSite(Visit visit) const {
    for (const Contact& contact : contacts_) visit(contact.site);
  }

 private:
  struct Contact {
    BarycentricPoint site;
    Vec3 normal;
    float height;  ///< m, of the plane along its normal, as if at the start of the tick
    Vec3 move;     ///< m, of the solid's surface in a whole tick
    float friction;
    bool rocks;           ///< it is an edge or a triangle, on a sharp edge or corner
    bool letsGo = false;  ///< in this substep
  };

  class Search;

  [[nodiscard]] bool needsPlanes(const Collider& collider) const;
  /// m that the cloth may slide along a plane, or stray from its forecast.
  [[nodiscard]] float tolerance() const;
  void search(const ColliderSet& colliders);

  Surface& surface_;
  Forecast forecast_;
  std::vector<Contact> contacts_;
  float longestMove_ = 0;     ///< m
  bool foundInside_ = false;  ///< since the last search
  int nextSearch_ = 0;        ///< a substep
};

}  // namespace cg
