#include "rope/solver.h"

#include <algorithm>
#include <utility>

#include "math/random.h"
#include "math/scalar.h"
#include "rope/winch.h"

namespace cg {
namespace {

constexpr double kTick = 1.0 / kTicksPerSecond;  // s
constexpr double kMaxSolveSpeed = 300;  // m/s, that the solve may give a point in a substep
/// 1/s, at which a zigzag from point to point dies away. A smooth curve hardly feels it.
constexpr double kBendingDamping = 60;

/// A point that is further than this many metres from its rigid body's anchor is drawn there: by
/// this fraction in a tick, and no faster than this in m/s.
constexpr double kTieReach = 0.01;
constexpr double kTieRecovery = 0.6;
constexpr double kMaxTieRecoverySpeed = 8;

constexpr double kGrabStiffness = 4000;    // N/m
constexpr double kMaxGrabExtension = 0.5;  // m, which limits a grab's force

/// Whether a square is not a number, or is so large that it soon would not be.
bool hasOverflowed(double squared) { return !(squared < 1e300); }

}  // namespace

[[gnu::cold]] RopeSolver::RopeSolver(const RopeDesc& desc, RopeState& state)
    : desc_(desc),
      state_(state),
      step_(kTick / desc.substeps),
      loads_(desc.points),
      isAttached_(desc.points),
      points_(desc.points),
      chain_(desc.points - 1) {
  ties_.reserve(desc.points);
}

RigidBody* findTiedBody(const RopePin& pin, const Environment& environment) {
  if (pin.mode != RopePin::Mode::Force || pin.tie.forceScale == 0) return nullptr;
  RigidBody* rigid = environment.findRigidBody(int(pin.tie.rigidBody));
  return rigid != nullptr && rigid->isMovable() ? rigid : nullptr;
}

double RopeSolver::ownMass(size_t point) const {
  const std::vector<double>& rest = state_.restLength;
  return state_.settings[point].mass *
         ((point > 0 ? rest[point - 1] : 0) + (point < rest.size() ? rest[point] : 0)) / 2;
}

template <class Visit>
void RopeSolver::forEachPiece(Visit visit) const {
  for (int first = 0, last = 0; first < desc_.points; first = ++last) {
    while (last + 1 < desc_.points && state_.isWhole(last)) ++last;
    visit(first, last);
  }
}

void RopeSolver::beginTick(const Environment& environment, const LocalWind& wind, double settling) {
  settling_ = settling;
  for (size_t point = 0; point < loads_.size(); ++point) {
    const PointSettings& settings = state_.settings[point];
    const Vec3d gravity = toDouble(environment.gravity) * double(settings.falls);
    const Vec3 zones =
        wind.hasZones() ? getLane(wind.ofZonesAt(state_.position[point], {}), 0) : Vec3{};
    loads_[point] = {.mass = ownMass(point),
                     .acceleration = gravity + settings.acceleration,
                     .wind = toDouble(wind.uniform() + zones)};
  }
  attachPins(environment);
  forEachPiece([&](int first, int last) { findInternalFriction(first, last); });
}

/// Air drag hardly slows a gentle swing. Fibres that rub on each other do, with a force that is
/// much the same at any speed, so a wide swing stays lively and a small one stops. It acts on a
/// piece's motion about its pins, and so leaves free fall alone, and travel with those pins too.
void RopeSolver::findInternalFriction(int first, int last) {
  constexpr double kDeceleration = 0.7;   // m/s²
  constexpr double kDampingRatio = 0.55;  // of the slowest swing, when that is small
  Vec3d held;
  int holders = 0;
  for (int point = first; point <= last; ++point) {
    if (loads_[point].mass != 0) continue;
    held += (loads_[point].holder->goal - state_.position[point]) * (1 / kTick);
    ++holders;
  }
  if (holders == 0) return;
  held = held * (1.0 / holders);
  double squared = 0;
  for (int point = first; point <= last; ++point) {
    squared += dot(state_.velocity[point] - held, state_.velocity[point] - held);
  }
  const int points = last - first + 1;
  const double spacing = state_.restLength[std::min<size_t>(first, state_.segments.size() - 1)];
  // This is the slowest swing of a hanging chain, by half of the first root of Bessel's J0.
  const double frequency = 1.2 * sqrt(kStandardGravity / (spacing * points));  // rad/s
  const double rate =
      1 / (1 / (2 * kDampingRatio * frequency) + sqrt(squared / points) / kDeceleration);
  for (int point = first; point <= last; ++point) {
    // A rope with less `damping` than usual has less of this too.
    const double part = std::min(1.0, state_.settings[point].damping / PointSettings{}.damping);
    loads_[point].heldVelocity = held;
    loads_[point].friction = rate * part;
  }
}

void RopeSolver::beginSubsteps(int count) {
  step_ = kTick / count;
  // Pulls and pushes are forces times the step squared.
  const double shorter = double(std::exchange(state_.substeps, count)) / count;
  const double scale = shorter * shorter;
  for (size_t point = 0; point < points_.size(); ++point) {
    points_[point].contact.push = state_.contactPush[2 * point] * scale;
    points_[point].segmentContact.push = state_.contactPush[2 * point + 1] * scale;
    if (point == state_.segments.size()) break;
    ChainSegment& segment = state_.segments[point];
    // A knot bears its load by a stretch that goes with the step squared. Kept through a shorter
    // step, that stretch would throw the load, so the segment takes it up slowly instead.
    if (scale > 0 && scale < 1 && state_.isWhole(int(point))) {
      const double limit = segment.maxLength + segment.compliance * length(segment.pull);
      segment.maxLength += std::max(0.0, state_.lengthOf(int(point)) - limit) * (1 - scale);
    }
    segment.pull = segment.pull * scale;
    segment.compliance = state_.settings[point].stretchCompliance / (step_ * step_);
  }
}

void RopeSolver::attachPins(const Environment& environment) {
  std::ranges::fill(isAttached_, 0);
  ties_.clear();
  for (RopePin& pin : state_.pins.all()) {
    pin.force = {};
    loads_[pin.point].mass += pin.load;
    isAttached_[pin.point] = 1;
    if (pin.holds()) loads_[pin.point].holder = &pin;
  }
  for (RopePin& pin : state_.pins.all()) {
    PointLoad& load = loads_[pin.point];
    if (load.holder != &pin) continue;
    RigidBody* rigid = settling_ > 0 ? nullptr : findTiedBody(pin, environment);
    if (rigid == nullptr) {
      load.acceleration = load.acceleration * std::exchange(load.mass, 0);
      continue;
    }
    ++rigid->ties;
    const Vec3d gap = state_.position[pin.point] - rigid->poseAt(0).apply(pin.tie.anchor);
    const Vec3d offset = gap - clampLength(gap, kTieReach);
    ties_.push_back(
        {&pin, rigid, offset, clampLength(offset * kTieRecovery, kMaxTieRecoverySpeed * kTick)});
  }
}

double RopeSolver::mass() const {
  double sum = 0;
  for (const PointLoad& load : loads_) sum += load.mass;
  return sum;
}

void RopeSolver::clearAddedMasses() {
  for (PointLoad& load : loads_) load.addedMass = 0;
}

void RopeSolver::addMass(int point, double kilograms) {
  loads_[point].addedMass += kilograms;
  isAttached_[point] = 1;
}

void RopeSolver::pullOn(int point, Vec3d pull) {
  points_[point].free += pull * points_[point].inverseMass;
  if (loads_[point].mass == 0) loads_[point].holder->force += pull;
}

void RopeSolver::payOut(double metres) { cg::payOut(state_, metres, isAttached_, desc_.spacing); }

void RopeSolver::takeUpStretch() {
  constexpr double kRate = 4;  // 1/s
  for (int index = 0; index + 1 < desc_.points; ++index) {
    double& maxLength = state_.segments[index].maxLength;
    const double own = state_.restLength[index] * (1 + state_.settings[index].stretchiness);
    if (maxLength > own) maxLength -= (maxLength - own) * kRate * step_;
  }
}

void RopeSolver::predict(Substep substep) {
  takeUpStretch();
  const Vec3d* position = state_.position.data();
  const Vec3d* velocity = state_.velocity.data();
  for (size_t point = 0; point < points_.size(); ++point) {
    const PointLoad& load = loads_[point];
    ChainPoint& next = points_[point];
    if (load.mass == 0) {
      // Measured back from the goal, so that the last substep ends exactly on it.
      const double back = 1 - 1.0 / (substep.count - substep.index);
      next.position = next.free = mix(load.holder->goal, position[point], back);
      next.inverseMass = 0;
      continue;
    }
    next.inverseMass = 1 / (load.mass + load.addedMass);
    // Both are implicit. Only the rope feels them, and not what hangs on it.
    const double own = ownMass(point) * next.inverseMass;
    const double drag = state_.settings[point].damping * length(velocity[point] - load.wind) * own;
    const double fading = (settling_ > 0 ? settling_ : load.friction * own) * step_;
    const Vec3d held = settling_ > 0 ? Vec3d{} : load.heldVelocity;
    const Vec3d kept = (velocity[point] + held * fading) * (1 / (1 + fading));
    const Vec3d nextVelocity =
        (kept + (load.acceleration * (load.mass * next.inverseMass) + load.wind * drag) * step_) *
        (1 / (1 + drag * step_));
    next.position = position[point] + velocity[point] * step_;
    next.free = position[point] + nextVelocity * step_;
  }
}

/// An implicit spring acts just as more mass would, which starts at the spring's far end.
void RopeSolver::solveGrab(const Grab& grab, Substep substep) {
  if (points_[grab.particle].inverseMass == 0 || settling_ > 0) return;
  const Vec3d here = state_.position[grab.particle];
  const Vec3d target = here + clampLength(grab.target(substep) - here, kMaxGrabExtension);
  attract(grab.particle, target, kGrabStiffness * step_ * step_);
}

void RopeSolver::attract(int point, Vec3d target, double mass) {
  ChainPoint& next = points_[point];
  next.inverseMass = 1 / (1 / next.inverseMass + mass);
  next.free = mix(next.free, target, mass * next.inverseMass);
}

/// Each pin feels so small a share of the body that they cannot overshoot, however they pull
/// together.
void RopeSolver::solveTies(Substep substep) {
  // With more substeps than these it is no stiffer, or a change of them would throw the body.
  constexpr double kStiffestSubsteps = 8;
  const double softening = std::min(1.0, kStiffestSubsteps / substep.count);
  for (auto& [pin, rigid, offset, closing, target, mass] : ties_) {
    const Vec3d anchor = rigid->poseAt(substep.end()).apply(pin->tie.anchor);
    const Vec3d gap = state_.position[pin->point] - rigid->state().pose.apply(pin->tie.anchor) -
                      offset + closing * double(substep.start());
    target = anchor + offset - closing * double(substep.end()) + gap * (1 - softening);
    constexpr double kMaxMass = 1e6;  // kg, for an anchor that the body turns about
    mass = softening /
           (rigid->ties * rigid->maxInverseMassAt(anchor) * pin->tie.forceScale + 1 / kMaxMass);
    attract(pin->point, target, mass);
  }
}

void RopeSolver::pullOnTies() {
  for (const TiedPoint& tie : ties_) {
    const Vec3d pull = (state_.position[tie.pin->point] - tie.target) * tie.mass;
    tie.pin->force += pull;
    tie.rigid->push(tie.rigid->state().pose.apply(tie.pin->tie.anchor),
                    pull * (tie.pin->tie.forceScale / step_));
  }
}

/// The direct solve only pulls. Pushing is left to relaxation, which lets a rope buckle gently. A
/// straight rope would stand on its end for ever, so each push is a little out of line.
void RopeSolver::spreadBunchedPoints() {
  constexpr double kSkew = 1e-3;  // spacings, which is far too little to see
  constexpr double kRounding = 1e-12;
  const double* rest = state_.restLength.data();
  ChainPoint* next = points_.data();
  for (const ChainSegment& segment : state_.segments) {
    ChainPoint& a = *next;
    ChainPoint& b = *++next;
    const double spacing = *rest++;
    const double restSquared = spacing * spacing * (1 - kRounding);
    const Vec3d span = b.free - a.free;
    const double squared = dot(span, span);
    const double inverseMass = a.inverseMass + b.inverseMass;
    const bool pulling = dot(segment.pull, segment.pull) > 0;
    if (squared >= restSquared || pulling || segment.maxLength == 0 || inverseMass == 0) continue;
    const auto skew = [&](uint32_t axis) {
      return kSkew * spacing * (2 * toUnit(scramble(axis, next - points_.data())) - 1);
    };
    const Vec3d push = (span + Vec3d{skew(0), skew(1), skew(2)}) *
                       ((restSquared - squared) / (restSquared + squared) / inverseMass);
    a.free -= push * a.inverseMass;
    b.free += push * b.inverseMass;
  }
}

void RopeSolver::updateVelocities() {
  acceptSolution();
  pullOnTies();
  dampBending();
}

void RopeSolver::acceptSolution() {
  const std::span<ChainSegment> segments = state_.segments;
  Vec3d* position = state_.position.data();
  Vec3d* velocity = state_.velocity.data();
  for (size_t point = 0; point < points_.size(); ++point) {
    // A solve that has overflowed must not reach a pin.
    if (loads_[point].mass == 0) points_[point].position = points_[point].free;
    if (point < segments.size() && hasOverflowed(dot(segments[point].pull, segments[point].pull))) {
      segments[point].pull = {};
    }
    const Vec3d move = points_[point].position - position[point];
    const Vec3d solved = points_[point].position - points_[point].free;
    // A rope may be fast as a whole, or be held against a gale. Only both at once are a failure.
    const double squared = std::min(dot(move, move), dot(solved, solved));
    if (point < segments.size()) loads_[point].pullSum += segments[point].pull;
    if (RopePin* holder = loads_[point].holder; loads_[point].mass == 0) {
      if (point > 0) holder->force -= segments[point - 1].pull;
      if (point < segments.size()) holder->force += segments[point].pull;
    } else if (!(squared <= kMaxSolveSpeed * kMaxSolveSpeed * step_ * step_)) {
      // The solve had too few iterations for its load. The point creeps there, and gains no speed.
      if (!hasOverflowed(squared)) position[point] += clampLength(move, kMaxSolveSpeed * step_);
      velocity[point] = {};
      if (point > 0) segments[point - 1].pull = {};
      if (point < segments.size()) segments[point].pull = {};
      points_[point].contact.push = points_[point].segmentContact.push = 0;
      continue;
    }
    velocity[point] = move * (1 / step_);
    position[point] = points_[point].position;
  }
}

/// Viscous bending, three points at a time, which keeps their momentum and their spin.
void RopeSolver::dampBending() {
  // Among equal masses, a zigzag loses 16 / 6 times this fraction of its speed.
  const double fraction = std::min(1.0, kBendingDamping * step_) * 6 / 16;
  Vec3d* velocity = state_.velocity.data();
  for (int point = 1; point + 1 < desc_.points; ++point) {
    if (!state_.isWhole(point - 1) || !state_.isWhole(point) || loads_[point].holder != nullptr) {
      continue;
    }
    const double before = points_[point - 1].inverseMass;
    const double here = points_[point].inverseMass;
    const double after = points_[point + 1].inverseMass;
    const Vec3d bending = velocity[point - 1] + velocity[point + 1] - velocity[point] * 2.0;
    const Vec3d impulse = bending * (fraction / (before + 4 * here + after));
    velocity[point - 1] -= impulse * before;
    velocity[point] += impulse * (2 * here);
    velocity[point + 1] -= impulse * after;
  }
}

void RopeSolver::endTick() {
  for (size_t point = 0; point < points_.size(); ++point) {
    state_.contactPush[2 * point] = points_[point].contact.push;
    state_.contactPush[2 * point + 1] = points_[point].segmentContact.push;
  }
  for (RopePin& pin : state_.pins.all()) {
    const PointLoad& load = loads_[pin.point];
    if (load.holder != &pin) continue;
    const Vec3d weight = load.mass == 0 ? load.acceleration : Vec3d{};
    pin.force = settling_ > 0 ? Vec3d{} : pin.force * (1 / (step_ * kTick)) + weight;
  }
}

[[gnu::cold]] void RopeSolver::teleportToPins() {
  for (PointLoad& load : loads_) load.holder = nullptr;
  for (RopePin& pin : state_.pins.all()) {
    if (pin.holds()) loads_[pin.point].holder = &pin;
  }
  forEachPiece([&](int first, int last) { shiftToPins(first, last); });

  constexpr int kRelaxations = 8;
  constexpr int kIterations = 16;
  std::vector<Vec3d>& position = state_.position;
  const double reach = state_.totalRestLength() + desc_.spacing;  // m
  const auto slacken = [&] {
    for (ChainSegment& segment : state_.segments) segment.pull = {};
  };
  for (int round = 0; round < kRelaxations; ++round) {
    for (int point = 0; point < desc_.points; ++point) {
      const double inverseMass = loads_[point].holder != nullptr ? 0 : 1 / ownMass(point);
      points_[point] = {position[point], position[point], inverseMass};
    }
    slacken();
    spreadBunchedPoints();
    chain_.solve(points_, state_.segments, kIterations);
    for (int point = 0; point < desc_.points; ++point) {
      const Vec3d move = points_[point].position - position[point];
      if (!hasOverflowed(dot(move, move))) position[point] += clampLength(move, reach);
    }
  }
  slacken();
  std::ranges::fill(state_.contactPush, 0);
}

/// The points between two pins share out their jumps, and those beyond the last pin take that pin's
/// jump.
[[gnu::cold]] void RopeSolver::shiftToPins(int first, int last) {
  std::vector<Vec3d>& position = state_.position;
  int done = first - 1;
  std::optional<Vec3d> jumpBefore;
  for (int held = first; held <= last; ++held) {
    if (loads_[held].holder == nullptr) continue;
    const Vec3d jump = loads_[held].holder->goal - position[held];
    for (int point = done + 1; point < held; ++point) {
      position[point] += mix(jumpBefore.value_or(jump), jump, double(point - done) / (held - done));
    }
    position[held] = loads_[held].holder->goal;
    jumpBefore = jump;
    done = held;
  }
  for (int point = done + 1; point <= last; ++point) {
    position[point] += jumpBefore.value_or(Vec3d{});
  }
}

}  // namespace cg
