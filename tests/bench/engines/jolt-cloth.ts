/** Describes cloth of any triangles to Jolt, with the constraints that Jolt itself makes for them. */
import { Triangle } from 'three';
import type { Pattern } from '../scenes/pattern.js';
import type { JoltWorld, SoftBodySettings } from './jolt-world.js';

export interface JoltFabric extends SoftBodySettings {
  /** Whether the pins are skinned to one joint. */
  skinned?: boolean;
}

/**
 * The best of the settings that were tried. Each scene has the fewest of 5, 10 and 20 substeps that
 * keep its mean stretch under 1%. Jolt collides only vertices, so where our thickness lets edges into
 * a solid, the radius is raised until it does not. Damping stands in for the air that Jolt lacks.
 */
const USUAL = { substeps: 10, damping: 2 };
export const JOLT_FABRICS = {
  skirt: { ...USUAL, vertexRadius: 0.006 },
  tablecloth: { ...USUAL, vertexRadius: 0.015 },
  shirt: { ...USUAL, vertexRadius: 0.005 },
  /** With ten substeps, the tip pulls an edge to over twice its length. */
  cone: { ...USUAL, substeps: 20, vertexRadius: 0.03 },
  swing: { ...USUAL, substeps: 5 },
  /** With less damping, the capes do not stream as ours do, and cross themselves more. */
  cape: { ...USUAL, damping: 5, vertexRadius: 0.006 },
} satisfies Record<string, JoltFabric>;

/**
 * In m/N. Softer links let more folds cross, since Jolt has no self-collision. Dihedral constraints
 * in their place double the time.
 */
const BEND_COMPLIANCE = 0.1;
/** These are our defaults. */
const DENSITY = 0.15; // kg/m²
const SHEAR_COMPLIANCE = 0.05; // m/N

export function addJoltCloth(world: JoltWorld, pattern: Pattern, fabric: JoltFabric) {
  const Jolt = world.api;
  const { positions, indices, pinned } = pattern;
  const triangles = Array.from(
    { length: indices.length / 3 },
    (_, face) => [0, 1, 2].map((corner) => indices[3 * face + corner]) as [number, number, number],
  );
  const triangle = new Triangle();
  const area = triangles.reduce((sum, [a, b, c]) => {
    triangle.a.fromArray(positions, 3 * a);
    triangle.b.fromArray(positions, 3 * b);
    triangle.c.fromArray(positions, 3 * c);
    return sum + triangle.getArea();
  }, 0);
  const shared = world.describeVertices(positions, pinned, positions.length / 3 / (DENSITY * area));
  for (const corners of triangles) {
    const face = new Jolt.SoftBodySharedSettingsFace(...corners, 0);
    shared.AddFace(face);
    Jolt.destroy(face);
  }
  const attributes = Object.assign(new Jolt.SoftBodySharedSettingsVertexAttributes(), {
    mCompliance: 0,
    mShearCompliance: SHEAR_COMPLIANCE,
    mBendCompliance: BEND_COMPLIANCE,
    mLRAType: Jolt[`SoftBodySharedSettings_ELRAType_${pinned > 0 ? 'GeodesicDistance' : 'None'}`],
  });
  shared.CreateConstraints(attributes, 1, Jolt.SoftBodySharedSettings_EBendType_Distance);
  if (fabric.skinned) {
    shared.mInvBindMatrices.resize(1);
    shared.mSkinnedConstraints.resize(pinned);
    for (let pin = 0; pin < pinned; pin++) {
      const constraint = Object.assign(shared.mSkinnedConstraints.at(pin), {
        mVertex: pin,
        mMaxDistance: 0,
      });
      constraint.get_mWeights(0).mWeight = 1;
    }
    shared.CalculateSkinnedConstraintNormals();
  }
  return world.addSoftBody(shared, fabric);
}
