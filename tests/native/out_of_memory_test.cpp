// Each call that allocates is made to fail at each of its allocations in turn. It must then change
// nothing, leave a world that plays on as if it had never been made, and work when it is made
// again.
#include <algorithm>
#include <functional>
#include <ostream>
#include <span>

#include "api_support.h"
#include "heap.h"

namespace cg {
namespace {

constexpr std::array<CgOption, 3> kFewestParts{
    {{"selfCollision", 0}, {"bodyCollision", 0}, {"compliance.bend", 0.5}}};

/// One of each kind of body, all small, and a few ticks old.
struct Stage : ScopedWorld {
  Stage() {
    for (uint32_t vertex = 0; vertex < 16; ++vertex) {
      const uint32_t row = vertex / 4;
      positions.push_back({vertex % 4 / 4.0 + vertex * 7 % 5 / 32.0, 2 - row / 4.0, 1});
      if (vertex % 4 == 3 || row == 3) continue;
      indices.insert(indices.end(),
                     {vertex, vertex + 4, vertex + 5, vertex, vertex + 5, vertex + 1});
    }
    ghost = addGhost();
    sheet = addSheet(kFewestParts);
    mesh = addMesh(kFewestParts);
    ropeParts.options = {{"prewarm", 0}};
    CgRopeDef ropeDef = ropeParts.def();
    ropeDef.bodyCollision = false;
    rope = cgCreateRope(handle, &ropeDef);
    step(2);
  }

  [[nodiscard]] CgBody addGhost(bool selfCollision = true) const {
    const std::array<CgOption, 4> options{{{"rings", 12},
                                           {"segments", 16},
                                           {"bodyCollision", 0},
                                           {"selfCollision", double(selfCollision)}}};
    const CgGhostDef def{options.data(), 4, {}, 0, 1, 0};
    return cgCreateGhost(handle, &def);
  }

  [[nodiscard]] CgBody wear(CgBody cloth) const {
    const CgGhostDef def{nullptr, 0, {}, 0, 0, cloth};
    return cgCreateGhost(handle, &def);
  }

  [[nodiscard]] CgBody addSheet(std::span<const CgOption> fabric) const {
    std::array<CgOption, 8> options{{{"columns", 4}, {"rows", 4}}};
    std::ranges::copy(fabric, options.begin() + 2);
    const int32_t pin = 0;
    const CgSheetDef def{
        options.data(), int32_t(2 + fabric.size()), {0, 2, 0}, false, &pin, 1, nullptr, nullptr};
    return cgCreateSheet(handle, &def);
  }

  [[nodiscard]] CgBody addMesh(std::span<const CgOption> fabric,
                               const CgClothProxy* proxy = nullptr) const {
    CgClothDef def{};
    def.proxy = proxy;
    def.options = fabric.data();
    def.optionCount = int32_t(fabric.size());
    def.positions = positions.data();
    def.vertexCount = int32_t(positions.size());
    def.indices = indices.data();
    def.indexCount = int32_t(indices.size());
    def.pinWeights = pinWeights.data();
    def.normals = def.tangents = numbers.data();
    return cgCreateCloth(handle, &def);
  }

  /// Its proxy is the mesh itself.
  [[nodiscard]] CgBody addCarriedMesh(std::span<const CgOption> fabric) const {
    std::array<int32_t, 48> corners{};
    std::array<float, 48> weights{};
    for (int corner = 0; corner < 48; ++corner) {
      corners[corner] = corner / 3;
      weights[corner] = corner % 3 == 0 ? 1 : 0;
    }
    const CgClothProxy proxy{positions.data(),  16,
                             indices.data(),    int32_t(indices.size()),
                             pinWeights.data(), corners.data(),
                             weights.data()};
    return addMesh(fabric, &proxy);
  }

  [[nodiscard]] CgCollider addCollider(CgShapeKind kind, CgRigidBody rigid = 0) const {
    CgColliderDef def;
    cgInitColliderDef(&def);
    def.kind = kind;
    def.rigidBody = rigid;
    def.radius = 0.3;
    def.positions = positions.data();
    def.vertexCount = int32_t(positions.size());
    def.indices = indices.data();
    def.indexCount = int32_t(indices.size());
    def.position = {0.5, kind == CG_SHAPE_PLANE ? -1 : 1.2, 0.1};
    return cgCreateCollider(handle, &def);
  }

  [[nodiscard]] CgStitch addStitch(CgBody a, CgBody b) const {
    const std::array pairs{15, 5, 12, 3};
    const CgStitchDef def{a, b, pairs.data(), 2, 0, 0};
    return cgCreateStitch(handle, &def);
  }

  [[nodiscard]] CgRigidBody addRigidBody() const {
    const CgRigidState state{{{}, {0, 0, 0, 1}}, {0, 1, 0}, {}, {},
                             {1, 1, 1},          {9, 9, 9}, {}, false};
    return cgCreateRigidBody(handle, &state);
  }

  [[nodiscard]] CgSweptBlade addBlade() const {
    const CgBladeEdge edge{{0.4, 1.49, -5}, {0.4, 1.49, 5}};
    return cgCreateBlade(handle, &edge, UINT32_MAX);
  }

  [[nodiscard]] CgResult rebuildRope() const {
    const CgRopeDef def = longerRope.def();
    return cgRopeRebuild(rope, &def);
  }

  /// The positions and the indices of every mesh.
  [[nodiscard]] std::vector<float> drawn() const {
    std::vector<float> all;
    for (const CgBody body : {ghost, sheet, mesh, rope}) {
      CgMesh each{};
      EXPECT_EQ(cgBodyGetMesh(body, &each), CG_OK);
      all.insert(all.end(), each.positions, each.positions + 3 * each.vertexCount);
      all.insert(all.end(), each.indices, each.indices + each.indexCount);
    }
    return all;
  }

  std::vector<CgVec3> positions;
  std::vector<uint32_t> indices;
  std::array<float, 16> pinWeights{1, 0, 0, 1};
  std::vector<float> numbers = std::vector(64, 0.01F);
  RopeParts ropeParts{
      {{{-1, 2, 0}, {}, {}}, {{1, 2, 0}, {}, {}}}, RopeParts::usualSettings(6), {CgPinDef{}}};
  RopeParts longerRope{ropeParts.path, RopeParts::usualSettings(9), {}, {{"prewarm", 0}}};
  std::vector<char> saved;
  CgCollider plane = 0;
  CgRigidBody rigid = 0;
  CgBody ghost;
  CgBody sheet;
  CgBody mesh;
  CgBody rope;
};

struct Call {
  const char* name;
  std::function<double(Stage&)> make;
  std::function<void(Stage&)> setUp = [](Stage& /*stage*/) {};
};

std::ostream& operator<<(std::ostream& out, const Call& call) { return out << call.name; }

constexpr std::array<CgOption, 5> kEveryPart{{{"tearStrain", 0.5},
                                              {"bendingLength", 0.02},
                                              {"selfCollision", 1},
                                              {"bodyCollision", 1},
                                              {"inextensible", 1}}};
constexpr CgBlade kLevelBlade{{-50, 1.6, -50}, {-50, 1.6, 50}, {50, 1.6, 0}};
constexpr std::array<double, 16> kMovedPose{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.1, 0, 0, 1};
constexpr std::array<double, 16> kMirroredPose{-0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
constexpr CgVec3 kPinGoal{0.2, 1.9, 0.3};

std::vector<Call> callsOnCloth(CgBody Stage::*cloth) {
  return {
      {"tune", [=](Stage& s) { return cgClothTune(s.*cloth, kEveryPart.data(), 5); }},
      {"cut", [=](Stage& s) { return cgClothCut(s.*cloth, &kLevelBlade); }},
      {"pin", [=](Stage& s) { return cgClothPin(s.*cloth, 9, &kPinGoal, 0); }},
      {"pin that lets go", [=](Stage& s) { return cgClothPin(s.*cloth, 0, nullptr, 1e-3); }},
      {"stitch", [=](Stage& s) { return s.addStitch(s.*cloth, s.rope); }},
      {"wear", [=](Stage& s) { return s.wear(s.*cloth); }},
      {"stitch to itself", [=](Stage& s) { return s.addStitch(s.*cloth, s.*cloth); }},
      {"unpin", [=](Stage& s) { return cgClothUnpin(s.*cloth, 0); }},
      {"pose", [=](Stage& s) { return cgClothPose(s.*cloth, kMovedPose.data(), 1); }},
      {"mirror", [=](Stage& s) { return cgClothPose(s.*cloth, kMirroredPose.data(), 1); }},
      {"morph", [=](Stage& s) { return cgClothMorph(s.*cloth, s.numbers.data()); }},
      {"teleport", [=](Stage& s) { return cgClothTeleport(s.*cloth); }},
      {"limit", [=](Stage& s) { return cgClothSetMaxDistances(s.*cloth, s.numbers.data()); }},
      {"backstop", [=](Stage& s) { return cgClothSetBackstops(s.*cloth, s.numbers.data()); }},
      {"grab", [=](Stage& s) { return cgBodyGrab(s.*cloth, 15, 1, 1, 1); }},
      {"events",
       [=](Stage& s) { return cgBodyEnableEvents(s.*cloth, CG_EVENT_BREAK | CG_EVENT_CONTACT); }},
      {"measure",
       [=](Stage& s) {
         CgClothMetrics metrics;
         return cgClothMeasure(s.*cloth, &metrics);
       }},
  };
}

std::vector<Call> callsOnRope() {
  static constexpr CgPinDef kEndPin{1, CG_PIN_STATIC, 0, 0, false, {}};
  return {
      {"rebuild", [](Stage& s) { return s.rebuildRope(); },
       [](Stage& s) { cgRopeSetFilter(s.rope, 1, true); }},
      {"restore an earlier build", [](Stage& s) { return s.restore(s.saved); },
       [](Stage& s) {
         const CgPin pin = cgRopeAddPin(s.rope, &kEndPin);
         s.saved = s.snapshot();
         cgRopeRemovePin(s.rope, pin);
         EXPECT_EQ(s.rebuildRope(), CG_OK);
         s.step(2);
       }},
      {"add a pin", [](Stage& s) { return cgRopeAddPin(s.rope, &kEndPin); }},
      {"add a pin to the build", [](Stage& s) { return cgRopeAddPin(s.rope, &kEndPin); },
       [](Stage& s) { EXPECT_EQ(s.rebuildRope(), CG_OK); }},
      {"meet bodies", [](Stage& s) { return cgRopeSetFilter(s.rope, 1, true); }},
      {"settle", [](Stage& s) { return cgRopeSettleTick(s.rope, 0.1); }},
      {"end settling", [](Stage& s) { return cgRopeEndSettling(s.rope, true); },
       [](Stage& s) { cgRopeAddPin(s.rope, &kEndPin); }},
      {"ignore", [](Stage& s) { return cgBodySetIgnored(s.rope, &s.plane, 1); },
       [](Stage& s) { s.plane = s.addCollider(CG_SHAPE_PLANE); }},
      {"rebuild with a stitch", [](Stage& s) { return s.rebuildRope(); },
       [](Stage& s) { EXPECT_GT(s.addStitch(s.sheet, s.rope), 0); }},
  };
}

std::vector<Call> callsOnGhost() {
  return {
      {"tune", [](Stage& s) { return cgGhostTune(s.ghost, &kEveryPart[3], 1); },
       [](Stage& s) { s.ghost = s.addGhost(/*selfCollision=*/false); }},
      {"grab elsewhere", [](Stage& s) { return cgBodyGrab(s.ghost, 0, 1, 1, 1); },
       [](Stage& s) { cgBodyGrab(s.ghost, 190, -1, 1, 1); }},
      {"measure",
       [](Stage& s) {
         CgGhostMetrics metrics;
         return cgGhostMeasure(s.ghost, &metrics);
       }},
  };
}

std::vector<Call> callsOnWorld() {
  return {
      {"add a ghost", [](Stage& s) { return s.addGhost(); }},
      {"add a sheet", [](Stage& s) { return s.addSheet(kEveryPart); }},
      {"add a carried mesh", [](Stage& s) { return s.addCarriedMesh(kFewestParts); }},
      {"add a mesh", [](Stage& s) { return s.addMesh(kEveryPart); },
       [](Stage& s) { EXPECT_GT(s.addCollider(CG_SHAPE_ROUNDED_BOX), 0); }},
      {"add a rope",
       [](Stage& s) {
         const CgRopeDef def = s.ropeParts.def();
         return cgCreateRope(s.handle, &def);
       }},
      {"add the body that outgrows its lists", [](Stage& s) { return s.addSheet(kFewestParts); },
       [](Stage& s) {
         for (int body = 4; body < 64; ++body) EXPECT_GT(s.addSheet(kFewestParts), 0);
       }},
      {"add a ball", [](Stage& s) { return s.addCollider(CG_SHAPE_ROUNDED_BOX); }},
      {"add a mesh collider", [](Stage& s) { return s.addCollider(CG_SHAPE_MESH); }},
      {"add the collider that outgrows its lists",
       [](Stage& s) { return s.addCollider(CG_SHAPE_PLANE); },
       [](Stage& s) {
         for (int plane = 1; plane < 64; ++plane) EXPECT_GT(s.addCollider(CG_SHAPE_PLANE), 0);
       }},
      {"add a rigid body", [](Stage& s) { return s.addRigidBody(); }},
      {"add a collider to a rigid body",
       [](Stage& s) { return s.addCollider(CG_SHAPE_ROUNDED_BOX, s.rigid); },
       [](Stage& s) { s.rigid = s.addRigidBody(); }},
      {"stitch a ghost", [](Stage& s) { return s.addStitch(s.ghost, s.sheet); }},
      {"add a wind zone",
       [](Stage& s) {
         const CgWindZoneDef def{{0, 2, 0}, {0, 0, 5}, 2};
         return cgCreateWindZone(s.handle, &def);
       }},
      {"add a blade", [](Stage& s) { return s.addBlade(); }},
      {"add a sheet beside a blade", [](Stage& s) { return s.addSheet(kFewestParts); },
       [](Stage& s) { EXPECT_GT(s.addBlade(), 0); }},
      {"show a mesh", [](Stage& s) { return cgClothShow(s.mesh, kMovedPose.data(), 1); }},
      {"count a rope's points",
       [](Stage& s) { return cgCountRopePoints(s.ropeParts.path.data(), 2, 0.1); }},
      {"make another world",
       [](Stage& /*stage*/) {
         CgWorldDef def;
         cgInitWorldDef(&def);
         const CgWorld world = cgCreateWorld(&def);
         return world < 0 ? world : cgDestroyWorld(world);
       }},
  };
}

/// Runs `work` with memory for only so many allocations.
template <class Work>
auto withAllocations(int64_t count, Work work) {
  heap.limit = heap.allocations + count;
  const auto result = work();
  heap.limit = Heap::kNoLimit;
  return result;
}

/// The hash and the meshes after two more ticks, for which there is no memory.
std::pair<uint64_t, std::vector<float>> playOn(const Stage& stage) {
  return {withAllocations(0, [&] { return stage.step(2), stage.hash(); }), stage.drawn()};
}

class OutOfMemory : public testing::TestWithParam<Call> {};

TEST_P(OutOfMemory, ChangesNothing) {
  const Call& call = GetParam();
  Stage twin;
  call.setUp(twin);
  const uint64_t before = twin.hash();
  const auto without = playOn(twin);
  ASSERT_GE(call.make(twin), 0);
  const auto with = playOn(twin);

  for (int allocations = 0;; ++allocations) {
    SCOPED_TRACE(allocations);
    Stage stage;
    call.setUp(stage);
    const double result = withAllocations(allocations, [&] { return call.make(stage); });
    if (result >= 0) {
      EXPECT_GT(allocations, 0);
      return;
    }
    ASSERT_EQ(result, CG_ERROR_MEMORY);
    ASSERT_EQ(stage.hash(), before);
    ASSERT_TRUE(playOn(stage) == without);
    ASSERT_GE(call.make(stage), 0);
    ASSERT_TRUE(playOn(stage) == with);
    ASSERT_EQ(withAllocations(0, [&] { return cgWorldReset(stage.handle); }), CG_OK);
  }
}

INSTANTIATE_TEST_SUITE_P(World, OutOfMemory, testing::ValuesIn(callsOnWorld()));
INSTANTIATE_TEST_SUITE_P(Sheet, OutOfMemory, testing::ValuesIn(callsOnCloth(&Stage::sheet)));
INSTANTIATE_TEST_SUITE_P(Mesh, OutOfMemory, testing::ValuesIn(callsOnCloth(&Stage::mesh)));
INSTANTIATE_TEST_SUITE_P(Rope, OutOfMemory, testing::ValuesIn(callsOnRope()));
INSTANTIATE_TEST_SUITE_P(Ghost, OutOfMemory, testing::ValuesIn(callsOnGhost()));

TEST(RebuiltRope, ReturnsToAnyStateThatItHasHadWithNoMemory) {
  Stage stage;
  const std::vector<char> withOnePin = stage.snapshot();
  const CgPinDef pin{0.5, CG_PIN_KINEMATIC, 1, 0, false, {}};
  for (int count = 0; count < 40; ++count) cgRopeAddPin(stage.rope, &pin);
  const std::vector<char> withMany = stage.snapshot();
  const uint64_t hash = stage.hash();
  ASSERT_EQ(stage.restore(withOnePin), CG_OK);
  ASSERT_EQ(stage.rebuildRope(), CG_OK);
  ASSERT_EQ(stage.restore(withOnePin), CG_OK);
  EXPECT_EQ(withAllocations(0, [&] { return stage.restore(withMany); }), CG_OK);
  EXPECT_EQ(stage.hash(), hash);
}

}  // namespace
}  // namespace cg
