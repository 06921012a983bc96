// The ghost's locomotion and eyes, which need no cloth.
#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "ghost/eyes.h"

namespace cg {
namespace {

struct Character {
  GhostOptions options;
  Locomotion locomotion{options};
  Eyes eyes{1};
  int ticks = 0;

  void step(int count = 1) {
    for (int tick = 0; tick < count; ++tick) {
      locomotion.tick(options, ++ticks / 60.0);
      eyes.tick(options, locomotion);
    }
  }
  void stepToLanding() {
    do step();
    while (!locomotion.hopState().justLanded());
  }
  [[nodiscard]] Face face() const { return eyes.face(options, locomotion.pose()); }
  [[nodiscard]] float speed() const { return length(locomotion.velocity()); }
  [[nodiscard]] bool hovering() const {
    return locomotion.hopState().phase() == Hop::Phase::Hovering;
  }
};

TEST(Locomotion, ReachesNineTenthsOfTopSpeedInAccelTimeAndNeverExceedsIt) {
  Character character;
  character.options.accelTime.value = 1;
  character.options.maxSpeed.value = 5;
  character.locomotion.steer(3e300, -4e300);
  character.step();
  EXPECT_LT(character.speed(), 0.02F);
  character.step(59);
  EXPECT_NEAR(character.speed(), 4.5F, 0.01F);
  character.step(300);
  EXPECT_NEAR(character.locomotion.velocity().x, 3, 1e-4F);
  EXPECT_NEAR(character.locomotion.velocity().z, -4, 1e-4F);
}

TEST(Locomotion, TurnsTheShortWayNoFasterThanTurnRateAndLeansIntoItsTravel) {
  Character character;
  character.options.turnRate.value = 3;
  character.locomotion.steer(0, -1);
  for (int tick = 0; tick < 120; ++tick) {
    character.step();
    EXPECT_LE(character.locomotion.yawRate(), 3);
    EXPECT_GT(character.locomotion.yawRate(), -0.1F);
  }
  EXPECT_NEAR(character.locomotion.pose().frame().z.z, -1, 0.02F);
  EXPECT_LT(character.locomotion.pose().up().z, -0.1F);
}

TEST(Locomotion, BobsAboutItsHoverHeight) {
  Character character;
  float lowest = 9;
  float highest = 0;
  for (int tick = 0; tick < 300; ++tick) {
    character.step();
    lowest = std::min(lowest, character.locomotion.pose().centre.y);
    highest = std::max(highest, character.locomotion.pose().centre.y);
  }
  EXPECT_NEAR(highest - lowest, 0.07F, 0.01F);
  EXPECT_NEAR((highest + lowest) / 2, character.options.hoverHeight() + kSkirtDrop, 0.005F);
}

TEST(Locomotion, SquashesOnAHardStop) {
  Character character;
  character.locomotion.steer(1, 0);
  character.step(120);
  EXPECT_NEAR(character.locomotion.pose().height, 1, 0.01F);
  character.locomotion.steer(0, 0);
  character.step(16);
  EXPECT_LT(character.locomotion.pose().height, 0.92F);
}

TEST(Hop, CrouchesStretchesReachesItsHeightAndSquashesOnLanding) {
  Character character;
  character.locomotion.hop();
  character.step(3);
  EXPECT_LT(character.locomotion.pose().height, 0.96F);
  float peak = 0;
  float tallest = 0;
  while (!character.hovering()) {
    character.step();
    peak = std::max(peak, character.locomotion.hopState().rise());
    tallest = std::max(tallest, character.locomotion.pose().height);
  }
  EXPECT_NEAR(peak, character.options.hopHeight(), 0.04F);
  EXPECT_GT(tallest, 1.08F);
  character.step(5);
  EXPECT_LT(character.locomotion.pose().height, 0.9F);
}

TEST(Hop, PressedJustBeforeLandingIsKeptButNotMuchEarlier) {
  Character timer;
  timer.locomotion.hop();
  timer.stepToLanding();
  for (const int ticksEarly : {1, 8, 14, 25}) {
    Character character;
    character.locomotion.hop();
    character.step(timer.ticks - ticksEarly);
    character.locomotion.hop();
    character.step(ticksEarly + 10);
    EXPECT_EQ(character.hovering(), ticksEarly == 25) << ticksEarly;
  }
}

TEST(Eyes, AreDeterminedAtSpeed) {
  Character character;
  character.locomotion.steer(1, 1);
  character.step(65);
  EXPECT_NEAR(character.face().open, 0.84F, 0.01F);
  EXPECT_NEAR(character.face().tilt, -0.32F, 0.01F);
  EXPECT_NEAR(character.face().curve, 0.08F, 0.01F);
}

TEST(Eyes, WidenEvenlyInTheAirWhateverTheSquashAndShutOnLanding) {
  Character character;
  character.locomotion.hop();
  character.step(12);
  const Pose pose = character.locomotion.pose();
  ASSERT_GT(pose.height, 1.05F);
  EXPECT_NEAR(character.face().open, 1, 0.01F);
  EXPECT_GT(character.face().width * pose.width(), 1.2F);
  EXPECT_FLOAT_EQ(character.face().width * pose.width(), character.face().height * pose.height);
  character.stepToLanding();
  character.step(4);
  EXPECT_LT(character.face().open, 0.02F);
}

TEST(Eyes, SmileWithinFiveSecondsOfIdling) {
  for (uint32_t seed = 0; seed < 20; ++seed) {
    Character character;
    character.eyes = Eyes(seed);
    while (character.face().curve < 0.845F && character.ticks < 300) character.step();
    EXPECT_LT(character.ticks, 300);
    EXPECT_NEAR(character.face().open, 0.26F, 0.02F);
  }
}

TEST(Blink, ShutsFastOpensSlowerAndSometimesDoubles) {
  Blink blink(4);
  int shutting = 0;
  int opening = 0;
  std::vector<int> shutAt;
  for (int tick = 0; tick < 60 * 300; ++tick) {
    const float before = blink.open();
    blink.tick(true);
    if (blink.open() < before) ++shutting;
    if (blink.open() > before) ++opening;
    if (blink.open() == 0 && before > 0) shutAt.push_back(tick);
  }
  int doubles = 0;
  for (size_t i = 1; i < shutAt.size(); ++i) doubles += shutAt[i] - shutAt[i - 1] < 30 ? 1 : 0;
  EXPECT_GT(opening, 2 * shutting);
  EXPECT_GT(shutAt.size(), 60);
  EXPECT_GT(doubles, 5);
  EXPECT_LT(doubles, shutAt.size() / 3);
}

TEST(Gaze, JumpsBetweenFixationsWhenIdle) {
  Character character;
  int still = 0;
  int jumps = 0;
  for (int tick = 0; tick < 1800; ++tick) {
    const float before = character.face().lookAcross;
    character.step();
    const float moved = std::abs(character.face().lookAcross - before);
    if (moved < 0.002F) ++still;
    if (moved > 0.04F) ++jumps;
  }
  EXPECT_GT(still, 1600);
  EXPECT_GT(jumps, 10);
}

TEST(Gaze, LeadsAGentleTurnSmoothly) {
  Character character;
  character.options.turnRate.value = 2;
  character.locomotion.steer(1, -0.5);
  for (int tick = 0; tick < 15; ++tick) {
    const float before = character.face().lookAcross;
    character.step();
    EXPECT_GT(character.face().lookAcross, before);
    EXPECT_LT(character.face().lookAcross, before + 0.07F);
  }
  EXPECT_GT(character.face().lookAcross, 0.2F);
}

TEST(Gaze, HoldsItsHeadingInTheWorldWhenTheBodyWhipsRound) {
  Character character;
  character.locomotion.steer(0, -1);
  const auto heading = [&] {
    return character.locomotion.pose().yaw + character.face().lookAcross;
  };
  int held = 0;
  for (int tick = 0; tick < 12; ++tick) {
    const float before = heading();
    character.step();
    if (std::abs(heading() - before) < 1e-5F && character.locomotion.yawRate() > 5) ++held;
  }
  EXPECT_GE(held, 3);
  EXPECT_GT(character.face().lookAcross, 0);
}

}  // namespace
}  // namespace cg
