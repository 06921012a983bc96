#include "world/stitch.h"

#include <algorithm>
#include <utility>

namespace cg {
namespace {

/// m by which a steady load may open a pair, within one substep.
constexpr double kOpening = 0.002;
/// All the pairs of a stitch add no more than this fraction of their island's mass to each side.
/// That limits its force too, to some tens of times the island's weight.
constexpr double kMaxAddedMass = 0.1;
/// m. A pair that is pulled further open than this in a substep slips, and is then drawn in again.
constexpr double kSlip = 0.05;
constexpr double kTakeUpTime = 0.6;  // s
/// s over which the take-up gathers speed. A jerk would load the pair, and might break it.
constexpr double kTakeUpStart = 0.4;
/// What a load has drawn out is taken up at this rate in 1/s, and at least so many m/s.
constexpr double kTakeUpDecay = 4;
constexpr double kMinRecoverySpeed = 0.01;
/// A pair is given this many times the mass that it needs, so that it seldom has to change.
constexpr double kMassMargin = 3;
/// It gives that up again once it has had far too much for this many ticks.
constexpr int kIdleTicks = 10;
constexpr double kLeastMass = 1e-6;  // kg

}  // namespace

[[gnu::cold]] Stitch::Stitch(int id, StitchDesc desc, Body& a, Body& b)
    : id_(id),
      desc_(std::move(desc)),
      bodies_{&a, &b},
      firstCounts_{a.particleCount(), b.particleCount()},
      pairs_(desc_.pairs.size()),
      pulls_(pairs_.size()) {
  events_.enable(CG_EVENT_BREAK, {.breaks = pairs_.size()});
}

void Stitch::replaceBody(const Body& old, Body& body) {
  for (Body*& each : bodies_) {
    if (each == &old) each = &body;
  }
}

int Stitch::particle(int pair, int side) const {
  const int64_t last = firstCounts_[side] - 1;
  const int64_t scaled = int64_t{desc_.pairs[pair][side]} * (body(side).particleCount() - 1);
  return int((scaled + last / 2) / last);
}

int Stitch::wholeCount() const { return int(std::ranges::count(pairs_, 0, &PairState::isBroken)); }

[[gnu::cold]] void Stitch::beginTick(int number, double mass) {
  maxAddedMass_ = kMaxAddedMass * mass / wholeCount();
  const std::array surfaces{body(0).surface(), body(1).surface()};
  for (int pair = 0; pair < pairCount(); ++pair) {
    pulls_[pair] = 0;
    if (!isWhole(pair)) continue;
    PairState& state = pairs_[pair];
    const Vec3d span =
        body(1).particleAt(particle(pair, 1)) - body(0).particleAt(particle(pair, 0));
    // It is new, or one of its bodies has been teleported, reset or rebuilt.
    if (const double slack = std::max(0.0, cg::length(span) - desc_.length);
        state.slack < 0 || slack > state.slack + 2 * kSlip) {
      // A closed pair may have all of the weight at once.
      if (state.slack < 0 && slack < kOpening) state.addedMass = maxAddedMass_ / 2;
      state.slack = slack;
      state.takeUpRate = slack / kTakeUpTime;
      state.startLeft = slack < kOpening ? 0 : 1;
    }
    if (state.slack == 0) state.takeUpRate = 0;
    state.addedMass = std::min(state.addedMass, maxAddedMass_);

    if (surfaces[0] == nullptr || surfaces[1] == nullptr) continue;
    const float radii = surfaces[0]->state.maxRadius + surfaces[1]->state.maxRadius;
    if (desc_.length > radii + std::max(surfaces[0]->state.spacing, surfaces[1]->state.spacing))
      continue;
    for (const int side : {0, 1})
      surfaces[side]->seams.mark(body(side).pointOf(particle(pair, side)), number, side, radii);
  }
}

void Stitch::addMasses() const {
  for (int pair = 0; pair < pairCount(); ++pair) {
    for (const int side : {0, 1}) {
      if (isWhole(pair)) body(side).addMass(particle(pair, side), pairs_[pair].addedMass);
    }
  }
}

bool Stitch::solve(double seconds) {
  bool hasGrown = false;
  for (int pair = 0; pair < pairCount(); ++pair)
    hasGrown |= isWhole(pair) && solvePair(pair, seconds);
  return hasGrown;
}

bool Stitch::solvePair(int pair, double seconds) {
  PairState& state = pairs_[pair];
  const std::array particles{particle(pair, 0), particle(pair, 1)};
  const PointMass a = body(0).pointMassOf(particles[0]);
  const PointMass b = body(1).pointMassOf(particles[1]);
  const Vec3d span = b.position - a.position;
  const double distance = cg::length(span);
  double excess = distance - desc_.length - state.slack;
  const double inverseMass = a.inverseMass + b.inverseMass;
  if (inverseMass == 0) {
    // Two pins that move apart pull without limit.
    if (excess > kOpening) pulls_[pair] += 2 * desc_.breakForce * seconds * seconds;
    return false;
  }
  if (excess > kSlip) state.slack += std::exchange(excess, kSlip) - kSlip;
  const bool isStrained = excess > kOpening;
  if (excess < 2 * kOpening) {
    const double rate = std::max({state.takeUpRate, state.slack * kTakeUpDecay, kMinRecoverySpeed});
    state.startLeft = std::max(0.0, state.startLeft - seconds / kTakeUpStart);
    state.slack = std::max(0.0, state.slack - rate * (1 - state.startLeft) * seconds);
  }
  if (excess <= 0) return false;

  const double pull = excess / inverseMass;
  pulls_[pair] += pull;
  body(0).pullOn(particles[0], span * (pull / distance));
  body(1).pullOn(particles[1], span * (-pull / distance));
  if (!isStrained || state.addedMass >= maxAddedMass_) return false;

  const double freeEnds = a.inverseMass > 0 && b.inverseMass > 0 ? 2 : 1;
  const double gained = std::min(freeEnds * (kMassMargin * pull / kOpening - 1 / inverseMass),
                                 maxAddedMass_ - state.addedMass);
  state.addedMass += gained;
  // With more mass the same opening would be a greater force, and would throw the load.
  state.slack += excess * (1 - 1 / (1 + gained * inverseMass / freeEnds));
  return true;
}

[[gnu::cold]] void Stitch::endTick(int substeps) {
  force_ = 0;
  for (int pair = 0; pair < pairCount(); ++pair) {
    if (!isWhole(pair)) continue;
    PairState& state = pairs_[pair];
    const double force = pulls_[pair] * substeps * kTicksPerSecond * kTicksPerSecond;
    for (Body* each : bodies_) each->onStitchLoad(force);
    const bool isIdle = state.addedMass * kOpening > 6 * kMassMargin * pulls_[pair] / substeps;
    state.idleTicks = isIdle ? std::min(state.idleTicks + 1, kIdleTicks) : 0;
    if (state.idleTicks == kIdleTicks)
      state.addedMass = state.addedMass > kLeastMass ? state.addedMass / 2 : 0;

    if (desc_.breakForce == 0 || force <= desc_.breakForce) {
      force_ += force;
      continue;
    }
    state.isBroken = 1;
    events_.push({CG_EVENT_BREAK, pair, 0, body(0).particleAt(particle(pair, 0))});
    for (Body* each : bodies_) each->wake();
  }
}

void Stitch::reset() {
  std::ranges::fill(pairs_, PairState{});
  force_ = 0;
  events_.clear();
}

[[gnu::cold]] void Stitch::visitState(StateArchive& archive) {
  archive.state(pairs_);
  archive.unhashed(force_);
  if (archive.isLoading()) events_.clear();
}

[[gnu::cold]] void Stitch::addDescTo(Hash& hash) const {
  hash.addEach(desc_.pairs, desc_.length, desc_.breakForce, firstCounts_);
}

IslandStitches::IslandStitches(std::span<Body* const> bodies, std::span<Stitch* const> stitches,
                               double mass)
    : bodies_(bodies), stitches_(stitches) {
  for (Body* body : bodies) {
    if (Surface* surface = body->surface()) surface->seams.clear();
    if (!stitches.empty()) mass += body->mass();
  }
  for (int number = 0; number < int(stitches.size()); ++number)
    stitches[number]->beginTick(number, mass);
  for (Body* body : bodies) {
    if (Surface* surface = body->surface()) surface->seams.spread(*surface);
  }
}

void IslandStitches::beginSubstep() {
  if (!std::exchange(needsMasses_, false)) return;
  for (Body* body : bodies_) body->clearAddedMasses();
  for (const Stitch* stitch : stitches_) stitch->addMasses();
  for (Body* body : bodies_) body->applyAddedMasses();
}

void IslandStitches::solve(Substep substep) {
  for (Stitch* stitch : stitches_)
    needsMasses_ |= stitch->solve(double(kTickSeconds) / substep.count);
}

}  // namespace cg
