// Distances along the cloth, against the straight line and the way round a slit.
#include "cloth/constraints/geodesics.h"

#include <vector>

#include "support.h"

namespace cg {
namespace {

constexpr int kSide = 31;

struct Flat {
  std::vector<Vec3> rest;
  std::vector<Triangle> triangles;
};

Flat flatSquare() {
  const Triangles grid = gridOfTriangles(kSide);
  Flat flat;
  for (const Vec3d point : grid.positions) flat.rest.push_back(toFloat(point));
  for (size_t i = 0; i < grid.indices.size(); i += 3) {
    flat.triangles.push_back(
        {int(grid.indices[i]), int(grid.indices[i + 1]), int(grid.indices[i + 2])});
  }
  return flat;
}

std::vector<Tether> tethersTo(int pin, const Flat& flat, const MeshTopology& topology,
                              const Damage& damage) {
  std::vector<float> inverseMass(flat.rest.size(), 1);
  inverseMass[pin] = 0;
  return findTethers(topology, flat.rest, inverseMass, damage);
}

TEST(Geodesics, FindsTheStraightLineOnWholeCloth) {
  const Flat flat = flatSquare();
  const int pin = kSide / 2;
  const std::vector<Tether> found =
      tethersTo(pin, flat, MeshTopology(kSide * kSide, flat.triangles), {});
  for (size_t particle = 0; particle < found.size(); ++particle) {
    const float straight = length(flat.rest[particle] - flat.rest[pin]);
    EXPECT_EQ(found[particle].anchor, pin);
    EXPECT_GE(found[particle].length, straight);
    // Close by, the way between two corners is all that there is.
    EXPECT_LE(found[particle].length, 1.02F * straight + 0.08F);
  }
}

TEST(Geodesics, TakesSixTicksAndCanBeResumedFromItsState) {
  const Flat flat = flatSquare();
  const MeshTopology topology(kSide * kSide, flat.triangles);
  std::vector<float> inverseMass(flat.rest.size(), 1);
  inverseMass[7] = 0;
  GeodesicSearch search;
  Geodesics(topology, flat.rest, search).start(inverseMass);
  for (int tick = 1; tick <= Geodesics::kTicks; ++tick) {
    Geodesics resumed(topology, flat.rest, search);
    resumed.rebuildFront();
    EXPECT_EQ(resumed.proceed({}), tick == Geodesics::kTicks);
  }
  const std::vector<Tether> atOnce = tethersTo(7, flat, topology, {});
  for (size_t particle = 0; particle < atOnce.size(); ++particle) {
    EXPECT_EQ(search.found[particle].length, atOnce[particle].length);
  }
}

TEST(Geodesics, GoesRoundASlit) {
  const Flat flat = flatSquare();
  const MeshTopology topology(kSide * kSide, flat.triangles);
  // Between rows 10 and 11, from the left edge to column 20.
  Damage damage{std::vector<uint8_t>(topology.edges.size()),
                std::vector<uint8_t>(topology.triangles.size())};
  std::fill_n(damage.tornTriangle.begin() + 2 * 10 * (kSide - 1), 2 * 20, 1);
  const std::vector<Tether> found = tethersTo(0, flat, topology, damage);
  const Vec3 tipAbove = flat.rest[10 * kSide + 20];
  const Vec3 tipBelow = flat.rest[11 * kSide + 20];
  for (const int particle : {11 * kSide, 20 * kSide + 5, 30 * kSide}) {
    const float round = length(tipAbove - flat.rest[0]) + length(tipBelow - tipAbove) +
                        length(flat.rest[particle] - tipBelow);
    EXPECT_GE(found[particle].length, 0.995F * round);
    EXPECT_LE(found[particle].length, 1.05F * round);
  }
}

}  // namespace
}  // namespace cg
