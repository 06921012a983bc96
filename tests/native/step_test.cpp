// The step's islands, and the order in which it runs the stages.
#include "world/step.h"

#include <string>
#include <vector>

#include "support.h"

namespace cg {
namespace {

/// A body that is only the diagonal of a box, and that writes down the stages that it is put
/// through.
class Probe final : public Body {
 public:
  Probe(Aabb box, int substeps, char name, std::string& log)
      : Body(BodyKind::Rope), box_(box), substeps_(substeps), name_(name), log_(log) {
    filter().meetsBodies = true;
    state_.position = {box.min, box.max};
    state_.restLength = {1};
    surface_.place();
  }

  [[nodiscard]] int substepCount() const override { return substeps_; }
  void beginSubsteps(int /*count*/) override {}
  void predict(Substep substep) override { log_ += {name_, char('0' + substep.index), ' '}; }
  void solveConstraints(Substep /*substep*/, WorkAccount& /*work*/) override {}
  void meetSolids(Substep /*substep*/, BodyList /*island*/, WorkAccount& /*work*/) override {}
  void applySolidFriction() override {}
  void endContacts() override { log_ += {name_, '!', ' '}; }
  void endSubstep(Substep /*substep*/) override {}
  void endTick() override {}
  [[nodiscard]] SurfaceContacts* surfaceContacts() override { return &surface_.contacts(); }
  [[nodiscard]] int particleCount() const override { return 0; }
  [[nodiscard]] Vec3d particleAt(int /*particle*/) const override { return {}; }
  [[nodiscard]] double mass() const override { return 1; }
  [[nodiscard]] Surface* surface() override { return nullptr; }
  void clearAddedMasses() override {}
  void addMass(int /*particle*/, double /*kilograms*/) override {}
  [[nodiscard]] PointMass pointMassOf(int /*particle*/) const override { return {}; }
  void pullOn(int /*particle*/, Vec3d /*pull*/) override {}

 private:
  void onBeginTick(const Environment& /*environment*/) override {}
  [[nodiscard]] Aabb predictBounds() const override { return box_; }
  void addVelocity(int /*particle*/, Vec3d /*velocity*/) override {}
  void visitOwnState(StateArchive& /*archive*/) override {}

  Aabb box_;
  int substeps_;
  char name_;
  std::string& log_;
  RopeState state_{2};
  RopeSurface surface_{{.points = 2, .spacing = 1}, state_, touches()};
};

TEST(Step, AnIslandTakesTheMostSubstepsThatAnyOfItsBodiesAsksFor) {
  std::string log;
  Probe a({{0, 0, 0}, {1, 2, 1}}, 1, 'a', log);
  Probe far({{5, 0, 0}, {6, 1, 1}}, 1, 'f', log);
  Probe b({{0.5, 0, 0}, {2, 1, 1}}, 2, 'b', log);
  Islands islands;
  step(std::vector<Body*>{&a, &far, &b}, {}, {}, islands);
  EXPECT_EQ(log, "a0 b0 a! b! a1 b1 a! b! f0 f! ");
}

TEST(Islands, AreTheConnectedComponentsThatBruteForceFinds) {
  Random random(2);
  std::string log;
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<std::unique_ptr<Probe>> probes;
    std::vector<Body*> bodies;
    for (int index = 0; index < 30; ++index) {
      Vec3d corner;
      for (double* part : {&corner.x, &corner.y, &corner.z}) *part = int(random.between(0, 5));
      probes.push_back(std::make_unique<Probe>(Aabb{corner, corner + Vec3d{1, 1, 1}}, 1, 'p', log));
      probes.back()->filter().meetsBodies = random.chance(0.8F);
      probes.back()->filter().layers = uint32_t(random.between(1, 4));
      bodies.push_back(probes.back().get());
    }
    Islands islands;
    step(bodies, {}, {}, islands);
    const std::span<const Island> found = islands.build(bodies, {});

    // Each body takes the lowest label among those that it touches, until nothing changes.
    std::vector<int> label(bodies.size());
    std::iota(label.begin(), label.end(), 0);
    for (size_t round = 0; round < bodies.size(); ++round) {
      for (size_t a = 0; a < bodies.size(); ++a) {
        for (size_t b = 0; b < bodies.size(); ++b) {
          const auto [x, y, z] = bodies[a]->bounds().min - bodies[b]->bounds().min;
          const bool touch = std::max({std::abs(x), std::abs(y), std::abs(z)}) <= 1;
          if (touch && bodies[a]->filter().accepts(bodies[b]->filter())) {
            label[a] = std::min(label[a], label[b]);
          }
        }
      }
    }
    int island = 0;
    for (int first = 0; first < int(bodies.size()); ++first) {
      if (label[first] != first) continue;
      std::vector<Body*> expected;
      for (size_t body = 0; body < bodies.size(); ++body) {
        if (label[body] == first) expected.push_back(bodies[body]);
      }
      EXPECT_TRUE(std::ranges::is_permutation(found[island++].bodies, expected));
    }
    EXPECT_EQ(std::ssize(found), island);
    EXPECT_LT(island, 28);
  }
}

}  // namespace
}  // namespace cg
