// A particle as contact works on it, through one substep. Each vector is xyz and a zero.
#pragma once

#include <utility>
#include <vector>

#include "math/vector.h"

namespace cg {

class RigidBody;

/// What a particle's contacts have done to it so far.
struct NodeLoads {
  Float4 support;    ///< the normal of the solid that it is pressed on, or zero
  Float4 pressure;   ///< that of the solid, or of the last feature to push its edges or triangles
  Float4 apart;      ///< m, from the triangle that it last had a contact with
  Float4 carry;      ///< the moves of the solids that it touches, each times its part of the `grip`
  Float4 rigidPush;  ///< m by which `rigid` has pushed it, and its friction has dragged it
  RigidBody* rigid;  ///< the last that it has pressed on and can move, if any
  float rigidGrip;   ///< the part of `grip` that is on that
  /// m of sliding that friction with solids can take back.
  float grip;
  float supportFriction;  ///< Coulomb's coefficient of that solid
  bool isInside;
  bool isSqueezed;
  bool isPaired;   ///< with another surface, or with another part of its own
  bool isInZone;   ///< see guard.h
  bool isTouched;  ///< see `touch`
  bool isPushed;   ///< by a feature or a pair, since its planes were solved
};

struct Node : NodeLoads {
  Float4 start;
  Float4 end;
  Float4 shift;                 ///< the part of its move that gives it no speed
  float inverseMass;            ///< 1/kg; 0 for a pin
  std::vector<Node*>* touched;  ///< its surface's list
  bool isStranded;  ///< in this tick, one of its edges has been stretched through or round a solid
  bool isLayered;   ///< in this tick, it has touched another cloth

  /// The part of its move that becomes velocity.
  [[nodiscard]] Float4 motion() const { return end - shift - start; }
  /// The normal of the solid that last pushed it, or zero.
  [[nodiscard]] Float4 firmSide() const { return any(pressure != 0) ? pressure : support; }
  /// Call it on setting any load. Most nodes have none, and passes over the loads skip those.
  void touch() {
    if (!std::exchange(isTouched, true)) touched->push_back(this);
  }
  void move(Float4 push, Float4 recovery) {
    touch();
    isPushed = true;
    end += push + recovery;
    shift += recovery;
  }
  /// A solid that moves by `solidMove` in this substep can take back `metres` more of its sliding.
  void addGrip(float metres, Float4 solidMove) {
    grip += metres;
    carry += solidMove * metres;
  }
};

/// The inverse mass of a place between some nodes. Beside a pin, a contact would be a long lever on
/// the free corner, so a part of that corner's inverse mass is counted at the least.
inline float inverseMassAt(Float4 weights, Float4 inverseMasses) {
  constexpr float kMinLeverage = 0.1F;
  return max(sumLanes(weights * weights * inverseMasses),
             kMinLeverage * maxLane(select(weights != 0, inverseMasses, Float4{})));
}

}  // namespace cg
