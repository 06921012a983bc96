// The C interface to sheets and meshes. A call that returns null or false has found no room, and
// has changed nothing.
#include "cloth/metrics.h"
#include "textile/link_lines.h"
#include "textile/mesh_cloth.h"
#include "textile/room.h"
#include "world/interface.h"

using namespace cg;

namespace {

struct BreakReport {
  Vec3d position;
  double a;
  double b;
};

struct Pieces {
  size_t stubCount;
  const StubSource* stubs;
  size_t firstIndexCount;
  const uint32_t* firstIndices;
};

bool hasRoomToChange(const Textile& textile, bool toTear) {
  return hasRoomFor(roomToChange(textile, toTear));
}

}  // namespace

CG_EXPORT const OptionTable* sheet_draft() { return openDraft(SheetOptions{}); }

CG_EXPORT Body* sheet_add(double x, double y, double z, bool horizontal, const int* pins,
                          size_t pinCount) {
  const SheetOptions& options = draft<SheetOptions>;
  if (!hasRoomFor(roomForSheet(options))) return nullptr;
  return &theWorld->addSheet(options, {{x, y, z}, horizontal, {pins, pinCount}});
}

CG_EXPORT const OptionTable* cloth_draft() { return openDraft(FabricOptions{}); }

/// The optional arrays are null or have an entry for each vertex. Sets `flat` if it fails because
/// no triangle has any area.
CG_EXPORT Body* cloth_add(size_t vertexCount, const Vec3d* positions, size_t indexCount,
                          const uint32_t* indices, const Uv* uvs, const float* hold,
                          const Influence* skin, int joints, int32_t* flat) {
  const auto sizeOf = [&](const void* array) { return array == nullptr ? 0 : vertexCount; };
  const MeshSource source{{positions, vertexCount}, {indices, indexCount}, {uvs, sizeOf(uvs)},
                          {hold, sizeOf(hold)},     {skin, sizeOf(skin)},  joints};
  if (!hasRoomFor(roomForMesh(source, draft<FabricOptions>))) return nullptr;
  std::optional<Blank> blank = cutMesh(source);
  *flat = blank ? 0 : 1;
  return blank ? &theWorld->addTextile(std::move(*blank), draft<FabricOptions>) : nullptr;
}

CG_EXPORT const OptionTable* cloth_redraft(const Textile* textile) {
  return openDraft(textile->fabric());
}

CG_EXPORT bool cloth_tune(Textile* textile) {
  const FabricOptions& fabric = draft<FabricOptions>;
  if (!hasRoomFor(roomToTune(*textile, fabric))) return false;
  textile->tune(fabric);
  return true;
}

CG_EXPORT bool cloth_pin(Textile* textile, int vertex, bool inPlace, double x, double y, double z) {
  if (!hasRoomToChange(*textile, false)) return false;
  textile->pin(vertex, inPlace ? textile->particleAt(vertex) : Vec3d{x, y, z});
  return true;
}

CG_EXPORT bool cloth_unpin(Textile* textile, int vertex) {
  if (!hasRoomToChange(*textile, false)) return false;
  textile->unpin(vertex);
  return true;
}

/// For JavaScript to write a pose into.
CG_EXPORT Affine<double>* cloth_joints(Textile* textile) {
  return hasRoomToChange(*textile, false) ? textile->rig().joints().data() : nullptr;
}

CG_EXPORT bool cloth_teleport(Textile* textile) {
  if (!hasRoomToChange(*textile, false)) return false;
  textile->rig().teleport();
  return true;
}

/// -1 if there is no hand to spare.
CG_EXPORT int cloth_grab(Textile* textile, int vertex, double x, double y, double z) {
  if (!textile->isHeld(vertex) && !hasRoomFor(Pinch::roomFor(room::particlesIn(*textile))))
    return 0;
  return textile->grab(vertex, {x, y, z}) ? 1 : -1;
}
CG_EXPORT void cloth_release(Textile* textile, int vertex) { textile->release(vertex); }
CG_EXPORT void cloth_release_all(Textile* textile) { textile->releaseAll(); }

CG_EXPORT bool cloth_cut(Textile* textile, double ax, double ay, double az, double bx, double by,
                         double bz, double cx, double cy, double cz) {
  if (!hasRoomToChange(*textile, true)) return false;
  textile->cut({{{ax, ay, az}, {bx, by, bz}, {cx, cy, cz}}});
  return true;
}

CG_EXPORT size_t cloth_break_count(const Textile* textile) { return textile->breaks().size(); }

CG_EXPORT const BreakReport* cloth_break(const Textile* textile, size_t index) {
  const Break& broken = textile->breaks()[index];
  const auto [a, b] = textile->verticesOf(broken);
  const Vec3d position = mix(textile->particleAt(a), textile->particleAt(b), double(broken.along));
  return hold(BreakReport{position, double(a), double(b)});
}

CG_EXPORT const Pieces* cloth_pieces(const Textile* textile) {
  const TriangleSurface* surface = textile->triangleSurface();
  if (surface == nullptr) return hold(Pieces{});
  return hold(Pieces{surface->stubSources().size(), surface->stubSources().data(),
                     surface->firstIndices().size(), surface->firstIndices().data()});
}

CG_EXPORT int sheet_link_lines(const Textile* sheet, LineEnd* ends, size_t room) {
  return writeLinkLines(*sheet, {ends, room});
}

CG_EXPORT const ClothMetrics* cloth_metrics(const Textile* textile) {
  if (!hasRoomFor(roomToMeasure(textile->cloth()))) return nullptr;
  return hold(measureCloth(textile->cloth(), 0));
}
