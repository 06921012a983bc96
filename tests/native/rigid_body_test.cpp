// Another engine's rigid bodies, through the C header alone. The other engine here is a few lines.
#include <cmath>
#include <vector>

#include "api_support.h"

namespace {

constexpr double kTick = 1.0 / int{CG_TICKS_PER_SECOND};
constexpr int kSide = 16;
constexpr double kSheetMass = 0.15;  // kg

/// A ball that cannot turn, and falls down the y axis towards a level sheet at y = 2.
struct Ball {
  Ball(CgWorld world, double kilograms, double speed, double gravity) : mass(kilograms) {
    state = {{{0.5, 2.3, 0.5}, {0, 0, 0, 1}},
             {0, -speed, 0},
             {},
             {0, -gravity, 0},
             {0, 1 / mass, 0},
             {},
             {},
             false};
    handle = cgCreateRigidBody(world, &state);
    CgColliderDef def;
    cgInitColliderDef(&def);
    def.radius = 0.2;
    def.rigidBody = handle;
    collider = cgCreateCollider(world, &def);
  }

  /// Returns the force on it, in newtons.
  double step(const ScopedWorld& world) {
    EXPECT_EQ(cgRigidBodySetState(handle, &state), CG_OK);
    world.step(1);
    CgImpulses given{};
    EXPECT_EQ(cgRigidBodyGetImpulses(handle, &given), CG_OK);
    const double gained = given.total.linear.y / mass + state.acceleration.y * kTick;
    state.pose.position.y += (state.velocity.y + gained / 2 + given.lead.linear.y / mass) * kTick;
    state.velocity.y += gained;
    return given.total.linear.y / kTick;
  }

  double mass;
  CgRigidState state{};
  CgRigidBody handle;
  CgCollider collider;
};

CgBody addLevelSheet(CgWorld world, const std::vector<int32_t>& pins) {
  const std::array<CgOption, 4> options{
      {{"columns", kSide}, {"rows", kSide}, {"aero", 0}, {"damping", pins.empty() ? 0.0 : 2.0}}};
  const CgSheetDef def{options.data(),       4,       {0, 2, 0}, true, pins.data(),
                       int32_t(pins.size()), nullptr, nullptr};
  return cgCreateSheet(world, &def);
}

/// Particles on an edge have half of the mass of the others.
double centreHeight(CgBody sheet) {
  std::vector<CgVec3> points(kSide * kSide);
  cgBodyGetParticles(sheet, 0, kSide * kSide, points.data());
  const auto share = [](int at) { return (at % (kSide - 1) == 0 ? 0.5 : 1) / (kSide - 1); };
  double sum = 0;
  for (int index = 0; index < kSide * kSide; ++index)
    sum += points[index].y * share(index % kSide) * share(index / kSide);
  return sum;
}

class BallOfMass : public testing::TestWithParam<double> {};

TEST_P(BallOfMass, AndALooseSheetKeepTheirMomentumAndGainNoEnergy) {
  const ScopedWorld world;
  cgWorldSetGravity(world.handle, 0, 0, 0);
  const CgBody sheet = addLevelSheet(world.handle, {});
  Ball ball(world.handle, GetParam(), 1, 0);
  for (int tick = 0; tick < 40; ++tick) ball.step(world);
  const double before = centreHeight(sheet);
  ball.step(world);
  const double sheetSpeed = (centreHeight(sheet) - before) / kTick;
  const double speed = ball.state.velocity.y;
  EXPECT_LT(sheetSpeed, -0.03);
  EXPECT_NEAR(ball.mass * (speed + 1), -kSheetMass * sheetSpeed, -0.1 * kSheetMass * sheetSpeed);
  EXPECT_LT(ball.mass * speed * speed + kSheetMass * sheetSpeed * sheetSpeed, ball.mass);
}

TEST_P(BallOfMass, IsBorneByAHeldSheetWithItsWeight) {
  const ScopedWorld world;
  addLevelSheet(world.handle, {0, kSide - 1, kSide * (kSide - 1), kSide * kSide - 1});
  Ball ball(world.handle, GetParam(), 0, 9.81);
  double force = 0;
  for (int tick = 0; tick < 840; ++tick) {
    const double now = ball.step(world);
    // A heavy ball goes on bouncing, so the mean is taken over ten seconds.
    if (tick >= 240) force += now / 600;
    ASSERT_LT(ball.state.pose.position.y, 2.3);
  }
  EXPECT_NEAR(force / (9.81 * ball.mass), 1, 0.05);
  EXPECT_GT(ball.state.pose.position.y, 1.7);
}

INSTANTIATE_TEST_SUITE_P(RigidBody, BallOfMass, testing::Values(0.01, 0.1, 1, 10));

TEST(RigidBody, IsNoPartOfTheHashOrOfASnapshot) {
  const ScopedWorld world;
  const std::vector<char> empty = world.snapshot();
  const uint64_t hash = world.hash();
  const Ball ball(world.handle, 1, 0, 0);
  EXPECT_EQ(world.hash(), hash);
  EXPECT_EQ(world.restore(empty), CG_OK);
}

TEST(RigidBody, AloneMovesAndEndsItsColliders) {
  const ScopedWorld world;
  const Ball ball(world.handle, 1, 0, 0);
  EXPECT_EQ(cgColliderMoveTo(ball.collider, 0, 0, 0), CG_ERROR_HANDLE);
  EXPECT_EQ(cgDestroyRigidBody(ball.handle), CG_OK);
  EXPECT_EQ(cgDestroyCollider(ball.collider), CG_ERROR_HANDLE);
  EXPECT_EQ(cgRigidBodySetState(ball.handle, &ball.state), CG_ERROR_HANDLE);
}

}  // namespace
