#include "rope/rope.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "body/tick.h"
#include "rope/frames.h"

namespace cg {
namespace {

constexpr float kFrameLean = 0.4F;
/// A pin that is drawn off its point takes this many more along on each side, less and less.
constexpr int kDrawnWithPin = 8;

}  // namespace

Rope::Built::Built(const RopeDesign& design)
    : strand(samplePath(design.path, int(design.settings.size())), pathLength(design.path),
             design.options),
      tube(int(design.settings.size()), design.tube, mesh),
      before(design.settings.size()),
      normals(design.settings.size()),
      drawn(design.settings.size()) {
  strand.setSettings(design.settings);
  breaks.reserve(design.settings.size());
}

Rope::Rope(const RopeDesign& design, std::span<const RopePin> pins, const Environment& environment)
    : pins_(pins.begin(), pins.end()) {
  hands_.reserve(kMostHands);
  build(design, environment);
}

void Rope::build(const RopeDesign& design, const Environment& environment) {
  const int revision = built_ ? built_->mesh.revision : 0;
  built_.reset();
  built_ = std::make_unique<Built>(design);
  built_->mesh.revision += revision;
  solids().ignore(design.ignored);
  hands_.clear();
  for (RopePin& pin : pins_) seat(pin);
  built_->strand.jumpToPins(pins_);
  if (design.options.prewarm()) warm(environment, kLongestPrewarm, kSettledSpeed);
  built_->first.assign(strand().positions().begin(), strand().positions().end());
  built_->strand.restart(built_->first);
  holdStill();
}

void Rope::seat(RopePin& pin) const {
  pin.point = int(std::floor(pin.at * (particleCount() - 1) + 0.5));
  if (!pin.placed) pin.home = particleAt(pin.point);
  pin.goal = pin.shown = pin.home;
}

void Rope::holdStill() {
  std::ranges::copy(strand().positions(), built_->before.begin());
  std::ranges::fill(built_->normals, Vec3{0, 1, 0});
  turnFrames(strand().positions(), strand().segments(), 1, built_->normals);
}

double Rope::warm(const Environment& environment, double mostSeconds, double speed) {
  // About critical for its slowest swing, which is that of a pendulum a third as long.
  const double restLength = strand().spacing() * (particleCount() - 1);
  const double settling = std::min(2 * sqrt(3 * 9.81 / restLength), 20.0);
  constexpr int kCalmTicks = 10;  // it is also slow when it has only just begun to fall
  solids().standIns(0);
  int ticks = 0;
  for (int calm = 0; calm < kCalmTicks && ticks + 1 <= mostSeconds * kTicksPerSecond; ++ticks) {
    built_->strand.tick({.environment = environment, .pins = pins_, .settling = settling});
    calm = strand().topSpeed() < speed ? calm + 1 : 0;
  }
  built_->strand.stop();
  solids().clearBumps();
  holdStill();
  return double(ticks) / kTicksPerSecond;
}

RopePin& Rope::addPin(const RopePin& pin) {
  seat(pins_.emplace_back(pin));
  return pins_.back();
}

void Rope::removePin(const RopePin& pin) {
  pins_.remove_if([&](const RopePin& other) { return &other == &pin; });
}

bool Rope::grab(int point, Vec3d goal) {
  const auto hand = std::ranges::find(hands_, point, &RopeHand::point);
  if (hand != hands_.end()) {
    hand->goal = goal;
    return true;
  }
  if (hands_.size() == kMostHands) return false;
  hands_.push_back({point, goal, particleAt(point)});
  return true;
}

void Rope::release(int point) {
  std::erase_if(hands_, [&](const RopeHand& hand) { return point < 0 || hand.point == point; });
}

void Rope::sever(int segment) {
  if (!strand().whole(segment)) return;
  built_->strand.sever(segment);
  built_->breaks.push_back(segment);
  built_->laidOut = false;
}

void Rope::cut(const Blade& blade) {
  for (int segment = 0; segment + 1 < particleCount(); ++segment) {
    if (crossing(blade, particleAt(segment), particleAt(segment + 1))) sever(segment);
  }
}

void Rope::tick(const Environment& environment) {
  Strand& moving = built_->strand;
  const bool jumped = std::ranges::any_of(pins_, [&](const RopePin& pin) {
    return pin.holds() && length(pin.goal - particleAt(pin.point)) > Collider::kLongestSweep;
  });
  if (jumped) moving.jumpToPins(pins_);
  std::ranges::copy(moving.positions(), built_->before.begin());
  moving.tick({environment, pins_, hands_});
  if (const std::optional<int> segment = moving.overstretched()) sever(*segment);
  turnFrames(moving.positions(), moving.segments(), kFrameLean, built_->normals);
}

void Rope::reset() {
  built_->strand.restart(built_->first);
  built_->breaks.clear();
  built_->laidOut = false;
  hands_.clear();
  for (RopePin& pin : pins_) {
    pin.goal = pin.shown = pin.home;
    pin.force = {};
  }
  holdStill();
}

void Rope::present(float blend) {
  Built& built = *built_;
  if (!std::exchange(built.laidOut, true)) built.tube.layOut(strand().segments(), built.mesh);
  const auto blended = [&](int point) {
    return mix(particleAt(point), built.before[point], double(1 - blend));
  };
  built.mesh.origin = blended(0);
  for (const RopePin& pin : pins_) {
    if (pin.holds() && pin.point == 0) built.mesh.origin = pin.shown;
  }
  for (int point = 0; point < particleCount(); ++point) {
    built.drawn[point] = toFloat(blended(point) - built.mesh.origin);
  }
  drawOntoPins();
  built.tube.write(built.drawn, built.normals, strand().settings(), built.mesh);
}

/// The blend of two ticks is behind a pin that has moved since, and the mesh must not be.
void Rope::drawOntoPins() {
  std::vector<Vec3>& drawn = built_->drawn;
  // The second round puts back those that a neighbouring pin has drawn aside.
  for (const int reach : {kDrawnWithPin, 0}) {
    for (const RopePin& pin : pins_) {
      if (!pin.holds()) continue;
      const Vec3 shift = toFloat(pin.shown - mesh().origin) - drawn[pin.point];
      drawn[pin.point] += shift;
      for (const int side : {-1, 1}) {
        for (int step = 1; step <= reach; ++step) {
          const int point = pin.point + side * step;
          if (point < 0 || point >= particleCount() ||
              !strand().whole(std::min(point, point - side)))
            break;
          drawn[point] += shift * (1 - float(step) / (kDrawnWithPin + 1));
        }
      }
    }
  }
}

RopeMetrics Rope::measure() const {
  const int segments = particleCount() - 1;
  RopeMetrics metrics{double(particleCount()), double(segments), double(breaks().size()), 0, 0, 0,
                      strand().topSpeed()};
  metrics.restLength = strand().spacing() * (metrics.links - metrics.brokenLinks);
  for (int segment = 0; segment < segments; ++segment) {
    if (!strand().whole(segment)) continue;
    metrics.length += strand().lengthOf(segment);
    metrics.stretchMax =
        std::max(metrics.stretchMax, std::abs(strand().lengthOf(segment) / strand().spacing() - 1));
  }
  return metrics;
}

void Rope::addTo(Hash& hash) const {
  strand().addTo(hash);
  for (const RopePin& pin : pins_) {
    hash.add(pin.point);
    hash.add(pin.mode);
    hash.add(pin.load);
    hash.add(pin.goal);
  }
  for (const RopeHand& hand : hands_) {
    hash.add(hand.point);
    hash.add(hand.goal);
    hash.add(hand.place);
  }
}

}  // namespace cg
