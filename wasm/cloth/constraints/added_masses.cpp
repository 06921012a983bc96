#include "cloth/constraints/added_masses.h"

#include <utility>

namespace cg {

[[gnu::cold]] AddedMasses::AddedMasses(const Grid& grid)
    : grid_(grid), added_(grid.particles(), -1), inverseMass_(added_.size(), -1) {
  entries_.reserve(added_.size());
}

void AddedMasses::clear() {
  for (const Entry& entry : entries_) added_[entry.particle] = -1;
  entries_.clear();
}

void AddedMasses::add(int particle, float kilograms) {
  if (added_[particle] < 0) entries_.push_back({particle, grid_.cell(particle)});
  added_[particle] = max(added_[particle], 0.0F) + kilograms;
}

bool AddedMasses::apply(std::span<const float> free, std::span<const float> now) {
  bool hasChanged = false;
  for (size_t particle = 0; particle < added_.size(); ++particle) {
    const float inverse =
        added_[particle] > 0 ? 1 / (1 / free[particle] + added_[particle]) : now[particle];
    hasChanged |= std::exchange(inverseMass_[particle], inverse) != inverse;
  }
  hasPins_ = false;
  for (Entry& entry : entries_) {
    entry.isPinned = now[entry.particle] == 0;
    entry.share = entry.isPinned ? 1 : inverseMass_[entry.particle] / free[entry.particle];
    hasPins_ |= entry.isPinned;
  }
  return hasChanged;
}

void AddedMasses::beforeForces(const Particles& particles, float seconds) {
  for (Entry& entry : entries_) {
    const Vec3 corrected =
        read(particles.position, entry.cell) - read(particles.predicted, entry.cell);
    entry.velocity = read(particles.velocity, entry.cell) + corrected * (1 / seconds);
  }
}

void AddedMasses::afterForces(Particles& particles, float seconds) const {
  for (const Entry& entry : entries_) {
    const Vec3 undone = (entry.velocity - read(particles.velocity, entry.cell)) * (1 - entry.share);
    addTo(particles.velocity, entry.cell, undone);
    addTo(particles.position, entry.cell, undone * seconds);
    addTo(particles.predicted, entry.cell, undone * seconds);
  }
}

void AddedMasses::afterSoftConstraints(Particles& particles) const {
  for (const Entry& entry : entries_) {
    const Vec3 moved = read(particles.position, entry.cell) - read(particles.predicted, entry.cell);
    addTo(particles.position, entry.cell, moved * (entry.share - 1));
  }
}

void AddedMasses::holdPins(Particles& particles, std::span<Vec3x4> pulls) const {
  for (const Entry& entry : entries_) {
    if (!entry.isPinned || added_[entry.particle] == 0) continue;
    const Vec3 target = read(particles.target, entry.cell);
    addTo(pulls, entry.cell,
          (read(particles.position, entry.cell) - target) * (1 / inverseMass_[entry.particle]));
    setLane(particles.position[entry.cell.block], entry.cell.lane, target);
  }
}

}  // namespace cg
