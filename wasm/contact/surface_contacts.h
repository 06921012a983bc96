// Keeps one surface from passing through others, or through itself: points against triangles, and
// edges against edges. A search gives each contact a normal, which serves for a few substeps.
#pragma once

#include <span>
#include <vector>

#include "contact/surface.h"
#include "geometry/aabb.h"

namespace cg {

/// The fraction of a tick that a search serves for. With normals any older than this, layers at
/// rest would rock on each other.
constexpr float kSearchSpan = 0.51F;

/// What one search looks for.
struct SurfaceSearch {
  float gap;        ///< m that the two are held apart, besides the radii of ropes
  float tolerance;  ///< m beyond that at which contacts are listed
  bool points;      ///< this surface's points against the other's triangles
  bool edges;
  bool triangles;  ///< this surface's triangles against the other's points
  /// If it is not empty, only this surface's leaves that are set in it are searched.
  std::span<const uint8_t> leaves{};
};

class SurfaceContacts {
 public:
  /// `surface` must outlive it.
  explicit SurfaceContacts(Surface& surface);

  [[nodiscard]] Surface& surface() const { return surface_; }
  [[nodiscard]] Forecast& forecast() { return forecast_; }

  void renewForecast();
  /// Drops the contacts, for searches between two moments of the tick.
  void beginSearch(float from, float until);
  /// Holds the surface all through that time, with the radius of a rope.
  [[nodiscard]] const Aabb& bounds() const { return bounds_; }
  /// Refits the surface, unless that has been done since the search began.
  void requireRefit();
  /// Adds this surface's contacts with another, or with itself. Both must have been refitted.
  void search(Surface& other, const SurfaceSearch& search);
  /// Solves the contacts for which the shorter of the two surfaces' substeps ends with `now`.
  void solve(Substep now) const;
  /// For a surface that only meets itself. Call it in each substep: it searches when it has to.
  void solveWithItself(const SurfaceSearch& wanted);

 private:
  struct Contact {
    BarycentricPoint site;
    BarycentricPoint otherSite;
    Surface* other;
    Vec3 normal;  ///< away from the other
    float gap;    ///< m along the normal, between the two in their own coordinates
  };

  void searchPacket(SimplexKind kind, std::span<const Surface::Element> elements, Surface& other,
                    const SurfaceSearch& search);

  Surface& surface_;
  Forecast forecast_;
  std::vector<Contact> contacts_;
  float searchedFrom_ = 0;
  float searchedUntil_ = 0;
  Aabb bounds_;
  bool isRefitted_ = false;
};

}  // namespace cg
