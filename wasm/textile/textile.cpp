#include "textile/textile.h"

#include <algorithm>
#include <utility>

#include "textile/gusts.h"
#include "textile/room.h"

namespace cg {
namespace {

constexpr float kClearance = 0.002F;  // m, so that fallen cloth is drawn above the floor
constexpr float kFloorFriction = 0.5F;
constexpr float kFurthestDrift = 1;  // m that it may stray before its origin follows
/// m/s². Where cloth can tear, a tether bears weight and wind but no more, or it would hide from
/// the links every load that should break them.
constexpr float kTearableTetherStrength = 300;

constexpr float kLimp = 1e6F;  // m/N

constexpr float kPatchSpacings = 3;
/// How far a hand may drag a particle in a substep, in spacings: enough to pull the cloth taut, and
/// so many times `tearStrain` more.
constexpr float kTautDrag = 0.1F;
constexpr float kTearingDrag = 1.5F;

void applyFabric(const FabricOptions& fabric, Pattern& pattern) {
  pattern.compliance.assign(pattern.grid.rows, fabric.compliance());
  pattern.selfColliding = fabric.selfCollision();
}

Pattern finishPattern(Pattern pattern, std::span<const int> pins, const FabricOptions& fabric) {
  for (const int pin : pins) pattern.inverseMass[pin] = 0;
  pattern.clearance = kClearance;
  pattern.floorFriction = kFloorFriction;
  applyFabric(fabric, pattern);
  return pattern;
}

/// From 1 at the first row to 0 at the last, so that a picture hangs upright.
std::vector<float> sheetV(int rows) {
  std::vector<float> v(rows);
  for (int row = 0; row < rows; ++row) v[row] = 1 - float(row) / float(rows - 1);
  return v;
}

Weave weaveGrid(const Mesh& mesh) {
  std::vector<Corners> drawn(mesh.indices.size() / 3);
  for (size_t i = 0; i < mesh.indices.size(); ++i) drawn[i / 3][i % 3] = int(mesh.indices[i]);
  return {int(mesh.positions.size()), drawn};
}

}  // namespace

Textile::Woven::Woven(Weave given, Pattern& pattern, std::span<const int> particleOf,
                      const Mesh& mesh)
    : weave(std::move(given)),
      facets(weave, pattern.grid),
      surface(weave, pattern.rest, particleOf, mesh),
      mooring(weave, pattern) {}

Textile::Textile(Blank blank, const FabricOptions& fabric, uint32_t seed)
    : firstFabric_(fabric),
      fabric_(fabric),
      seed_(seed),
      firstOrigin_(blank.origin),
      firstPins_(std::move(blank.pins)),
      freeInverseMass_(blank.pattern.inverseMass),
      particleOf_(std::move(blank.particleOf)),
      skin_(std::move(blank.skin)),
      joints_(blank.joints),
      pattern_(finishPattern(std::move(blank.pattern), firstPins_, fabric)),
      cloth_(pattern_, fabric.stepping()),
      mesh_(std::move(blank.mesh)),
      pressure_(pattern_.grid.rows, fabric.pressure()) {
  pattern_.links = std::vector<LinkEnds>();  // the cloth has them now
  if (blank.weave) {
    woven_ = std::make_unique<Woven>(std::move(*blank.weave), pattern_, particleOf_, mesh_);
    cloth_.tethers().reserve();
    vertexOf_.resize(pattern_.rest.size());
    for (int vertex = int(particleOf_.size()) - 1; vertex >= 0; --vertex) {
      if (particleOf_[vertex] != Weave::kNone) vertexOf_[particleOf_[vertex]] = vertex;
    }
  } else {
    gridSurface_.emplace(pattern_.grid, sheetV(pattern_.grid.rows), mesh_);
  }
  vertices_ = int(mesh_.positions.size());
  if (fabric.tears()) tears();
  tieTethers();
  cloth_.restart(firstOrigin_);
}

Textile::Woven& Textile::woven() {
  if (!woven_) {
    woven_ = std::make_unique<Woven>(weaveGrid(mesh_), pattern_, particleOf_, mesh_);
    cloth_.tethers().reserve();
  }
  return *woven_;
}

Tears& Textile::tears() {
  if (tears_) return *tears_;
  woven().surface.reserveForTears(mesh_);
  return tears_.emplace(woven_->weave, cloth_.links());
}

Rig& Textile::rig() {
  if (rig_) return *rig_;
  pattern_.memory.resize(
      pattern_.rest.size());  // it is that pass which takes pins to their targets
  cloth_.retailor(pattern_, fabric_.stepping());
  return rig_.emplace(pattern_, skin_, joints_, firstOrigin_);
}

const Damage& Textile::damage() const {
  static const Damage none;
  return tears_ ? tears_->damage() : none;
}

void Textile::tune(const FabricOptions& fabric) {
  const FabricOptions before = std::exchange(fabric_, fabric);
  if (fabric.tears()) tears();
  if (fabric.tethers() && pattern_.tethers.empty() && !firstPins_.empty()) woven();
  if (fabric.compliance() != before.compliance() || fabric.stepping() != before.stepping() ||
      fabric.selfCollision() != before.selfCollision()) {
    applyFabric(fabric, pattern_);
    cloth_.retailor(pattern_, fabric.stepping());
  }
  std::ranges::fill(pressure_, fabric.pressure());
  tieTethers();
}

void Textile::tieTethers() {
  TetherGive give{.slack = fabric_.tetherSlack()};
  const float step = fabric_.stepping().seconds();
  if (fabric_.tears()) give.longestPull = kTearableTetherStrength * step * step;
  cloth_.tethers().tie(fabric_.tethers() ? pattern_.tethers : std::span<Tether>(), give);
}

bool Textile::isPinned(int vertex) const {
  const int particle = particleOf(vertex);
  return particle != Weave::kNone && pattern_.inverseMass[particle] == 0;
}

void Textile::setPinned(int particle, bool pinned) {
  woven().mooring.notePinsChanged();
  pattern_.inverseMass[particle] = pinned ? 0 : freeInverseMass_[particle];
  pinsChanged_ = true;
}

void Textile::pin(int vertex, Vec3d goal) {
  const int particle = particleOf(vertex);
  if (particle == Weave::kNone) return;
  rig().place(particle, goal);
  if (isPinned(vertex)) return;
  setPinned(particle, true);
  const Cell cell = cloth_.grid().cell(particle);
  setLane(cloth_.targets()[cell.block], cell.lane, cloth_.at(particle));
}

void Textile::unpin(int vertex) {
  if (!isPinned(vertex)) return;
  setPinned(particleOf(vertex), false);
  if (rig_) rig_->forget(particleOf(vertex));
}

bool Textile::grab(int vertex, Vec3d goal) {
  const int particle = particleOf(vertex);
  if (particle == Weave::kNone) return true;
  const auto hand = std::ranges::find(hands_, particle, &Hand::particle);
  if (hand != hands_.end()) {
    hand->moveTo(goal);
    return true;
  }
  if (hands_.size() == kMostHands) return false;
  const Patch patch{.radius = kPatchSpacings * pattern_.thickness, .gathering = 1};
  hands_.emplace_back().grab(cloth_, toBlocks(pattern_.grid, pattern_.rest), particle, goal, patch);
  return true;
}

void Textile::release(int vertex) {
  std::erase_if(hands_, [&](const Hand& hand) { return hand.particle() == particleOf(vertex); });
}

void Textile::cut(const Blade& blade) {
  const Vec3d origin = cloth_.origin();
  tears().cut(cloth_, {blade[0] - origin, blade[1] - origin, blade[2] - origin});
}

uint64_t Textile::roomToReset() const { return roomToTune(*this, firstFabric_); }

void Textile::reset() {
  hands_.clear();
  rig_.reset();
  if (tears_) tears_->clear();
  if (woven_) woven_->mooring.reset();
  breaksDrawn_ = breaksDrawn_ > 0 ? SIZE_MAX : 0;
  pattern_.inverseMass = freeInverseMass_;
  for (const int pin : firstPins_) pattern_.inverseMass[pin] = 0;
  tune(firstFabric_);
  cloth_.links().mend(pattern_, fabric_.stepping());
  cloth_.repin(pattern_);
  std::ranges::copy(toBlocks(pattern_.grid, pattern_.rest), cloth_.targets().begin());
  cloth_.restart(firstOrigin_);
  ticks_ = 0;
  airTravelled_ = 0;
}

void Textile::tick(const Environment& environment) {
  beginTick(environment);
  const UniformForces forces{.gravity = environment.gravity, .damping = fabric_.damping()};
  const int substeps = fabric_.substeps();
  const float step = fabric_.stepping().seconds();
  const float drag = (kTautDrag + kTearingDrag * fabric_.tearStrain()) * pattern_.thickness;
  const Pull pull{.frequency = 0.5F / step, .strength = drag / (step * step)};
  for (int substep = 0; substep < substeps; ++substep) {
    const float share = float(substep + 1) / float(substeps);
    if (rig_) rig_->setTargets(cloth_, share);
    cloth_.predict(forces);
    for (const Hand& hand : hands_) hand.pull(cloth_.particles(), pull, share, step);
    cloth_.constrain(substep);
    if (tears_ && fabric_.tears()) tears_->breakOverstretched(cloth_, fabric_.tearStrain());
  }
  followWithOrigin();
}

void Textile::beginTick(const Environment& environment) {
  if (woven_ && woven_->mooring.tick(damage(), breaks())) tieTethers();
  if (rig_) rig_->beginTick(cloth_);
  // Self-collision would hold it in a tangle, and so would its own stiffness. After a jerk it does
  // without both while it falls free.
  const int shaken = rig_ ? rig_->shakenTicks() : 0;
  Compliance compliance = fabric_.compliance();
  if (shaken > Rig::kShakenTicks / 3) compliance.shear = compliance.bend = kLimp;
  if (std::exchange(pinsChanged_, false) || compliance != pattern_.compliance[0]) {
    std::ranges::fill(pattern_.compliance, compliance);
    cloth_.repin(pattern_);
  }
  for (Hand& hand : hands_) hand.beginTick(cloth_.origin(), cloth_.at(hand.particle()));

  Air air{.wind = environment.wind, .aero = fabric_.aero(), .pressure = pressure_};
  airTravelled_ += length(environment.wind) * kTickSeconds;
  const Gust gust =
      gustAt(seed_, environment.wind, fabric_.gusts(), double(ticks_++) / kTicksPerSecond,
             airTravelled_, cloth_.origin() - firstOrigin_);
  if (fabric_.gusts() > 0) {
    air.wind = gust.wind;
    air.eddies = gust.eddies;
  }
  if (air.acts() && !isWholeGrid()) {
    woven_->facets.update(cloth_, 1, damage());
    air.exposure = woven_->facets.exposure(pattern_.inverseMass);
  }
  cloth_.beginTick(environment, air, shaken > 0 ? Tangles::Ignore : Tangles::Hold);
}

/// It follows a pin if there is one, because a piece that is cut free may fall without end.
void Textile::followWithOrigin() {
  const auto pin = std::ranges::find(pattern_.inverseMass, 0.0F);
  const int particle =
      pin == pattern_.inverseMass.end() ? 0 : int(pin - pattern_.inverseMass.begin());
  const Vec3 drift = cloth_.at(particle) - pattern_.rest[particle];
  if (length(drift) <= kFurthestDrift) return;
  cloth_.recentre(drift);
  for (Vec3x4& target : cloth_.targets()) target -= splat(drift);
  for (Hand& hand : hands_) hand.recentre(drift);
}

void Textile::present(float blend) {
  if (tears_ && breaksDrawn_ != breaks().size()) woven_->surface.open(*tears_, mesh_);
  breaksDrawn_ = breaks().size();
  if (gridSurface_ && isWholeGrid()) return gridSurface_->write(cloth_, blend, mesh_);
  mesh_.origin = cloth_.originAt(blend);
  woven_->facets.update(cloth_, blend, damage());
  woven_->surface.write(woven_->facets, mesh_);
}

Vec3d Textile::particleAt(int vertex) const {
  const int particle = particleOf(vertex);
  if (particle != Weave::kNone) return cloth_.inWorld(particle);
  return firstOrigin_ + toDouble(mesh_.positions[vertex]);
}

Edge Textile::verticesOf(const Break& broken) const {
  const Edge edge = woven_->weave.edges[broken.edge];
  return vertexOf_.empty() ? edge : Edge{vertexOf_[edge.a], vertexOf_[edge.b]};
}

void Textile::addTo(Hash& hash) const {
  for (const Tunable& option : asTable(fabric_)) hash.add(option.value);
  hash.add(ticks_);
  hash.add(airTravelled_);
  hash.add(pattern_.inverseMass);
  for (const Break& each : breaks()) hash.add(each);
  if (rig_) rig_->addTo(hash);
  for (const Hand& hand : hands_) hand.addTo(hash);
  cloth_.addTo(hash);
}

}  // namespace cg
