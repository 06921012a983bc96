// Throws odd meshes and ropes at the C interface. It is under the sanitizers that this finds most.
#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "api_support.h"
#include "math/random.h"

namespace cg {
namespace {

int below(Random& random, int count) {
  return std::min(int(random.between(0, float(count))), count - 1);
}

/// A point on a coarse lattice, so that points coincide and fall in line.
CgVec3 latticePoint(Random& random, double step, double offset = 0) {
  CgVec3 point{};
  for (double* part : {&point.x, &point.y, &point.z}) {
    *part = below(random, part == &point.z ? 3 : 4) * step + offset;
  }
  return point;
}

CgBlade someBlade(Random& random, double step) {
  CgBlade blade{};
  for (CgVec3* corner : {&blade.a, &blade.b, &blade.c}) {
    *corner = latticePoint(random, 2.3 * step, -step);
  }
  return blade;
}

void expectValidMesh(CgBody body) {
  CgMesh mesh{};
  ASSERT_EQ(cgBodyGetMesh(body, &mesh), CG_OK);
  const auto isFinite = [](float value) { return std::isfinite(value); };
  EXPECT_TRUE(std::ranges::all_of(std::span(mesh.positions, 3 * mesh.vertexCount), isFinite));
  EXPECT_TRUE(std::ranges::all_of(std::span(mesh.normals, 3 * mesh.vertexCount), isFinite));
  EXPECT_TRUE(std::ranges::all_of(std::span(mesh.indices, mesh.indexCount),
                                  [&](uint32_t index) { return int(index) < mesh.vertexCount; }));
}

/// Plays three rounds, and goes back once to the end of the first, which must change nothing.
template <class Act>
void expectValidPlay(const ScopedWorld& world, CgBody body, Random random, Act act) {
  const auto round = [&](Random& draws) {
    act(draws);
    world.step(4);
    expectValidMesh(body);
  };
  round(random);
  const std::vector<char> snapshot = world.snapshot();
  const auto finish = [&](Random draws) {
    round(draws);
    round(draws);
    return world.hash();
  };
  const uint64_t played = finish(random);
  ASSERT_EQ(world.restore(snapshot), CG_OK);
  EXPECT_EQ(finish(random), played);
  cgWorldReset(world.handle);
  expectValidMesh(body);
}

/// It takes the first of its seeds. In parts, the seeds can be shared among the processor's cores.
class FuzzMeshes : public testing::TestWithParam<uint32_t> {};
INSTANTIATE_TEST_SUITE_P(Seeds, FuzzMeshes, testing::Values(0, 300));

TEST_P(FuzzMeshes, AnyTrianglesMakeAValidClothOrNone) {
  int made = 0;
  for (uint32_t seed = GetParam(); seed < GetParam() + 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const ScopedWorld world(seed);
    const double step = std::pow(10.0, below(random, 10) - 6);
    const int vertices = 1 + below(random, 40);
    std::vector<CgVec3> positions;
    std::vector<float> pinWeights;
    std::vector<int32_t> joints;
    std::vector<float> jointWeights;
    for (int vertex = 0; vertex < vertices; ++vertex) {
      positions.push_back(latticePoint(random, step));
      pinWeights.push_back(float(below(random, 3)) / 2);
      joints.insert(joints.end(), {below(random, 3), 0, 1, 2});
      jointWeights.insert(jointWeights.end(), {0.5F, 0.5F, 0, 0});
    }
    std::vector<uint32_t> indices(3 * (1 + below(random, 60)));
    for (uint32_t& index : indices) index = below(random, vertices);
    const std::array<CgOption, 5> options{{{"tearStrain", below(random, 2) * 0.01},
                                           {"selfCollision", double(below(random, 2))},
                                           {"inextensible", double(below(random, 2))},
                                           {"pressure", below(random, 2) * 100.0},
                                           {"bendingLength", below(random, 2) * 0.5}}};
    const CgClothDef def{
        options.data(), 4 + below(random, 2), positions.data(), vertices, indices.data(),
        int32_t(indices.size()), nullptr, seed % 2 == 0 ? pinWeights.data() : nullptr, nullptr,
        // Any numbers will do for backstops, normals and tangents.
        seed % 3 == 0 ? pinWeights.data() : nullptr, seed % 3 == 1 ? jointWeights.data() : nullptr,
        seed % 3 == 1 ? jointWeights.data() : nullptr, joints.data(), jointWeights.data(), 3,
        nullptr};
    const CgBody cloth = cgCreateCloth(world.handle, &def);
    if (cloth == CG_ERROR_DEGENERATE) continue;
    ASSERT_GT(cloth, 0);
    ++made;
    expectValidPlay(world, cloth, random, [&](Random& draws) {
      const CgBlade blade = someBlade(draws, step);
      cgClothCut(cloth, &blade);
      std::vector<double> pose;
      for (int joint = 0; joint < 3; ++joint) {
        const auto [x, y, z] = latticePoint(draws, step);
        pose.insert(pose.end(), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1});
      }
      cgClothPose(cloth, pose.data(), 3);
      cgClothUnpin(cloth, below(draws, vertices));
      const auto [x, y, z] = latticePoint(draws, step);
      cgBodyGrab(cloth, below(draws, vertices), x, y, z);
    });
  }
  EXPECT_GT(made, 150);
}

TEST(Fuzz, AnyPathMakesAValidRopeOrNone) {
  int made = 0;
  for (uint32_t seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const ScopedWorld world(seed);
    const double step = std::pow(10.0, below(random, 6) - 3);
    RopeParts parts;
    parts.path.resize(2 + below(random, 4));
    for (CgControlPoint& point : parts.path) {
      for (CgVec3* part : {&point.position, &point.handleIn, &point.handleOut}) {
        if (random.chance(0.6F)) *part = latticePoint(random, step);
      }
    }
    parts.settings = RopeParts::usualSettings(2 + below(random, 30));
    for (CgPointSettings& point : parts.settings) {
      point.mass = std::pow(10.0, below(random, 8) - 3);
      point.stretchiness = below(random, 2);
    }
    for (int pin = below(random, 5); pin > 0; --pin) {
      parts.pins.push_back({below(random, 5) / 4.0, pin % 3, 0, 5.0 * below(random, 2),
                            random.chance(0.5F), latticePoint(random, 3 * step)});
    }
    parts.options = {{"prewarm", seed % 16 == 0 ? 1.0 : 0.0},
                     {"iterations", 1.0 + below(random, 16)}};
    CgRopeDef def = parts.def();
    def.capCount = below(random, 4);
    def.bodyCollision = seed % 8 == 1;
    def.subdivisions = 1 + int(seed % 3);
    const CgBody rope = cgCreateRope(world.handle, &def);
    if (rope == CG_ERROR_DEGENERATE) continue;
    ASSERT_GT(rope, 0);
    ++made;
    world.step(4);
    expectValidPlay(world, rope, random, [&](Random& draws) {
      const CgBlade blade = someBlade(draws, step);
      cgRopeCut(rope, &blade);
    });
  }
  EXPECT_GT(made, 300);
}

}  // namespace
}  // namespace cg
