// The C interface to ghosts.
#include "ghost/diagnostics.h"
#include "world/interface.h"

using namespace cg;

namespace {

bool hasRoomForGhost(const GhostOptions& options) {
  constexpr uint64_t kPeakBytesPerParticle = 1024;
  return hasRoomFor(kPeakBytesPerParticle * options.rings() * options.segments());
}

}  // namespace

CG_EXPORT const OptionTable* ghost_draft() { return openDraft(GhostOptions{}); }

/// Null when there is no room.
CG_EXPORT Body* ghost_add() {
  const GhostOptions& options = draft<GhostOptions>;
  if (!hasRoomForGhost(options)) return nullptr;
  return &theWorld->addGhost(options);
}

CG_EXPORT const OptionTable* ghost_redraft(const Ghost* ghost) {
  return openDraft(ghost->options());
}

/// Null when there is no room.
CG_EXPORT Ghost* ghost_tune(Ghost* ghost) {
  if (!hasRoomForGhost(ghost->options())) return nullptr;
  ghost->tune(draft<GhostOptions>);
  return ghost;
}

CG_EXPORT void ghost_steer(Ghost* ghost, double x, double z) { ghost->steer(x, z); }
CG_EXPORT void ghost_hop(Ghost* ghost) { ghost->hop(); }
CG_EXPORT void ghost_teleport(Ghost* ghost, double x, double z) { ghost->teleport(x, z); }
CG_EXPORT void ghost_grab(Ghost* ghost, int particle, double x, double y, double z) {
  ghost->grab(particle, {x, y, z});
}
CG_EXPORT void ghost_release(Ghost* ghost) { ghost->release(); }
CG_EXPORT const float* ghost_fold_shade(const Ghost* ghost) { return ghost->foldShade().data(); }
CG_EXPORT int ghost_skirt_start_ring(int rings) { return skirtStartRing(rings); }
CG_EXPORT float ghost_yaw(const Ghost* ghost) { return ghost->pose().yaw; }
CG_EXPORT const Face* ghost_face(const Ghost* ghost) { return &ghost->face(); }
CG_EXPORT const GhostMetrics* ghost_metrics(const Ghost* ghost) {
  return hold(measureGhost(*ghost));
}
