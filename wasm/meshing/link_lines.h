// A cloth's bare links, for a view of their strain.
#pragma once

#include <span>

#include "cloth/cloth_body.h"
#include "meshing/mesh.h"

namespace cg {

/// Writes both ends of each unbroken stretch or shear link, as `mesh` shows them, and returns how
/// many ends that is. Bend links lie along those, and would only hide them.
inline int writeLinkLines(const ClothBody& body, const Mesh& mesh, std::span<CgLinkEnd> ends) {
  const DistanceConstraints& links = body.solver().links();
  size_t written = 0;
  links.forEachLink([&](int link, LinkEnds joined) {
    if (joined.kind == LinkKind::Bend || !links.isActive(link) || written + 2 > ends.size()) return;
    const Vec3 a = mesh.positions[body.vertexMap().vertexOf(joined.a)];
    const Vec3 b = mesh.positions[body.vertexMap().vertexOf(joined.b)];
    const Vec3 span = body.solver().at(joined.b) - body.solver().at(joined.a);
    const float strain = sqrt(dot(span, span) / links.restSquared(link)) - 1;
    ends[written++] = {a.x, a.y, a.z, strain};
    ends[written++] = {b.x, b.y, b.z, strain};
  });
  return int(written);
}

}  // namespace cg
