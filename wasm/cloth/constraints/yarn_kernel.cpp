#include "cloth/constraints/yarn_kernel.h"

namespace cg {
namespace {

/// A pivot keeps at least this fraction of its diagonal, whatever rounding has done to it.
constexpr float kMinPivot = 1e-5F;

/// Forward elimination of the tensions' system. It leaves each segment's span in `pull`, its
/// inverse pivot in `factor`, and in `tension` what that would be if the next segment had none.
void eliminateTensions(const Vec3x4* points, const Segment4* segments, YarnRow* rows, int count,
                       int width) {
  for (int i = 0; i < count; ++i) {
    const Segment4& segment = segments[i];
    const YarnRow& before = rows[i - width];
    const Vec3x4 span = points[i + width] - points[i];
    const Float4 squared = dot(span, span);
    const Float4 excess = squared - segment.restLength * sqrt(squared);
    const Float4 offDiagonal = segment.inverseMass * dot(span, before.pull);
    const Float4 coupling = offDiagonal * before.factor;
    const Float4 diagonal = squared * segment.softness + kTinySquare;
    const Float4 pivot = max(diagonal - offDiagonal * coupling, diagonal * kMinPivot);
    const Float4 inverse = select(segment.softness > 0, 1 / pivot, Float4{});
    const Float4 tension = (excess + offDiagonal * before.tension) * inverse;
    YarnRow& row = rows[i];
    row.pull = span;
    row.factor = inverse;
    row.coupling = coupling;
    row.tension = tension;
    row.minTension = min(excess * segment.pushWeight, Float4{});
  }
}

/// Back substitution of the tensions, and elimination of the pulls' system from the far end. Each
/// pull is then `pull`, plus `factor` times the pull of the segment before.
void eliminatePulls(const Segment4* segments, YarnRow* rows, int count, int width) {
  for (int i = count; i-- > 0;) {
    YarnRow& row = rows[i];
    const YarnRow& after = rows[i + width];
    const Float4 near = segments[i].inverseMass;
    const Float4 far = segments[i + width].inverseMass;
    const Float4 tension = max(row.tension + after.coupling * after.tension, row.minTension);
    const Float4 weight = tension / (1 + tension * (near + far - far * after.factor));
    row.pull = (row.pull + after.pull * far) * weight;
    row.factor = weight * near;
    row.tension = tension;
  }
}

void applyPulls(Vec3x4* points, const Segment4* segments, YarnRow* rows, int count, int width) {
  for (int i = 0; i < count; ++i) {
    const Vec3x4 before = rows[i - width].pull;
    const Vec3x4 pull = rows[i].pull + before * rows[i].factor;
    rows[i].pull = pull;
    points[i] += (pull - before) * segments[i].inverseMass;
  }
}

}  // namespace

void solveYarns(Vec3x4* points, const Segment4* segments, YarnRow* rows, int count, int width) {
  const int joined = count - width;
  std::fill_n(rows + joined, width, YarnRow{});
  eliminateTensions(points, segments, rows, joined, width);
  eliminatePulls(segments, rows, joined, width);
  applyPulls(points, segments, rows, count, width);
}

float lengthenBetweenPins(const Vec3x4* points, const Segment4* segments, YarnRow* rows, int count,
                          int width, Segment4* lengthened) {
  // A yarn whose compliance is this fraction of its inverse masses can bear being stretched.
  constexpr float kElastic = 0.05F;
  constexpr float kSoftening = 2;
  const int joined = count - width;
  // Going down, a row keeps the last pin's place in `pull`, and the length since then in `factor`.
  // That length is 0 if no pin leads here.
  for (int i = 0; i < joined; ++i) {
    const YarnRow& before = rows[i - width];
    const Mask4 pinned = segments[i].inverseMass == 0;
    const Mask4 held = (pinned | (before.factor > 0)) & (segments[i].softness > 0);
    rows[i].pull = select(pinned, points[i], before.pull);
    rows[i].factor =
        select(held, select(pinned, Float4{}, before.factor) + segments[i].restLength, Float4{});
  }
  // Coming back, it keeps in `tension` how much longer its stretch has to be.
  std::fill_n(rows + joined, width, YarnRow{});
  std::copy_n(segments + joined, width, lengthened + joined);
  Float4 greatest = splat(1);
  for (int i = joined; i-- > 0;) {
    const Segment4& segment = segments[i];
    YarnRow& row = rows[i];
    const Float4 far = segments[i + width].inverseMass;
    const Float4 toPin = length(points[i + width] - row.pull) / (row.factor + kTinySquare);
    row.tension =
        select(row.factor > 0, select(far == 0, toPin, rows[i + width].tension), Float4{});
    const Mask4 rigid = segment.softness < (1 + kElastic) * (segment.inverseMass + far);
    const Float4 scale = select(rigid, max(row.tension, splat(1)), splat(1));
    // The rest of the cloth resists the stretch, and would load a rigid yarn just as hard.
    const Float4 softer = 1 + kSoftening * (scale - 1);
    lengthened[i] = {segment.inverseMass, segment.restLength * scale, segment.softness * softer,
                     segment.pushWeight / (scale * scale * softer)};
    greatest = max(greatest, scale);
  }
  return maxLane(greatest);
}

}  // namespace cg
