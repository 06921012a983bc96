#include "cloth/constraints/yarn_kernel.h"

namespace cg {
namespace {

/// A pivot keeps at least this fraction of its diagonal, whatever rounding has done to it.
constexpr float kMinPivot = 1e-5F;

/// A ring's first segment acts less and less along it. This takes that to zero before it becomes a
/// subnormal number, which is slow.
[[gnu::always_inline]] inline Float4 dropTiny(Float4 fraction) {
  constexpr float kRounder = 1.0F / 64;
  return (fraction + kRounder) - kRounder;
}

/// One row of the tensions' system, and its elimination.
struct TensionRow {
  Vec3x4 span;
  Float4 excess;
  Float4 diagonal;
  Float4 offDiagonal;

  [[gnu::always_inline]] TensionRow(const Vec3x4& near, const Vec3x4& far, const Segment4& segment,
                                    const YarnRow& before)
      : span(far - near), offDiagonal(segment.inverseMass * dot(span, before.pull)) {
    const Float4 squared = dot(span, span);
    const Float4 taut = segment.restLength * sqrt(squared);
    // A segment is shortened by at most its rest length in a substep. Yarns that are pulled far out
    // of shape would otherwise throw each other about.
    excess = min(squared - taut, taut);
    diagonal = squared * segment.softness + kTinySquare;
  }

  /// It leaves the segment's span in `pull`, its inverse pivot in `factor`, and in `tension` what
  /// that would be if the next segment had none.
  [[gnu::always_inline]] void eliminate(const Segment4& segment, const YarnRow& before,
                                        YarnRow& row) const {
    const Float4 coupling = offDiagonal * before.factor;
    const Float4 pivot = max(diagonal - offDiagonal * coupling, diagonal * kMinPivot);
    const Float4 inverse = select(segment.softness > 0, 1 / pivot, Float4{});
    const Float4 tension = (excess + offDiagonal * before.tension) * inverse;
    row.pull = span;
    row.factor = inverse;
    row.offDiagonal = offDiagonal;
    row.tension = tension;
    row.excess = excess;
  }
};

/// The push of a segment that is too short, which the next segment's push has `drawn` in further.
/// It is limited, to keep the pulls' pivots above zero.
[[gnu::always_inline]] inline Float4 leastTension(const Segment4& segment, Float4 excess,
                                                  Float4 drawn, Float4 firmness) {
  const Float4 limit = segment.restLength * segment.restLength * (-1.0F / 3);
  const Float4 shortfall = excess + (excess + drawn + drawn) * firmness;
  return min(max(shortfall, limit), Float4{}) * segment.pushWeight;
}

/// Back substitution of a tension, and elimination of the pulls' system from the far end. The pull
/// is then `pull`, plus `factor` times the pull of the segment before. Returns the inverse pivot.
[[gnu::always_inline]] inline Float4 eliminatePull(const Segment4& segment, Float4 far,
                                                   Float4 ownTension, const YarnRow& after,
                                                   YarnRow& row, Float4 firmness) {
  const Float4 near = segment.inverseMass;
  const Float4 drawn = after.offDiagonal * after.tension;
  const Float4 tension =
      max(ownTension + drawn * row.factor, leastTension(segment, row.excess, drawn, firmness));
  const Float4 weight = tension / (1 + tension * (near + far - far * after.factor));
  row.pull = (row.pull + after.pull * far) * weight;
  row.factor = weight * near;
  row.tension = tension;
  return weight;
}

void applyPulls(Vec3x4* points, const Segment4* segments, YarnRow* rows, int count, int width) {
  for (int i = 0; i < count; ++i) {
    const Vec3x4 before = rows[i - width].pull;
    const Vec3x4 pull = rows[i].pull + before * rows[i].factor;
    rows[i].pull = pull;
    points[i] += (pull - before) * segments[i].inverseMass;
  }
}

/// It leaves the first segments' tensions in `rings`.
void eliminateRingTensions(const Vec3x4* points, const Segment4* segments, const Float4* closing,
                           YarnRow* rows, RingRow* rings, int joined, int width) {
  for (int i = 0; i < width; ++i) {
    const TensionRow own(points[i], points[i + width], segments[i], rows[i - width]);
    rows[i] = {.pull = own.span,
               .offDiagonal = own.diagonal * kMinPivot,
               .excess = own.excess,
               .perFirst = splat(1)};
    rings[i] = {.tension = own.excess, .pivot = own.diagonal};
  }
  for (int start = width; start < joined; start += width) {
    for (int ring = 0, i = start; ring < width; ++ring, ++i) {
      const YarnRow& before = rows[i - width];
      YarnRow& row = rows[i];
      const TensionRow own(points[i], points[i + width], segments[i], before);
      own.eliminate(segments[i], before, row);
      Float4 toFirst = own.offDiagonal * before.perFirst;
      if (any(closing[i] > 0)) toFirst += closing[i] * dot(own.span, rows[ring].pull);
      row.perFirst = dropTiny(toFirst * row.factor);
      rings[ring].pivot -= toFirst * row.perFirst;
      rings[ring].tension += toFirst * row.tension;
    }
  }
  for (int i = 0; i < width; ++i) {
    const Float4 tension = rings[i].tension / max(rings[i].pivot, rows[i].offDiagonal);
    rings[i] = {.tension = select(
                    segments[i].softness > 0,
                    max(tension, leastTension(segments[i], rows[i].excess, Float4{}, Float4{})),
                    Float4{})};
  }
}

/// It leaves the first segments' pulls in their rows.
void eliminateRingPulls(const Segment4* segments, const Float4* closing, YarnRow* rows,
                        RingRow* rings, int joined, int width, Float4 firmness) {
  for (int start = joined - width; start > 0; start -= width) {
    for (int ring = 0, i = start; ring < width; ++ring, ++i) {
      const YarnRow& after = rows[i + width];
      YarnRow& row = rows[i];
      const Float4 far = segments[i + width].inverseMass;
      const Float4 tension = row.tension + row.perFirst * rings[ring].tension;
      const Float4 toFirst = closing[i] + far * after.perFirst;
      row.perFirst =
          dropTiny(toFirst * eliminatePull(segments[i], far, tension, after, row, firmness));
      rings[ring].pull += row.pull * toFirst;
      rings[ring].pivot += row.perFirst * toFirst;
    }
  }
  for (int i = 0; i < width; ++i) {
    const YarnRow& after = rows[i + width];
    const auto& [pull, tension, pivot] = rings[i];
    const Float4 far = segments[i + width].inverseMass;
    const Float4 softness =
        segments[i].inverseMass + far * (1 - after.factor - 2 * after.perFirst) - pivot;
    rows[i] = {.pull = (rows[i].pull + after.pull * far + pull) *
                       (tension / (1 + tension * max(softness, Float4{}))),
               .tension = tension};
  }
}

}  // namespace

void solveYarns(Vec3x4* points, const Segment4* segments, YarnRow* rows, int count, int width,
                float firmness) {
  const int joined = count - width;
  std::fill_n(rows + joined, width, YarnRow{});
  for (int i = 0; i < joined; ++i) {
    const YarnRow& before = rows[i - width];
    TensionRow(points[i], points[i + width], segments[i], before)
        .eliminate(segments[i], before, rows[i]);
  }
  for (int i = joined; i-- > 0;) {
    eliminatePull(segments[i], segments[i + width].inverseMass, rows[i].tension, rows[i + width],
                  rows[i], splat(firmness));
  }
  applyPulls(points, segments, rows, count, width);
}

void solveRings(Vec3x4* points, const Segment4* segments, const Float4* closing, YarnRow* rows,
                RingRow* rings, int count, int width, float firmness) {
  const int joined = count - width;
  std::fill_n(rows + joined, width, YarnRow{});
  eliminateRingTensions(points, segments, closing, rows, rings, joined, width);
  eliminateRingPulls(segments, closing, rows, rings, joined, width, splat(firmness));
  for (int start = width; start < joined; start += width) {
    for (int ring = 0, i = start; ring < width; ++ring, ++i) {
      const Vec3x4& first = rows[ring].pull;
      rows[i].pull += first * rows[i].perFirst;
      if (any(closing[i] > 0)) points[i + width] += first * closing[i];
    }
  }
  applyPulls(points, segments, rows, count, width);
}

void lengthenBetweenPins(const Vec3x4* points, const Segment4* segments, YarnRow* rows, int count,
                         int width, Segment4* lengthened) {
  // A yarn whose compliance is this fraction of its inverse masses can bear being stretched.
  constexpr float kElastic = 0.05F;
  constexpr float kSoftening = 2;
  constexpr float kTaut = 1.05F;  // no part of a yarn that is stretched this far needs a push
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
                     select(scale > kTaut, Float4{}, segment.pushWeight / (scale * scale))};
  }
}

}  // namespace cg
