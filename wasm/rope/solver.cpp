#include "rope/solver.h"

#include <algorithm>
#include <utility>

#include "math/random.h"
#include "math/scalar.h"

namespace cg {
namespace {

constexpr double kTick = 1.0 / kTicksPerSecond;  // s
constexpr double kMaxSpeedChange = 300;  // m/s, that the solve may give a point in a substep
/// 1/s, at which a zigzag from point to point dies away. A smooth curve hardly feels it.
constexpr double kBendingDamping = 60;

/// A rigid body and its point drift apart, since each is stepped by its own engine. This fraction
/// of the gap closes in a tick, no faster than this in m/s.
constexpr double kAttachmentRecovery = 0.6;
constexpr double kMaxAttachmentRecoverySpeed = 8;

constexpr double kGrabStiffness = 4000;    // N/m
constexpr double kMaxGrabExtension = 0.5;  // m, which limits a grab's force

}  // namespace

[[gnu::cold]] RopeSolver::RopeSolver(const RopeDesc& desc, RopeState& state)
    : desc_(desc),
      state_(state),
      step_(kTick / desc.substeps),
      loads_(desc.points),
      points_(desc.points),
      chain_(desc.points - 1) {}

double RopeSolver::ownMass(size_t point) const {
  const bool isEnd = point == 0 || point == state_.segments.size();
  return state_.settings[point].mass * desc_.spacing * (isEnd ? 0.5 : 1);
}

template <class Visit>
void RopeSolver::forEachPiece(Visit visit) const {
  for (int first = 0, last = 0; first < desc_.points; first = ++last) {
    while (last + 1 < desc_.points && state_.isWhole(last)) ++last;
    visit(first, last);
  }
}

void RopeSolver::beginTick(const Environment& environment, double settling) {
  wind_ = toDouble(environment.wind);
  settling_ = settling;
  for (size_t point = 0; point < loads_.size(); ++point) {
    const PointSettings& settings = state_.settings[point];
    const Vec3d gravity = toDouble(environment.gravity) * double(settings.falls);
    loads_[point] = {nullptr, ownMass(point), gravity + settings.acceleration, {}};
  }
  attachPins();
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
  const double frequency = 1.2 * sqrt(kStandardGravity / (desc_.spacing * points));  // rad/s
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

void RopeSolver::attachPins() {
  for (RopePin& pin : state_.pins.all()) {
    pin.force = {};
    loads_[pin.point].mass += pin.load;
    if (pin.holds()) loads_[pin.point].holder = &pin;
  }
  for (const RopePin& pin : state_.pins.all()) {
    PointLoad& load = loads_[pin.point];
    if (load.holder != &pin) continue;
    const double own = std::exchange(load.mass, 0);
    if (pin.attached.mass == 0 || settling_ > 0) {
      load.acceleration = load.acceleration * own;
      continue;
    }
    load.mass = own + pin.attached.mass;
    load.acceleration = (load.acceleration * own + pin.attached.weight) * (1 / load.mass);
    const Vec3d recovery = (pin.goal - state_.position[pin.point]) * (kAttachmentRecovery / kTick);
    load.startVelocity = pin.attached.velocity + clampLength(recovery, kMaxAttachmentRecoverySpeed);
    state_.velocity[pin.point] = load.startVelocity;
  }
}

void RopeSolver::takeUpStretch() {
  constexpr double kRate = 4;  // 1/s
  for (int index = 0; index + 1 < desc_.points; ++index) {
    double& maxLength = state_.segments[index].maxLength;
    const double own = desc_.spacing * (1 + state_.settings[index].stretchiness);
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
    next.inverseMass = 1 / load.mass;
    // Both are implicit. Only the rope feels them, and not what hangs on it.
    const double own = ownMass(point) * next.inverseMass;
    const double drag = state_.settings[point].damping * length(velocity[point] - wind_) * own;
    const double fading = (settling_ > 0 ? settling_ : load.friction * own) * step_;
    const Vec3d held = settling_ > 0 ? Vec3d{} : load.heldVelocity;
    const Vec3d kept = (velocity[point] + held * fading) * (1 / (1 + fading));
    const Vec3d nextVelocity =
        (kept + (load.acceleration + wind_ * drag) * step_) * (1 / (1 + drag * step_));
    next.position = position[point] + velocity[point] * step_;
    next.free = position[point] + nextVelocity * step_;
  }
}

/// An implicit spring acts just as more mass would, which starts at the spring's far end.
void RopeSolver::solveGrab(const Grab& grab, Substep substep) {
  ChainPoint& point = points_[grab.particle];
  if (point.inverseMass == 0 || settling_ > 0) return;
  const Vec3d here = state_.position[grab.particle];
  const Vec3d target = here + clampLength(grab.target(substep) - here, kMaxGrabExtension);
  const double added = kGrabStiffness * step_ * step_;
  point.inverseMass = 1 / (1 / point.inverseMass + added);
  point.free = mix(point.free, target, added * point.inverseMass);
}

/// The direct solve only pulls. Pushing is left to relaxation, which lets a rope buckle gently. A
/// straight rope would stand on its end for ever, so each push is a little out of line.
void RopeSolver::spreadBunchedPoints() {
  constexpr double kSkew = 1e-3;  // spacings, which is far too little to see
  constexpr double kRounding = 1e-12;
  const double restSquared = desc_.spacing * desc_.spacing * (1 - kRounding);
  ChainPoint* next = points_.data();
  for (const ChainSegment& segment : state_.segments) {
    ChainPoint& a = *next;
    ChainPoint& b = *++next;
    const Vec3d span = b.free - a.free;
    const double squared = dot(span, span);
    const double inverseMass = a.inverseMass + b.inverseMass;
    const bool pulling = dot(segment.pull, segment.pull) > 0;
    if (squared >= restSquared || pulling || segment.maxLength == 0 || inverseMass == 0) continue;
    const auto skew = [&](uint32_t axis) {
      return kSkew * desc_.spacing * (2 * toUnit(scramble(axis, next - points_.data())) - 1);
    };
    const Vec3d push = (span + Vec3d{skew(0), skew(1), skew(2)}) *
                       ((restSquared - squared) / (restSquared + squared) / inverseMass);
    a.free -= push * a.inverseMass;
    b.free += push * b.inverseMass;
  }
}

void RopeSolver::updateVelocities() {
  acceptSolution();
  dampBending();
}

void RopeSolver::acceptSolution() {
  const std::span<ChainSegment> segments = state_.segments;
  Vec3d* position = state_.position.data();
  Vec3d* velocity = state_.velocity.data();
  for (size_t point = 0; point < points_.size(); ++point) {
    // A solve that has overflowed must not reach a pin.
    if (loads_[point].mass == 0) points_[point].position = points_[point].free;
    if (point < segments.size() && !(dot(segments[point].pull, segments[point].pull) < 1e300)) {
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
    } else if (!(squared <= kMaxSpeedChange * kMaxSpeedChange * step_ * step_)) {
      // The solve had too few iterations for its load. The point creeps there, and gains no speed.
      if (squared < 1e300) position[point] += clampLength(move, kMaxSpeedChange * step_);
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
    if (settling_ > 0) {
      pin.force = {};
    } else if (load.mass == 0) {
      pin.force = pin.force * (1 / (step_ * kTick)) + load.acceleration;
    } else {
      const Vec3d gained = state_.velocity[pin.point] - load.startVelocity;
      pin.force = gained * (pin.attached.mass / kTick) - pin.attached.weight;
    }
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
      if (dot(move, move) < 1e300)
        position[point] += clampLength(move, desc_.spacing * desc_.points);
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
