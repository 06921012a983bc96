#include <fstream>
#include <string>
#include <vector>

#include "heap.h"
#include "support.h"

namespace cg {
namespace {

/// Node and Chromium are held to the same file.
void expectPinned(const std::string& scene, uint64_t hash) {
  std::ifstream file(PINNED_HASHES);
  std::string name;
  uint64_t pinned = 0;
  while (file >> name >> std::hex >> pinned && name != scene) continue;
  ASSERT_EQ(name, scene);
  EXPECT_EQ(hash, pinned) << scene << " " << std::hex << hash;
}

TEST(PinnedHash, GhostOnTheDefaultRoute) {
  TestWorld world;
  playDefaultRoute(world, world.addGhost(), [] {});
  expectPinned("ghost", world.hash());
}

TEST(PinnedHash, GhostThatWearsASheetAndFlies) {
  TestWorld world;
  SheetOptions options;
  options.columns.value = options.rows.value = 16;
  Cloth& sheet = world.addSheet(options, {{0, 0.5, 0}, true});
  createWornGhost(world, *world.findBody(sheet.body().touches().bodyId), {},
                  {.yaw = 0, .scale = 0});
  Ghost::in(sheet.body())->flyTo({{2, 2, 1}, 1});
  world.step(150);
  expectPinned("worn", world.hash());
}

TEST(PinnedHash, SheetInWindOnABox) {
  TestWorld world({.wind = {1, 0, 3}});
  SheetOptions options;
  options.columns.value = 21;
  options.rows.value = 17;
  options.iterations.value = 2;
  options.pressure.value = 0.25;
  options.selfCollision.value = 1;
  const std::vector<int> pins{0, 20};
  world.addSheet(options, {{0, 0.5, 0}, true, pins});
  world.addCollider({{.core = {0.2F, 0.1F, 0.1F}, .radius = 0.05F}, {0.5, 0.1, 0.4}});
  world.step(180);
  expectPinned("sheet", world.hash());
}

TEST(PinnedHash, EveryKindOfContactInTicksThatAllocateNothing) {
  TestWorld world({.seed = 3});
  const Triangles steps = gridOfTriangles(9);
  world.addCollider({.shape = {ShapeKind::Mesh}, .position = {0.75, -1, 1}},
                    TriangleMesh::build(steps.positions, steps.indices));
  world.addCollider({.shape = {.core = {0, 0.25F, 0}, .radius = 0.125F, .taper = -0.0625F},
                     .position = {1.25, 0.5, 0.5},
                     .rotation = {0, 0, -0.0F, 1}});
  GhostOptions options = smallGhost();
  options.solid.value = options.bodyCollision.value = 1;
  world.addGhost(options).steer(1, 1);
  SheetOptions sheet;
  sheet.columns.value = sheet.rows.value = 16;
  sheet.selfCollision.value = sheet.bodyCollision.value = 1;
  world.addSheet(sheet, {{0.5, 2, 0.25}, true});
  Rope& rope = world.addRope({0, 2.25, 0.75}, {2, 2.25, 0.75}, 21, {});
  rope.setFilter(UINT32_MAX, true);
  const int64_t before = heap.allocations;
  world.step(120);
  EXPECT_EQ(heap.allocations, before);
  expectPinned("contact", world.hash());
}

TEST(PinnedHash, MeshThatIsCutAndTorn) {
  TestWorld world({.wind = {0, 0, 2}});
  const Triangles square = gridOfTriangles(12);
  std::vector<float> hold(square.positions.size());
  hold[0] = hold[11] = 1;
  FabricOptions fabric;
  fabric.tearStrain.value = 0.25;
  fabric.gusts.value = 0.5;
  Cloth& cloth = world.addMesh({square.positions, square.indices, hold}, fabric);
  cloth.tears().cut({{{0.25, 1.5, -1}, {0.25, 1.5, 1}, {0.75, 1.25, 0}}});
  const size_t cut = cloth.tears().breaks().size();
  cloth.body().grab(138, {0.5, 0, 1});
  world.step(120);
  EXPECT_GT(cloth.tears().breaks().size(), cut + 4);
  expectPinned("mesh", world.hash());
}

TEST(PinnedHash, IrregularMeshOfAStiffFabricOnATurningPose) {
  TestWorld world;
  Triangles mesh = gridOfTriangles(10);
  for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    mesh.positions[vertex].x += double(vertex * 7 % 5) / 64;
  }
  std::vector<float> hold(mesh.positions.size());
  hold[0] = hold[9] = 1;
  FabricOptions fabric;
  fabric.bendingLength.value = 0.0625;
  fabric.density.value = fabric.linearInertia.value = fabric.angularInertia.value = 0.5;
  fabric.pressure.value = 2;
  fabric.selfCollision.value = 1;
  Cloth& cloth = world.addMesh({mesh.positions, mesh.indices, hold}, fabric);
  cloth.posing().setMaxDistances(std::vector(mesh.positions.size(), 0.25F));
  const Joint turned{{1, 0, 0.125}, {0, 1, 0}, {-0.125, 0, 1}, {}};
  cloth.prepareToReshape();
  cloth.posing().editPose()[0] = turned;
  cloth.setStretch(findNewStretch(turned, cloth.shape()).value_or(kRestJoint));
  world.step(30);
  cloth.posing().setMaxDistances({});
  cloth.posing().unpin(9);
  world.step(60);
  expectPinned("fabric", world.hash());
}

TEST(PinnedHash, RopeOverABall) {
  TestWorld world;
  world.addCollider(ball(0.5F, {1, 1, 0.125}));
  world.addRope({0, 2, 0}, {3, 2, 0}, 31, {RopePin{}});
  world.step(180);
  expectPinned("rope", world.hash());
}

TEST(World, AllocatesNothingWhileClothTearsAndRopesSnap) {
  TestWorld world({.wind = {0, 0, 3}});
  SheetOptions options;
  options.tearStrain.value = 0.3;
  options.selfCollision.value = 1;
  options.bendingLength.value = 0.02;
  options.linearInertia.value = options.pressure.value = 0.5;
  Cloth& sheet = world.addSheet(options, {.position = {0, 2, 0}, .pins = firstRow(32)});
  sheet.posing().pin(0, {-0.1, 2, 0});
  sheet.body().grab(700, {0.5, -1, 2});
  const RopePin weight{.at = 1, .mode = RopePin::Mode::Kinematic, .load = 50};
  Rope& rope = world.addRope({0, 3, 0}, {2, 3, 0}, 21, {RopePin{}, weight},
                             {.stretchCompliance = 1e-4, .snapPoint = 0.3});
  sheet.body().events().enable(CG_EVENT_BREAK, sheet.body().eventLimits());
  rope.events().enable(CG_EVENT_BREAK | CG_EVENT_CONTACT, rope.eventLimits());
  const int64_t before = heap.allocations;
  for (int frame = 0; frame < 200; ++frame) world.advance(0.02);
  EXPECT_EQ(heap.allocations, before);
  EXPECT_GT(sheet.tears().breaks().size(), 20);
  EXPECT_GT(rope.measure().brokenLinks, 0);
  EXPECT_TRUE(sheet.body().events().pop() && rope.events().pop());
}

TEST(World, AllocatesNothingInATickOrAFrame) {
  TestWorld world;
  const int64_t atStart = heap.allocations;
  Ghost& ghost = world.addGhost(smallGhost());
  world.addSheet({}, {.position = {0, 2, 0}});
  world.addCollider(ball(0.3F, {2, 0.3, 0}));
  ghost.body().grab(1500, {1, 1, 1});
  const int64_t afterAdding = heap.allocations;
  ASSERT_GT(afterAdding, atStart);
  playDefaultRoute(world, ghost, [&] { world.advance(0.004); });
  EXPECT_EQ(heap.allocations, afterAdding);
}

TEST(World, AllocatesNothingInAResetOrARestore) {
  TestWorld world;
  Ghost& ghost = world.addGhost(smallGhost());
  SheetOptions options;
  options.tearStrain.value = 1;
  Cloth& sheet = world.addSheet(options, {.position = {0, 2, 0}, .pins = firstRow(32)});
  Rope& rope = world.addRope({0, 3, 0}, {2, 3, 0}, 21, {RopePin{}});
  ghost.body().grab(1500, {1, 1, 1});
  sheet.posing().pin(40, {0, 2, 0.1});
  sheet.tears().cut({{{-1, 1.5, -1}, {-1, 1.5, 1}, {0.5, 1.5, 0}}});
  world.step(3);
  rope.addPin({.at = 1});
  std::vector<std::byte> snapshot(world.snapshot(nullptr));
  world.snapshot(snapshot.data());
  const uint64_t hash = world.hash();

  const int64_t before = heap.allocations;
  world.reset();
  world.step(3);
  EXPECT_EQ(world.restore(snapshot), CG_OK);
  EXPECT_EQ(world.hash(), hash);
  world.step(3);
  EXPECT_EQ(heap.allocations, before);
}

TEST(World, AllocatesNothingForAGhostThatWearsACloth) {
  TestWorld world;
  world.addCollider(ball(0.1F, {1.2, 0.05, 0}));
  SheetOptions options;
  options.columns.value = options.rows.value = 12;
  Cloth& sheet = world.addSheet(options, {.position = {0, 2, 0}, .pins = firstRow(12)});
  World::Entry& entry = *world.findBody(sheet.body().touches().bodyId);
  createWornGhost(world, entry, {}, {.scale = 0});

  const int64_t before = heap.allocations;
  for (int round = 0; round < 2; ++round) {
    world.reset();
    Ghost::in(sheet.body())->goTo({{2, 0, 0}, 1});
    world.step(150);
  }
  EXPECT_NEAR(sheet.solver().origin().x, 2, 0.1);
  World::removeWearer(entry);
  world.step(20);
  EXPECT_EQ(heap.allocations, before);
  EXPECT_EQ(sheet.solver().pinCount(), 0);
}

TEST(World, SurvivesEveryGhostOptionAtItsLimits) {
  Random random(11);
  for (int trial = 0; trial < 40; ++trial) {
    GhostOptions options;
    for (Tunable& option : asTable(options)) {
      const bool large = option.kind != CG_OPTION_COUNT && random.chance(0.5F);
      option.value = large ? option.max : option.min;
    }
    TestWorld world({.seed = uint32_t(trial)});
    Ghost& ghost = world.addGhost(options);
    playDefaultRoute(world, ghost, [] {});
    EXPECT_LT(measureGhost(ghost).hemLag, 3) << "trial " << trial;
  }
}

TEST(Clock, MakesSixtyTicksOfASecondAtAnyRate) {
  for (const int hertz : {10, 24, 30, 59, 60, 75, 120, 144, 240}) {
    Clock clock;
    int ticks = 0;
    for (int frame = 0; frame < 100 * hertz; ++frame) ticks += clock.advance(1.0 / hertz);
    EXPECT_EQ(ticks, 6000) << hertz;
  }
}

TEST(Clock, HoldsMeshesThatShowTheLastTickUntilTheNextIsDue) {
  Clock clock;
  EXPECT_EQ(clock.advance(0.4 / 60), 0);
  EXPECT_EQ(clock.blend(), 1);
  EXPECT_EQ(clock.advance(0.8 / 60), 1);
  EXPECT_NEAR(clock.blend(), 0.2, 1e-6);
}

TEST(Clock, DropsWhatItCannotCatchUp) {
  Clock clock;
  EXPECT_EQ(clock.advance(1e300), CG_MAX_TICKS_PER_ADVANCE);
  EXPECT_EQ(clock.advance(1.0 / 60), 1);
}

}  // namespace
}  // namespace cg
