// The module checks for memory before it makes anything. These hold its bounds to what is really
// taken.
#include <numbers>

#include "cloth/memory_needed.h"
#include "heap.h"
#include "meshing/cloth_mesher.h"
#include "rope/memory_needed.h"
#include "support.h"

namespace cg {
namespace {

void expectEachChangeFits(World::Entry& entry) {
  auto& body = static_cast<ClothBody&>(*entry.body);
  const auto expectFits = [&](const char* what, uint64_t bound, auto work) {
    const auto workAndPrepare = [&] {
      work();
      entry.mesher->prepare();
    };
    EXPECT_LE(peakOf(workAndPrepare), bound) << what;
  };
  const auto forParts = [&](ClothParts parts) {
    return memoryForParts(body, entry.mesher->mesh().indices.size() / 3, parts);
  };
  const int last = body.particleCount() - 1;
  expectFits("grab", body.memoryToGrab(last), [&] { body.grab(last, {}); });
  expectFits("pose", forParts({.skinning = true}), [&] { body.teleport(); });
  const Environment environment{};
  expectFits("show", forParts({.correction = true}), [&] {
    EXPECT_FALSE(static_cast<ClothMesher&>(*entry.mesher).editShownPose(environment).empty());
  });
  expectFits("pin", forParts({.topology = true, .skinning = true}), [&] { body.pin(last, {}); });
  expectFits("cut", forParts({.tearing = true}), [&] { body.cut({}); });
  FabricOptions fabric;
  fabric.selfCollision.value = 1;
  fabric.inextensible.value = 0;
  const auto tune = [&] { body.tune(fabric); };
  expectFits("self-collision", forParts(partsFor(fabric)), tune);
  expectFits("solids", body.memoryToMeetSolids(), [&] { body.prepareToMeetSolids(); });
  fabric.bodyCollision.value = 1;
  expectFits("bodies", forParts(partsFor(fabric)), tune);
  fabric.inextensible.value = fabric.tearStrain.value = 1;
  expectFits("yarns", forParts(partsFor(fabric)), tune);
  fabric.bendingLength.value = 0.02;
  expectFits("hinges", forParts(partsFor(fabric)), tune);
  const std::vector<float> limits(body.particleCount(), 1);
  expectFits("max distances", forParts({.maxDistances = true}),
             [&] { body.setMaxDistances(limits); });
  expectFits("backstops", forParts({.backstop = true}), [&] { body.setBackstops(limits); });
  expectFits("measure", memoryToMeasure(body.cloth()), [&] { measureCloth(body.cloth(), 0); });
  expectFits("reset", 0, [&] { body.reset(); });
}

TEST(MemoryBounds, CoverASheet) {
  for (const auto& [columns, rows] : {std::pair{2, 2}, {2, 900}, {900, 2}, {150, 150}}) {
    for (const int extras : {0, 1, 2, 3, 4}) {
      SheetOptions options;
      options.columns.value = columns;
      options.rows.value = rows;
      options.selfCollision.value = extras == 1 ? 1 : 0;
      options.tearStrain.value = extras == 2 ? 1 : 0;
      options.substeps.value = extras == 3 ? 12 : 0;
      options.bendingLength.value = extras == 4 ? 0.02 : -1;
      World world;
      const Array<int> pins = firstRow(columns);
      World::Entry* sheet = nullptr;
      SCOPED_TRACE(testing::Message() << columns << "x" << rows << " " << extras);
      EXPECT_LE(peakOf([&] { sheet = &createSheet(world, options, {.pins = pins}); }),
                memoryForSheet(options));
      expectEachChangeFits(*sheet);
    }
  }
}

TEST(MemoryBounds, CoverAMeshWhateverItsShape) {
  Triangles fan{{{0, 0, 0}}, {}};
  Triangles soup;
  Random random(3);
  for (uint32_t spoke = 1; spoke <= 3000; ++spoke) {
    fan.positions.push({std::sin(spoke / 480.0), std::cos(spoke / 480.0), 0});
    if (spoke > 1) fan.add({0, spoke - 1, spoke});
    for (int corner = 0; corner < 6; ++corner) soup.indices.push(int(random.between(0, 60)));
  }
  soup.positions = gridOfTriangles(8).positions;
  Triangles irregular = gridOfTriangles(80);
  for (Vec3d& position : irregular.positions) position.x += random.between(0, 0.1F);
  Triangles tube = gridOfTriangles(60);
  for (Vec3d& position : tube.positions) {
    const double angle = position.x * 8 / 59 * 2 * std::numbers::pi;
    position = {std::cos(angle), position.y, std::sin(angle)};
  }
  FabricOptions linksOnly;
  linksOnly.inextensible.value = 0;
  for (const Triangles& each : {gridOfTriangles(120), irregular, tube, fan, soup}) {
    World world;
    const std::vector<float> pinWeights(each.positions.size(), 0.5F);
    const MeshSource source{each.positions, each.indices, pinWeights};
    World::Entry* cloth = nullptr;
    SCOPED_TRACE(each.positions.size());
    EXPECT_LE(peakOf([&] { cloth = createMesh(world, source, {}, linksOnly); }),
              memoryForMesh(each.positions.size(), each.indices.size(), linksOnly));
    auto& body = static_cast<ClothBody&>(*cloth->body);
    const uint64_t bound = body.memoryToStartAgain();
    EXPECT_LE(peakOf([&] { body.startAs(linksOnly); }), bound);
    expectEachChangeFits(*cloth);
    EXPECT_LE(peakOf([&] { TriangleMesh::build(each.positions, each.indices); }),
              TriangleMesh::memoryNeeded(each.positions.size(), each.indices.size() / 3));
  }
}

TEST(MemoryBounds, CoverAGhostAndARope) {
  TestWorld world;
  for (const int rings : {12, 100}) {
    GhostOptions options = smallGhost();
    options.rings.value = rings;
    EXPECT_LE(peakOf([&] { world.addGhost(options); }), memoryForGhost(options));
  }
  for (const auto& [points, pins] : {std::pair{2, 1}, {5000, 1}, {2, 4097}}) {
    const Array<RopePin> list(pins);
    const int count = points;
    Rope* rope = nullptr;
    const size_t peak = peakOf([&] { rope = &world.addRope({}, {100, 0, 0}, count, list); });
    EXPECT_LE(peakOf([&] { rope->setFilter(1, true); }), memoryForRopeSurface(points));
    EXPECT_LE(peak, memoryForRope(points, pins, TestWorld::plainTube()));
  }
}

}  // namespace
}  // namespace cg
