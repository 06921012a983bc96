#include "rope/rope.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "rope/frames.h"
#include "world/step.h"

namespace cg {
namespace {

constexpr int kMaxPrewarmTicks = 10 * kTicksPerSecond;
constexpr double kPrewarmSpeed = 0.005;   // m/s, below which it has settled
constexpr double kMaxSettlingRate = 20;   // 1/s; with more, a short rope would only creep
constexpr float kFrameRelaxation = 0.4F;  // see updateFrames

/// Takes the tube out of `build`.
RopeDesc describe(RopeBuild& build) {
  const int points = int(build.settings.size());
  return {points, build.options.substeps(), build.options.iterations(),
          pathLength(build.path) / double(points - 1), std::move(build.tube)};
}

}  // namespace

[[gnu::cold]] Rope::Rope(RopeBuild build, std::span<const RopePin> pins,
                         const CollisionFilter& filter, const Environment& environment)
    : Body(kKind), desc_(describe(build)) {
  this->filter() = filter;
  tiedBodies_.reserve(desc_.points);
  if (filter.meetsBodies) surface_.emplace(desc_, state_, touches());
  for (const RopePin& pin : pins) state_.pins.add(pin).id = nextId();
  buildId_ = nextId();
  layOut(build, environment);
}

[[gnu::cold]] Rope::Rope(RopeBuild build, const Rope& previous, const Environment& environment)
    : Rope(describe(build), nextId(), previous) {
  state_.pins = previous.state_.pins;
  layOut(build, environment);
}

[[gnu::cold]] Rope::Rope(RopeDesc desc, int buildId, const Rope& previous)
    : Body(kKind), buildId_(buildId), desc_(std::move(desc)) {
  // It has room for any state that the earlier builds have had. See Body::visitState.
  state_.pins.reserveMore(previous.state_.pins.capacity());
  initialPins_.reserveMore(previous.initialPins_.capacity());
  initial().state.reserve(previous.initial().state.capacity());
  filter().ignored.reserve(previous.filter().ignored.capacity());
  if (previous.surface_) surface_.emplace(desc_, state_, touches());
  filter() = previous.filter();
  tiedBodies_.reserve(desc_.points);
  events().enable(previous.events().enabledTypes(), Rope::eventLimits());
}

[[gnu::cold]] void Rope::layOut(RopeBuild& build, const Environment& environment) {
  state_.settings = std::move(build.settings);
  setWindScale(build.windScale);
  std::ranges::fill(state_.restLength, desc_.spacing);
  state_.position = samplePath(build.path, desc_.points);
  std::ranges::fill(state_.segments, ChainSegment{desc_.spacing, 0, {}});
  applySettings();
  stop();
  state_.pins.compact();
  for (RopePin& pin : state_.pins.all()) seat(pin);
  solver_.teleportToPins();
  for (int tick = 0; build.options.prewarm() && tick < kMaxPrewarmTicks; ++tick) {
    if (settleTick(environment, kPrewarmSpeed)) break;
  }
  endSettling(/*asBuilt=*/true);
}

[[gnu::cold]] void Rope::endSettling(bool asBuilt) {
  if (asBuilt) {
    initial().state.reserve(measureState());  // a state at rest takes no more than one in motion
    initialPins_ = state_.pins;
  }
  calmTicks_ = 0;
  stop();
  if (!asBuilt) return;
  for (ChainSegment& segment : state_.segments) segment.pull = {};
  std::ranges::fill(state_.contactPush, 0);
  state_.warmStarts.clear();
  for (auto& each : touches().points) each = {};

  events().clear();
  ++breakRevision_;
  started_ = false;
  Hash hash;
  hash.add(desc_.substeps);
  hash.add(desc_.iterations);
  hash.add(desc_.spacing);
  saveInitialState(hash.value());
}

[[gnu::cold]] void Rope::setFilter(uint32_t layers, bool meetsBodies) {
  if (meetsBodies && !surface_) surface_.emplace(desc_, state_, touches());
  filter().layers = layers;
  filter().meetsBodies = meetsBodies;
}

void Rope::applySettings() {
  for (int index = 0; index + 1 < desc_.points; ++index) {
    const PointSettings& settings = state_.settings[index];
    ChainSegment& segment = state_.segments[index];
    if (state_.isWhole(index))
      segment.maxLength = state_.restLength[index] * (1 + settings.stretchiness);
  }
}

void Rope::seat(RopePin& pin) const {
  pin.point = int(std::floor(pin.at * (desc_.points - 1) + 0.5));
  if (!pin.placed) pin.goal = state_.position[pin.point];
  pin.shown = pin.goal;
  pin.force = {};
}

[[gnu::cold]] void Rope::stop() {
  state_.velocity.assign(desc_.points, {});
  state_.calmPlaces = state_.previousPosition = state_.position;
  wake();
  state_.frames.assign(desc_.points, {0, 1, 0});
  updateFrames(state_.position, state_.segments, 1, state_.frames);
}

[[gnu::cold]] bool Rope::settleTick(const Environment& environment, double speed) {
  Islands islands;
  islands.reserve(1);
  // About critical for its slowest swing, which is that of a pendulum a third as long.
  settling_ =
      std::min(2 * sqrt(3.0 * kStandardGravity / state_.totalRestLength()), kMaxSettlingRate);
  constexpr int kCalmTicks = 10;  // it is also slow when it has only just begun to fall
  const int eventTypes = events().enabledTypes();
  events().enable(0, eventLimits());
  Body* const self = this;
  step({&self, 1}, {}, environment, islands);
  events().enable(eventTypes, eventLimits());
  settling_ = 0;
  calmTicks_ = maxSpeed() < speed ? calmTicks_ + 1 : 0;
  return calmTicks_ >= kCalmTicks;
}

[[gnu::cold]] RopePin& Rope::addPin(const RopePin& pin) {
  if (!started_) initialPins_.reserveMore(1);
  RopePin& added = state_.pins.add(pin);
  added.id = nextId();
  seat(added);
  if (!started_) initialPins_.add(added);
  return added;
}

bool Rope::removePin(int id) {
  state_.pins.remove(id);
  if (!started_) initialPins_.remove(id);
  return initialPins_.find(id) != nullptr;
}

void Rope::breakSegment(int segment) {
  if (!state_.isWhole(segment)) return;
  state_.segments[segment].maxLength = 0;
  state_.segments[segment].pull = {};
  ++breakRevision_;
  wake();
  events().push({CG_EVENT_BREAK, segment, segment + 1,
                 mix(particleAt(segment), particleAt(segment + 1), 0.5)});
}

[[gnu::cold]] void Rope::cut(const Blade& blade) {
  for (int segment = 0; segment + 1 < desc_.points; ++segment) {
    if (intersectSegment(blade, particleAt(segment), particleAt(segment + 1)))
      breakSegment(segment);
  }
}

void Rope::cutWhatPassed(const BladeEdge& edge) {
  const std::vector<Vec3d>& before = state_.previousPosition;
  for (int segment = 0; segment + 1 < desc_.points; ++segment) {
    if (intersectMovingSegment(edge, {before[segment], before[segment + 1]},
                               {particleAt(segment), particleAt(segment + 1)}))
      breakSegment(segment);
  }
}

void Rope::setLength(double metres) {
  constexpr double kRounding = 1e-9;
  const double change = metres - state_.totalRestLength();
  state_.toPayOut = std::abs(change) > kRounding * metres ? change : 0;
}

void Rope::findTiedBodies(const Environment& environment) {
  tiedBodies_.clear();
  for (RopePin& pin : state_.pins.all()) {
    RigidBody* rigid = findTiedBody(pin, environment);
    if (rigid == nullptr || tiedBodies_.size() == tiedBodies_.capacity()) continue;
    tiedBodies_.push_back(rigid);
  }
}

void Rope::onBeginTick(const Environment& environment) {
  if (settling_ == 0) {
    const bool jumped = std::ranges::any_of(state_.pins.all(), [&](const RopePin& pin) {
      return pin.holds() && length(pin.goal - particleAt(pin.point)) > kTeleportDistance;
    });
    if (jumped) solver_.teleportToPins();
    std::ranges::copy(state_.position, state_.previousPosition.begin());
    started_ = true;
  }
  findTiedBodies(environment);
  solver_.beginTick(environment, wind(), settling_);
  if (filter().meetsBodies) surface_->place();
}

Aabb Rope::predictBounds() const {
  return particleBounds().expanded(maxSpeed() * kTickSeconds + std::abs(state_.toPayOut) +
                                   contacts_.margin());
}

float Rope::placeSurface() {
  surface_->place();
  double dragged = 0;
  for (const RopePin& pin : state_.pins.all()) {
    if (pin.holds()) dragged = std::max(dragged, length(pin.goal - particleAt(pin.point)));
  }
  return float(maxSpeed() * kTickSeconds + dragged + std::abs(state_.toPayOut));
}

void Rope::predict(Substep substep) {
  // As with a pin, too great a change is a jump, which gives the rope no speed.
  const bool jumps = std::abs(state_.toPayOut) > kTeleportDistance;
  const double part = state_.toPayOut / (jumps ? 1 : substep.count - substep.index);
  if (part != 0) {
    solver_.payOut(part);
    state_.toPayOut -= part;
  }
  if (jumps) solver_.teleportToPins();
  solver_.predict(substep);
}

void Rope::solveConstraints(Substep substep, WorkAccount& /*work*/) {
  solver_.spreadBunchedPoints();
  for (const Grab& grab : grabs().all()) solver_.solveGrab(grab, substep);
  solver_.solveTies(substep);
}

/// The lengths are solved here, with the solids, so that tension cannot drag a point into one.
void Rope::meetSolids(Substep substep, std::span<Body* const> island, WorkAccount& work) {
  if (substep.index == 0) {
    contacts_.beginTick(colliders());
    forEachSolidPart(island, [&](const Collider& part) { contacts_.add(part); });
  }
  contacts_.findContacts(solver_.points(), substep, work);
  solver_.solveChain();
  contacts_.applyReactions(solver_.points());
  if (filter().meetsBodies) surface_->load(solver_.points(), substep);
}

void Rope::applySolidFriction() {
  if (filter().meetsBodies) surface_->contacts().surface().applySolidFriction();
}

void Rope::endContacts() {
  if (filter().meetsBodies) insetSum_ += surface_->store(solver_.points());
}

/// A knot under a load takes more substeps, in which tension draws a point less far into its
/// contact. They change only in large steps, because each change disturbs a rope at rest.
void Rope::updateLoadedSubsteps() {
  constexpr double kMaxSubsteps = 128;
  constexpr double kInset = 0.1;  // radii
  const double inset = std::exchange(insetSum_, 0) / state_.substeps;
  const double wanted = state_.substeps * sqrt(inset / kInset);
  double& taken = state_.loadedSubsteps;
  if (wanted > taken) taken = std::min(1.25 * wanted, kMaxSubsteps);
  if (wanted < taken / 2) taken *= 0.98;
}

void Rope::endTick() {
  updateLoadedSubsteps();
  solver_.endTick();
  if (settling_ > 0) return;
  releaseOverloadedPins();
  if (const std::optional<int> segment = findOverloaded()) breakSegment(*segment);
  updateFrames(state_.position, state_.segments, kFrameRelaxation, state_.frames);
}

[[gnu::cold]] void Rope::releaseOverloadedPins() {
  // Removing a pin may shorten the list.
  for (int id = state_.pins.next(0); id != 0; id = state_.pins.next(id)) {
    const RopePin& pin = *state_.pins.find(id);
    if (pin.breakForce == 0 || length(pin.force) <= pin.breakForce) continue;
    events().push({CG_EVENT_UNPIN, pin.point, id, particleAt(pin.point)});
    removePin(id);
    wake();
  }
}

/// Of the segments that are past a limit, the one that is furthest past it.
std::optional<int> Rope::findOverloaded() const {
  std::optional<int> worst;
  double worstExcess = 0;
  for (int segment = 0; segment + 1 < desc_.points; ++segment) {
    const PointSettings& settings = state_.settings[segment];
    if (!state_.isWhole(segment)) continue;
    double excess = 0;
    if (settings.snapPoint > 0) {
      excess = state_.lengthOf(segment) / state_.restLength[segment] - 1 - settings.snapPoint;
    }
    if (settings.breakForce > 0) {
      excess = std::max(excess, solver_.meanTension(segment) / settings.breakForce - 1);
    }
    if (excess <= worstExcess) continue;
    worst = segment;
    worstExcess = excess;
  }
  return worst;
}

double Rope::maxSpeed() const {
  double squared = 0;
  for (const Vec3d velocity : state_.velocity) squared = std::max(squared, dot(velocity, velocity));
  return sqrt(squared);
}

EventLimits Rope::eventLimits() const { return {2 * size_t(desc_.points), size_t(desc_.points)}; }

CgRopeMetrics Rope::measure() const {
  CgRopeMetrics metrics{desc_.points, desc_.points - 1, 0, 0, 0, 0, maxSpeed()};
  for (int segment = 0; segment < metrics.links; ++segment) {
    if (!state_.isWhole(segment)) {
      ++metrics.brokenLinks;
      continue;
    }
    const double length = state_.lengthOf(segment);
    metrics.length += length;
    metrics.stretchMax =
        std::max(metrics.stretchMax, std::abs(length / state_.restLength[segment] - 1));
    metrics.restLength += state_.restLength[segment];
  }
  return metrics;
}

bool Rope::hashInputs(Hash& hash, const Environment& environment) {
  for (const RopePin& pin : state_.pins.all()) {
    if (pin.mode != RopePin::Mode::Removed)
      hash.addEach(pin.point, pin.mode, pin.load, pin.goal, pin.tie);
  }
  findTiedBodies(environment);
  return settling_ == 0 && state_.toPayOut == 0 &&
         std::ranges::all_of(tiedBodies_, &RigidBody::isStill);
}

bool Rope::staysWithin(float distance) {
  const Vec3d* calm = state_.calmPlaces.data();
  const bool stays = std::ranges::all_of(state_.position, [&](Vec3d place) {
    const Vec3d offset = place - *calm++;
    return dot(offset, offset) < distance * distance;
  });
  if (!stays) state_.calmPlaces = state_.position;
  return stays;
}

void Rope::onSleepTick(bool isFirst) {
  if (isFirst) state_.previousPosition = state_.position;
}

[[gnu::cold]] void Rope::visitOwnState(StateArchive& archive) {
  state_.visit(archive);
  if (archive.isLoading()) ++breakRevision_;
}

[[gnu::cold]] std::unique_ptr<Body> Rope::visitBuild(StateArchive& archive) {
  int buildId = buildId_;
  archive.state(buildId);
  if (buildId == buildId_) {
    desc_.visit(archive);
    return nullptr;
  }
  RopeDesc desc;
  desc.visit(archive);
  return std::make_unique<Rope>(std::move(desc), buildId, *this);
}

[[gnu::cold]] void Rope::visitInitialState(StateArchive& archive) {
  archive.state(initial().descHash, initial().state, started_);
  initialPins_.visitState(archive);
}

[[gnu::cold]] void Rope::reset() {
  Body::reset();
  // The initial state has the pins of the build, but not those that were set up after it.
  initialPins_.compact();
  state_.pins = initialPins_;
  for (RopePin& pin : state_.pins.all()) {
    if (pin.id > buildId_) seat(pin);
  }
}

}  // namespace cg
