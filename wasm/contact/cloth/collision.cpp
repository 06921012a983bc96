#include "contact/cloth/collision.h"

#include "cloth/build/grid_topology.h"
#include "contact/cloth/embedding.h"
#include "contact/cloth/polar_mesh.h"
#include "contact/particle_contacts.h"

namespace cg {
namespace {

// Tangent planes serve for a move of this many spacings. A longer one is cut into short slices.
constexpr float kMaxMove = 0.4F;
constexpr float kSlice = 0.15F;
constexpr float kMaxSlicesInTick = 96;

int pointOf(const Grid& grid, int particle) {
  const Cell cell = grid.cell(particle);
  return kLanes * cell.block + cell.lane;
}

}  // namespace

void ClothCollision::add(CollisionParts parts, const MeshTopology* topology) {
  if (!parts.any()) return;
  if (!surface_ && desc_.grid.polar) {
    const PolarMesh mesh(desc_);
    makeSurface({int(mesh.particles.size()), mesh.triangles}, mesh.particles);
  } else if (!surface_) {
    topology != nullptr ? makeSurface(*topology) : makeSurface(gridTopology(desc_.grid));
  }
  if (parts.solids && !solids_) {
    midPhase_.emplace(state_.particles);
    predicted_.resize(desc_.grid.blocks());
    velocity_.resize(desc_.grid.blocks());
    embedding_.resize(desc_.grid.blocks());
    solids_.emplace(*surface_);
  }
  if ((parts.self || parts.bodies) && !untangler_) untangler_.emplace(*surface_, state_.watched);
  if (parts.bodies && !bodies_) bodies_.emplace(*surface_);
  if (parts.self && !self_) self_.emplace(*surface_, /*isRegular=*/topology == nullptr);
}

void ClothCollision::makeSurface(const MeshTopology& topology, std::span<const int> particles) {
  std::vector<int> points(particles.empty() ? desc_.rest.size() : particles.size());
  std::vector<Vec3> rest(points.size());
  for (int vertex = 0; vertex < int(points.size()); ++vertex) {
    const int particle = particles.empty() ? vertex : particles[vertex];
    points[vertex] = pointOf(desc_.grid, particle);
    rest[vertex] = desc_.rest[particle];
  }
  surface_.emplace(SurfaceDesc{rest, points, topology.edges, topology.triangles}, state_.particles);
  surface_->state.spacing = std::max(desc_.particleDiameter, desc_.cellLength);
  surface_->state.firstLoosePoint = kLanes * desc_.firstCollidingRow * desc_.grid.slots();
  if (!desc_.memory.empty() && std::ranges::count(desc_.memory, 0.0F) == 0) {
    surface_->state.targetShapeLength = surface_->state.spacing * float(desc_.grid.rows);
  }
  massesAreCurrent_ = false;
}

void ClothCollision::beginTick(uint64_t tick, bool held, const Damage* damage) {
  limits_ = ContactLimits::forStep(material_.links.stepping.seconds(), material_.maxSpeedChange);
  limits_.maxPush = held ? std::max(limits_.maxPush, material_.minLetGo) : ContactLimits::kNone;
  if (!surface_) return;
  SurfaceState& surface = surface_->state;
  surface.origin = state_.origin;
  surface.thickness = material_.thickness;
  surface.friction = material_.friction;
  surface.limits = limits_;
  surface.isInelastic = material_.links.yarns && material_.links.compliance.stretch == 0;
  surface.damage = damage;
  if (!massesAreCurrent_ || density_ != material_.relativeDensity) {
    density_ = material_.relativeDensity;
    for (int particle = 0; particle < desc_.grid.particles(); ++particle) {
      surface.inverseMass[pointOf(desc_.grid, particle)] = state_.inverseMass[particle] / density_;
    }
    massesAreCurrent_ = true;
  }
  if (untangler_) untangler_->beginTick(tick);
  // A solid that touches an edge or a triangle is within an edge's length of one of its corners.
  if (midPhase_) midPhase_->beginTick(state_.origin, surface_->longestEdge() + material_.thickness);
}

void ClothCollision::updateEmbedding(const ColliderSet& colliders) {
  if (!solids_) return;
  const bool found = findEmbedding(desc_.grid, state_, colliders, material_.thickness, embedding_);
  surface_->state.embedding = found ? embedding_ : std::span<Float4>();
}

void ClothCollision::beginSubstep(Substep substep) {
  if (!surface_) return;
  surface_->state.substep = substep;
  surface_->state.wasPushed = false;
}

void ClothCollision::untangle() {
  if (!untangler_) return;
  recordPredicted();
  untangler_->solve();
}

void ClothCollision::solveSelf(bool expectsImpact) {
  if (material_.selfCollision) self_->solve(material_.selfFriction, expectsImpact, *untangler_);
}

void ClothCollision::recordPredicted() {
  if (!solids_ || !solids_->isNear()) return;
  std::ranges::copy(state_.particles.predicted, predicted_.begin());
}

/// Untangling and parting layers shift the start of a particle's path, where no sweep sees it.
/// Beside something thin that could take the particle through, so there it is kept small.
void ClothCollision::limitShifts() {
  const float limit = std::min(material_.thickness, limits_.maxRecovery) / 2;
  solids_->forEachSite([&](const BarycentricPoint& site) {
    for (const int point : site.points) {
      const Cell cell{point / kLanes, point % kLanes};
      const Vec3 shift = read(state_.particles.predicted, cell) - read(predicted_, cell);
      if (dot(shift, shift) <= limit * limit) continue;
      surface_->move(point, {}, shift * (limit / length(shift) - 1));
    }
  });
}

void ClothCollision::solveColliders(const ColliderSet& colliders, Substep substep) {
  const bool isFirst = substep.index == 0 && !wasPushed();
  const auto isPlane = [](const Collider* each) { return each->shape().isPlane(); };
  if (std::ranges::all_of(colliders, isPlane)) {
    if (solids_) solids_->clear();
    return solvePasses(colliders, substep, limits_);
  }
  if (untangler_ && !isFirst) limitShifts();
  const bool hasGrown = midPhase_->update(colliders, substep);
  const float metres = solids_->update(midPhase_->near(), isFirst || wasSliced_ || hasGrown);
  const float move = metres > 0 ? metres / surface_->state.spacing : 0;
  const int slices = int(std::min(move / kSlice, kMaxSlicesInTick / float(substep.count)));
  // Contacts that let go of so long a move have no need of slices.
  wasSliced_ =
      move > kMaxMove && slices > 1 && limits_.maxPush > kMaxMove * surface_->state.spacing;
  wasSliced_ ? solveInSlices(colliders, substep, slices)
             : solvePasses(midPhase_->near(), substep, limits_);
  if (bodies_) recordPredicted();
}

/// The particles come last, and among them the floor, because what is solved last holds best.
void ClothCollision::solvePasses(const ColliderSet& colliders, Substep substep,
                                 const ContactLimits& limits) {
  if (solids_) solids_->solve();
  ContactParams params{state_.origin, material_.thickness, material_.friction, limits};
  if (solids_) {
    params.midPhase = &*midPhase_;
    params.embedding = surface_->state.embedding;
  }
  for (const Collider* collider : colliders) {
    if (collider->shape().mesh == nullptr) collide(state_.particles, *collider, params, substep);
  }
}

/// Takes the particles along their paths a slice at a time, as if each slice were a substep.
void ClothCollision::solveInSlices(const ColliderSet& colliders, Substep substep, int slices) {
  constexpr int kPasses = 3;  // contacts that are struck so hard upset each other
  Particles& particles = state_.particles;
  const float seconds = surface_->seconds();
  const float share = 1 / float(slices);
  std::ranges::copy(particles.predicted, predicted_.begin());
  std::ranges::copy(particles.velocity, velocity_.begin());
  for (int block = 0; block < particles.blocks(); ++block) {
    const Vec3x4 start = particles.predicted[block] - particles.velocity[block] * seconds;
    particles.velocity[block] = (particles.position[block] - start) * (1 / seconds);
    particles.position[block] = start;
  }
  SurfaceState& surface = surface_->state;
  surface.limits = limits_.scaled(share);
  // What is struck keeps up with the slices, unless it may have been let go of.
  if (limits_.maxPush == ContactLimits::kNone)
    surface.limits.maxRecovery = kSlice * surface.spacing;
  for (int slice = 0; slice < slices; ++slice) {
    for (int block = 0; block < particles.blocks(); ++block) {
      particles.position[block] += particles.velocity[block] * (seconds * share);
      particles.predicted[block] = particles.position[block];
      predicted_[block] -= particles.predicted[block];
    }
    surface.substep = {substep.index * slices + slice, substep.count * slices};
    midPhase_->update(colliders, surface.substep);
    solids_->update(midPhase_->near(), /*mustSearch=*/true);
    for (int pass = 1; pass < kPasses; ++pass) solids_->solve();
    solvePasses(midPhase_->near(), surface.substep, surface.limits);
    // This adds what was moved without gaining speed.
    for (int block = 0; block < particles.blocks(); ++block) {
      predicted_[block] += particles.predicted[block];
    }
  }
  std::ranges::copy(predicted_, particles.predicted.begin());
  std::ranges::copy(velocity_, particles.velocity.begin());
  surface.limits = limits_;
  surface.substep = substep;
}

}  // namespace cg
