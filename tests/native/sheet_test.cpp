// The cloth's physics against closed forms.
#include <vector>

#include "support.h"

namespace cg {
namespace {

constexpr double kGravity = 9.81;
const WorldDesc kNoFloor{.floor = std::nullopt};

/// Over one more tick, of the first particle.
Vec3d velocityOf(TestWorld& world, const Cloth& body) {
  const Vec3d before = particleAt(body, 0, 0);
  world.step();
  return (particleAt(body, 0, 0) - before) * 60.0;
}

TEST(Sheet, FallsFreelyAndKeepsItsShapeFarFromWhereItBegan) {
  TestWorld world(kNoFloor);
  const Cloth& sheet = world.addSheet(plainSheet(7, 5), {.horizontal = true});
  world.step(600);
  EXPECT_NEAR(particleAt(sheet, 2, 3).y, -0.5 * kGravity * 100, 0.2);
  EXPECT_LT(measureCloth(sheet.solver(), 0).stretchMax, 1e-4);
}

TEST(Sheet, HangsByHookesLawAtAnyStepping) {
  for (const Stepping stepping : {Stepping{4, 1}, Stepping{24, 1}, Stepping{6, 8}}) {
    SheetOptions options = plainSheet(2, 2);
    options.substeps.value = stepping.substeps;
    options.iterations.value = stepping.iterations;
    options.stretchCompliance.value = 0.02;
    options.shearCompliance.value = 1000;
    options.damping.value = 8;
    TestWorld world(kNoFloor);
    const Cloth& sheet = world.addSheet(options, {.pins = firstRow(2)});
    world.step(300);
    const double extension = 0.02 * (kFabricDensity / 4) * kGravity;
    EXPECT_NEAR(-particleAt(sheet, 1, 0).y - 1, extension, 0.02 * extension);
  }
}

TEST(Sheet, SwingsWithAPendulumsPeriod) {
  // Gravity a little askew makes the straight-down start a small swing.
  TestWorld world({.gravity = {0, -9.81F, 0.3F}, .floor = std::nullopt});
  const Cloth& sheet = world.addSheet(plainSheet(2, 2), {.pins = firstRow(2)});
  world.step(15);
  for (int tick = 15; tick < 130; tick += 15) {
    const double expected = 0.3 / kGravity * (1 - std::cos(std::sqrt(kGravity) * tick / 60));
    EXPECT_NEAR(particleAt(sheet, 1, 0).z, expected, 0.001);
    world.step(15);
  }
}

TEST(Air, GivesAFlatSheetItsTerminalSpeedAndLetsOneEdgeOnFall) {
  SheetOptions options = plainSheet(6, 6);
  options.aero.value = 1;
  options.bodyCollision.value = 0;
  TestWorld world(kNoFloor);
  const Cloth& flat = world.addSheet(options, {.horizontal = true});
  const Cloth& edgeOn = world.addSheet(options, {});
  world.step(90);
  EXPECT_NEAR(particleAt(edgeOn, 0, 0).y, -0.5 * kGravity * 1.5 * 1.5, 0.02);
  // Weight equals drag: density g = rho/2 v².
  const double speed = -velocityOf(world, flat).y;
  EXPECT_NEAR(0.6 * speed * speed, kFabricDensity * kGravity, 0.02);
}

TEST(Air, CannotBlowClothFasterThanTheGale) {
  SheetOptions options = plainSheet(6, 6);
  options.aero.value = 10;
  TestWorld world({.gravity = {}, .wind = {0, 0, 200}, .floor = std::nullopt});
  const Cloth& sheet = world.addSheet(options, {});
  for (int tick = 0; tick < 30; ++tick) EXPECT_LE(velocityOf(world, sheet).z, 200.01);
  EXPECT_GT(velocityOf(world, sheet).z, 199);
}

TEST(Sheet, DampingGivesATerminalSpeed) {
  SheetOptions options = plainSheet(4, 4);
  options.damping.value = 5;
  TestWorld world(kNoFloor);
  const Cloth& sheet = world.addSheet(options, {});
  world.step(180);
  EXPECT_NEAR(velocityOf(world, sheet).y, -kGravity / 5, 0.02);
}

TEST(Sheet, PressurePushesItTowardsItsFront) {
  SheetOptions options = plainSheet(5, 4);
  options.pressure.value = 0.3;
  TestWorld world({.gravity = {}, .floor = std::nullopt});
  const Cloth& sheet = world.addSheet(options, {});
  world.step(60);
  EXPECT_NEAR(particleAt(sheet, 1, 1).z, 0.5 * 0.3 / kFabricDensity, 0.005);
}

TEST(Floor, HoldsOrSlidesByCoulombsLaw) {
  for (const float slope : {0.4F, 0.8F}) {
    TestWorld world({.gravity = {slope * 9.81F, -9.81F, 0}, .floor = 3.0});
    const Cloth& sheet = world.addSheet(plainSheet(5, 5), {{0, 3.002, 0}, true});
    world.step(60);
    const Vec3d corner = particleAt(sheet, 0, 0);
    EXPECT_NEAR(corner.x, 0.5 * kGravity * std::max(0.0, slope - 0.5), 0.01);
    EXPECT_NEAR(corner.y, 3.002, 1e-5);
  }
}

TEST(Tethers, KeepEveryParticleWithinReachOfItsNearestPin) {
  const std::vector<int> pins{0, 22, 23 * 6 + 9};
  const auto worstOverreach = [&](bool tethers) {
    SheetOptions options = plainSheet(23, 23);
    options.width.value = options.height.value = 2.2;
    options.stretchCompliance.value = options.shearCompliance.value = 10;
    options.bendCompliance.value = 10;
    options.tethers.value = tethers ? 1 : 0;
    TestWorld world(kNoFloor);
    const Cloth& sheet = world.addSheet(options, {.pins = pins});
    world.step(30);
    double worst = 0;
    for (int particle = 0; particle < 23 * 23; ++particle) {
      const int row = particle / 23;
      const int column = particle % 23;
      const auto flat = [&](int pin) {
        return 0.1 * std::hypot(row - pin / 23, column - pin % 23);
      };
      const int pin = *std::min_element(pins.begin(), pins.end(),
                                        [&](int a, int b) { return flat(a) < flat(b); });
      const Vec3d anchor = particleAt(sheet, pin / 23, pin % 23);
      worst = std::max(worst, distance(particleAt(sheet, row, column), anchor) - flat(pin));
    }
    return worst;
  };
  EXPECT_LT(worstOverreach(true), 0.02);
  EXPECT_GT(worstOverreach(false), 0.3);
}

TEST(Sheet, PinsNeverMoveEvenUnderTheFloor) {
  TestWorld world({.wind = {3, 0, 5}});
  SheetOptions options;
  options.columns.value = options.rows.value = 9;
  const std::vector<int> pins{0, 80};
  const Cloth& sheet = world.addSheet(options, {{0, 0.5, 0}, false, pins});
  world.step(60);
  EXPECT_EQ(distance(particleAt(sheet, 0, 0), {0, 0.5, 0}), 0);
  EXPECT_EQ(distance(particleAt(sheet, 8, 8), {1, -0.5, 0}), 0);
}

}  // namespace
}  // namespace cg
