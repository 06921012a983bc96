// Drives the engine through its C header alone.
#include <cmath>
#include <vector>

#include "api_support.h"

namespace {

CgVec3 particleOf(CgBody body, int particle) {
  CgVec3 position{};
  EXPECT_EQ(cgBodyGetParticles(body, particle, 1, &position), CG_OK);
  return position;
}

int countEvents(CgBody body, int32_t type, int32_t other = -1) {
  int count = 0;
  for (CgEvent event; cgBodyPollEvent(body, &event) == 1;) {
    if (event.type == type && (other < 0 || event.other == other)) ++count;
  }
  return count;
}

/// A ghost, a curtain of 9×9, a rope from a pin, and a ball under the rope.
struct Scene : ScopedWorld {
  Scene() {
    const std::array<CgOption, 2> grid{{{"rings", 12}, {"segments", 16}}};
    const CgGhostDef ghostDef{grid.data(), 2, {}, 0, 1, 0};
    ghost = cgCreateGhost(handle, &ghostDef);

    const std::array<CgOption, 2> size{{{"columns", 9}, {"rows", 9}}};
    const std::array<int32_t, 2> pins{0, 8};
    const CgSheetDef sheetDef{size.data(), 2, {5, 2, 0}, false, pins.data(), 2, nullptr, nullptr};
    sheet = cgCreateSheet(handle, &sheetDef);

    const CgRopeDef ropeDef = ropeParts.def();
    rope = cgCreateRope(handle, &ropeDef);

    CgColliderDef ballDef;
    cgInitColliderDef(&ballDef);
    ballDef.radius = 0.4;
    ballDef.position = {-4, 1.5, 0};
    ball = cgCreateCollider(handle, &ballDef);
  }

  RopeParts ropeParts{{{{-5, 2, 0}, {}, {}}, {{-3, 2, 0}, {}, {}}},
                      RopeParts::usualSettings(21),
                      {CgPinDef{}},
                      {{"prewarm", 0}}};
  CgBody ghost;
  CgBody sheet;
  CgBody rope;
  CgCollider ball;
};

TEST(CInterface, PlaysAScene) {
  const Scene scene;
  const uint64_t created = scene.hash();
  ASSERT_EQ(cgBodyEnableEvents(scene.sheet, CG_EVENT_BREAK), CG_OK);
  ASSERT_EQ(cgBodyEnableEvents(scene.rope, CG_EVENT_CONTACT), CG_OK);
  ASSERT_EQ(cgGhostSteer(scene.ghost, 0, 1), CG_OK);
  const CgBlade blade{{0, 1.45, -50}, {0, 1.45, 50}, {50, 1.45, 0}};
  ASSERT_EQ(cgClothCut(scene.sheet, &blade), CG_OK);
  // The blade crosses nine upright edges and eight diagonals.
  EXPECT_EQ(countEvents(scene.sheet, CG_EVENT_BREAK), 17);

  int ballContacts = 0;
  for (int frame = 0; frame < 90; ++frame) {
    scene.step(cgWorldAdvanceClock(scene.handle, 1.0 / 30));
    ballContacts += countEvents(scene.rope, CG_EVENT_CONTACT, scene.ball);
  }
  EXPECT_EQ(cgWorldGetTicks(scene.handle), 180);
  EXPECT_GT(ballContacts, 0);

  CgGhostMetrics ghost{};
  ASSERT_EQ(cgGhostMeasure(scene.ghost, &ghost), CG_OK);
  EXPECT_NEAR(ghost.speed, 3.2, 0.01);
  EXPECT_GT(ghost.position.z, 8);
  EXPECT_EQ(particleOf(scene.sheet, 8).y, 2);
  EXPECT_NEAR(particleOf(scene.sheet, 80).y, 0.002, 1e-4);  // the piece that was cut off has fallen
  CgMesh mesh{};
  ASSERT_EQ(cgBodyGetMesh(scene.sheet, &mesh), CG_OK);
  EXPECT_GT(mesh.vertexCount, 81);
  EXPECT_NEAR(mesh.origin[0] + mesh.positions[3 * 8], 6, 1e-6);

  ASSERT_EQ(cgWorldReset(scene.handle), CG_OK);
  EXPECT_EQ(scene.hash(), created);
}

TEST(CInterface, RefusesHandlesThatAreStaleOrOfAnotherKindOrWorld) {
  const Scene scene;
  const Scene other;
  const CgPin pin = cgRopeNextPin(scene.rope, 0);
  const uint64_t before = scene.hash();
  EXPECT_EQ(cgGhostHop(scene.sheet), CG_ERROR_HANDLE);
  EXPECT_EQ(cgClothUnpin(scene.rope, 0), CG_ERROR_HANDLE);
  EXPECT_EQ(cgWorldTick(scene.ghost), CG_ERROR_HANDLE);
  EXPECT_EQ(cgDestroyBody(scene.ball), CG_ERROR_HANDLE);
  EXPECT_EQ(cgDestroyCollider(CG_FLOOR), CG_ERROR_HANDLE);
  EXPECT_EQ(cgBodySetIgnored(scene.rope, &other.ball, 1), CG_ERROR_HANDLE);
  EXPECT_EQ(cgRopeMovePin(other.rope, nullptr, pin), CG_ERROR_HANDLE);
  EXPECT_EQ(scene.hash(), before);

  EXPECT_EQ(cgRopeRemovePin(scene.rope, pin), 0);
  EXPECT_EQ(cgRopeRemovePin(scene.rope, pin), CG_ERROR_HANDLE);
  EXPECT_EQ(cgDestroyBody(scene.ghost), CG_OK);
  const CgGhostDef def{nullptr, 0, {}, 0, 1, 0};
  EXPECT_GT(cgCreateGhost(scene.handle, &def), 0);
  EXPECT_EQ(cgGhostHop(scene.ghost), CG_ERROR_HANDLE);
  EXPECT_EQ(cgDestroyWorld(other.handle), CG_OK);
  EXPECT_EQ(cgBodyGetParticleCount(other.sheet), CG_ERROR_HANDLE);
}

TEST(CInterface, RefusesArgumentsThatAreOutOfRange) {
  const Scene scene;
  const uint64_t before = scene.hash();
  for (const CgOption option : {CgOption{"aero", 11}, {"aero", NAN}, {"airo", 1}, {"rings", 12}}) {
    const std::array<CgOption, 2> options{{{"damping", 1}, option}};
    EXPECT_EQ(cgGhostTune(scene.ghost, options.data(), 2), CG_ERROR_ARGUMENT) << option.name;
  }
  const CgOption uneven{"segments", 18};
  const CgGhostDef ghostDef{&uneven, 1, {}, 0, 1, 0};
  EXPECT_EQ(cgCreateGhost(scene.handle, &ghostDef), CG_ERROR_ARGUMENT);
  const CgGhostDef tooSmall{nullptr, 0, {}, 0, 0.1, 0};
  EXPECT_EQ(cgCreateGhost(scene.handle, &tooSmall), CG_ERROR_ARGUMENT);
  EXPECT_EQ(cgGhostExpress(scene.ghost, CG_EXPRESSION_SLEEPY + 1), CG_ERROR_ARGUMENT);
  EXPECT_EQ(cgBodyGrab(scene.sheet, 81, 0, 0, 0), CG_ERROR_ARGUMENT);
  EXPECT_EQ(cgRopeBreak(scene.rope, 20), CG_ERROR_ARGUMENT);
  EXPECT_EQ(cgClothCut(scene.sheet, nullptr), CG_ERROR_ARGUMENT);

  const std::array<CgVec3, 3> corners{{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}};
  std::array<uint32_t, 3> indices{0, 1, 3};
  CgClothDef clothDef{};
  clothDef.positions = corners.data();
  clothDef.vertexCount = clothDef.indexCount = 3;
  clothDef.indices = indices.data();
  EXPECT_EQ(cgCreateCloth(scene.handle, &clothDef), CG_ERROR_ARGUMENT);
  indices[2] = 2;
  EXPECT_EQ(cgCreateCloth(scene.handle, &clothDef), CG_ERROR_DEGENERATE);
  EXPECT_EQ(scene.hash(), before);
}

TEST(CInterface, RestoresASnapshotOnlyWhereItFits) {
  Scene scene;
  const Scene other;
  scene.step(20);
  const std::vector<char> snapshot = scene.snapshot();
  const auto play = [&] {
    cgBodyGrab(scene.sheet, 76, 5, 1, 1);
    scene.ropeParts.settings = RopeParts::usualSettings(40);
    const CgRopeDef longer = scene.ropeParts.def();
    EXPECT_EQ(cgRopeRebuild(scene.rope, &longer), CG_OK);
    scene.step(20);
    return scene.hash();
  };
  const uint64_t played = play();
  EXPECT_EQ(other.restore(snapshot), CG_ERROR_FOREIGN_SNAPSHOT);
  EXPECT_EQ(scene.restore({snapshot.begin(), snapshot.end() - 1}), CG_ERROR_FOREIGN_SNAPSHOT);
  ASSERT_EQ(scene.restore(snapshot), CG_OK);
  EXPECT_EQ(cgBodyGetParticleCount(scene.rope), 21);
  EXPECT_EQ(play(), played);

  cgDestroyBody(scene.ghost);
  const uint64_t withoutGhost = scene.hash();
  EXPECT_EQ(scene.restore(snapshot), CG_ERROR_STALE_SNAPSHOT);
  EXPECT_EQ(scene.hash(), withoutGhost);
}

}  // namespace
