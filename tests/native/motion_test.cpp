// The body and the eye rig, which need no cloth.
#include <gtest/gtest.h>

#include <cmath>

#include "ghost/eyes.h"

namespace cg {
namespace {

struct Puppet {
  GhostOptions options;
  Motion motion{options};
  Eyes eyes{1};
  int ticks = 0;

  void step(int count = 1) {
    for (int tick = 0; tick < count; ++tick) {
      motion.tick(options, ++ticks / 60.0);
      eyes.tick(options, motion);
    }
  }
  void stepToLanding() {
    do step();
    while (!motion.hopState().justLanded());
  }
  [[nodiscard]] Face face() const { return eyes.face(options, motion.pose()); }
  [[nodiscard]] float speed() const { return length(motion.velocity()); }
  [[nodiscard]] bool hovering() const { return motion.hopState().phase() == Hop::Phase::Hovering; }
};

TEST(Motion, ReachesNineTenthsOfTopSpeedInAccelTimeAndNeverExceedsIt) {
  Puppet puppet;
  puppet.options.accelTime.value = 1;
  puppet.options.maxSpeed.value = 5;
  puppet.motion.steer(3e300, -4e300);
  puppet.step();
  EXPECT_LT(puppet.speed(), 0.02F);
  puppet.step(59);
  EXPECT_NEAR(puppet.speed(), 4.5F, 0.01F);
  puppet.step(300);
  EXPECT_NEAR(puppet.motion.velocity().x, 3, 1e-4F);
  EXPECT_NEAR(puppet.motion.velocity().z, -4, 1e-4F);
}

TEST(Motion, TurnsTheShortWayNoFasterThanTurnRateAndLeansIntoItsTravel) {
  Puppet puppet;
  puppet.options.turnRate.value = 3;
  puppet.motion.steer(0, -1);
  for (int tick = 0; tick < 120; ++tick) {
    puppet.step();
    EXPECT_LE(puppet.motion.yawRate(), 3);
    EXPECT_GT(puppet.motion.yawRate(), -0.1F);
  }
  EXPECT_NEAR(puppet.motion.pose().frame().z.z, -1, 0.02F);
  EXPECT_LT(puppet.motion.pose().up().z, -0.1F);
}

TEST(Motion, BobsAboutItsHoverHeight) {
  Puppet puppet;
  float lowest = 9;
  float highest = 0;
  for (int tick = 0; tick < 300; ++tick) {
    puppet.step();
    lowest = std::min(lowest, puppet.motion.pose().centre.y);
    highest = std::max(highest, puppet.motion.pose().centre.y);
  }
  EXPECT_NEAR(highest - lowest, 0.07F, 0.01F);
  EXPECT_NEAR((highest + lowest) / 2, puppet.options.hoverHeight() + kSkirtDrop, 0.005F);
}

TEST(Motion, SquashesOnAHardStop) {
  Puppet puppet;
  puppet.motion.steer(1, 0);
  puppet.step(120);
  EXPECT_NEAR(puppet.motion.pose().height, 1, 0.01F);
  puppet.motion.steer(0, 0);
  puppet.step(16);
  EXPECT_LT(puppet.motion.pose().height, 0.92F);
}

TEST(Hop, CrouchesStretchesReachesItsHeightAndSquashesOnLanding) {
  Puppet puppet;
  puppet.motion.hop();
  puppet.step(3);
  EXPECT_LT(puppet.motion.pose().height, 0.96F);
  float peak = 0;
  float tallest = 0;
  while (!puppet.hovering()) {
    puppet.step();
    peak = std::max(peak, puppet.motion.hopState().rise());
    tallest = std::max(tallest, puppet.motion.pose().height);
  }
  EXPECT_NEAR(peak, puppet.options.hopHeight(), 0.04F);
  EXPECT_GT(tallest, 1.08F);
  puppet.step(5);
  EXPECT_LT(puppet.motion.pose().height, 0.9F);
}

TEST(Hop, PressedJustBeforeLandingIsKeptButNotMuchEarlier) {
  Puppet timer;
  timer.motion.hop();
  timer.stepToLanding();
  for (const int ticksEarly : {1, 8, 14, 25}) {
    Puppet puppet;
    puppet.motion.hop();
    puppet.step(timer.ticks - ticksEarly);
    puppet.motion.hop();
    puppet.step(ticksEarly + 10);
    EXPECT_EQ(puppet.hovering(), ticksEarly == 25) << ticksEarly;
  }
}

TEST(Eyes, AreDeterminedAtSpeed) {
  Puppet puppet;
  puppet.motion.steer(1, 1);
  puppet.step(65);
  EXPECT_NEAR(puppet.face().open, 0.84F, 0.01F);
  EXPECT_NEAR(puppet.face().tilt, -0.32F, 0.01F);
  EXPECT_NEAR(puppet.face().curve, 0.08F, 0.01F);
}

TEST(Eyes, WidenEvenlyInTheAirWhateverTheSquashAndShutOnLanding) {
  Puppet puppet;
  puppet.motion.hop();
  puppet.step(12);
  const Pose pose = puppet.motion.pose();
  ASSERT_GT(pose.height, 1.05F);
  EXPECT_NEAR(puppet.face().open, 1, 0.01F);
  EXPECT_GT(puppet.face().width * pose.width(), 1.2F);
  EXPECT_FLOAT_EQ(puppet.face().width * pose.width(), puppet.face().height * pose.height);
  puppet.stepToLanding();
  puppet.step(4);
  EXPECT_LT(puppet.face().open, 0.02F);
}

TEST(Eyes, SmileWithinFiveSecondsOfIdling) {
  for (uint32_t seed = 0; seed < 20; ++seed) {
    Puppet puppet;
    puppet.eyes = Eyes(seed);
    while (puppet.face().curve < 0.845F && puppet.ticks < 300) puppet.step();
    EXPECT_LT(puppet.ticks, 300);
    EXPECT_NEAR(puppet.face().open, 0.26F, 0.02F);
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
  Puppet puppet;
  int still = 0;
  int jumps = 0;
  for (int tick = 0; tick < 1800; ++tick) {
    const float before = puppet.face().lookAcross;
    puppet.step();
    const float moved = std::abs(puppet.face().lookAcross - before);
    if (moved < 0.002F) ++still;
    if (moved > 0.04F) ++jumps;
  }
  EXPECT_GT(still, 1600);
  EXPECT_GT(jumps, 10);
}

TEST(Gaze, LeadsAGentleTurnSmoothly) {
  Puppet puppet;
  puppet.options.turnRate.value = 2;
  puppet.motion.steer(1, -0.5);
  for (int tick = 0; tick < 15; ++tick) {
    const float before = puppet.face().lookAcross;
    puppet.step();
    EXPECT_GT(puppet.face().lookAcross, before);
    EXPECT_LT(puppet.face().lookAcross, before + 0.07F);
  }
  EXPECT_GT(puppet.face().lookAcross, 0.2F);
}

TEST(Gaze, HoldsItsHeadingInTheWorldWhenTheBodyWhipsRound) {
  Puppet puppet;
  puppet.motion.steer(0, -1);
  const auto heading = [&] { return puppet.motion.pose().yaw + puppet.face().lookAcross; };
  int held = 0;
  for (int tick = 0; tick < 12; ++tick) {
    const float before = heading();
    puppet.step();
    if (std::abs(heading() - before) < 1e-5F && puppet.motion.yawRate() > 5) ++held;
  }
  EXPECT_GE(held, 3);
  EXPECT_GT(puppet.face().lookAcross, 0);
}

}  // namespace
}  // namespace cg
