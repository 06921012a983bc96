#include "ghost/rest_shape.h"

#include "math/random.h"
#include "math/scalar.h"

namespace cg {
namespace {

constexpr float kFlare = 0.15F;         // m that the skirt's mean radius gains by the hem
constexpr float kScallopDepth = 0.07F;  // m, from a lobe's tip up to the notch beside it
/// How much longer a ring is than the bell's girth there, on the equator and at the hem.
constexpr float kSpareAtEquator = 0.06F;
constexpr float kSpareAtHem = 0.72F;
constexpr float kFolds = 10;  // round the hem at first, at scale 1
/// Fewer segments than these cannot make a fold, or a crease.
constexpr int kMinSegmentsInFold = 7;
constexpr int kMinSegmentsInCrease = 4;

/// m. A squashed head needs less cloth, and the skirt must be free to drop by the difference.
constexpr float kTetherSlack = 0.03F;
constexpr float kDiameterPerSpacing = 1.1F;

constexpr float kCrownMemory = 160;  // rad/s
constexpr float kSkirtMemory = 0.4F;

/// How far down the dome a ring is: 0 at the crown, 1 on the equator and below. The first ring is
/// half a spacing from the crown, so that the gap across the pole is as wide as any other.
float domeFraction(int ring, int rings) {
  return std::min(1.0F, (float(ring) + 0.5F) / (float(skirtStartRing(rings)) + 0.5F));
}

/// The bell's radius in x, and its height in y.
Vec3 bellAt(int ring, int rings) {
  const float polar = domeFraction(ring, rings) * kPi / 2;
  const float down = skirtFraction(ring, rings);
  const float spread = down * down * (2 - down);  // leaves the dome along its tangent
  return {kHeadRadius * sin(polar) + kFlare * mix(spread, down, 0.35F),
          kHeadRadius * cos(polar) - kSkirtDrop * down, 0};
}

float azimuthOf(float column, int columns) { return kTau * column / float(columns) - kPi; }

/// A wave round the skirt, of which no two crests are alike. Whole numbers close it without a seam.
class UnevenWave {
 public:
  UnevenWave(int crests, uint32_t seed) : crests_(float(crests)), seed_(seed) {}

  /// From -1 to 1.
  [[nodiscard]] float at(float azimuth) const {
    const auto wave = [&](float count, uint32_t draw) {
      return count * azimuth + kTau * toUnit(scramble(seed_, draw));
    };
    const float drift = crests_ * (0.09F * sin(wave(2, 1)) + 0.05F * sin(wave(3, 2)));
    return sin(wave(crests_, 0) + drift);
  }

 private:
  float crests_;
  uint32_t seed_;
};

/// Lays one ring in pleats, level, in steps of one length. Its direction swings to either side of
/// the circle's, by as much as takes up the spare fabric.
[[gnu::cold]] void pleatRing(std::span<Vec3> points, int ring, int rings, int folds,
                             uint32_t seed) {
  const int columns = int(points.size());
  const float down = skirtFraction(ring, rings);
  const float room = std::min(1.0F, float(columns) / 60);  // a coarse ring holds few folds
  const float spare = room * (kSpareAtEquator * smoothstep(0.7F, 1, domeFraction(ring, rings)) +
                              (kSpareAtHem - kSpareAtEquator) * down * (0.75F + 0.25F * down));
  const float excess = spare / (1 + spare);
  const float swing = 2 * sqrt(excess) * (1 + excess / 7);  // rad; the inverse of Bessel's J0
  // Pairs of creases merge on the way down.
  const UnevenWave coarse(folds, seed);
  const UnevenWave fine(std::min(2 * folds + 1, columns / kMinSegmentsInCrease), seed);
  const float merged = smoothstep(-0.1F, 0.7F, down) * kPi / 2;
  const float lift = swing * kHeadRadius / float(folds) * (1 - down) * (1 - down) / 2;  // m
  const float step = 2 * (bellAt(ring, rings).x + lift) * (1 + spare) * sin(kPi / float(columns));
  Vec3 end;
  Vec3 sum;
  for (int column = 0; column < columns; ++column) {
    points[column] = end;
    sum += end;
    const float azimuth = azimuthOf(float(column) + 0.5F, columns);
    const float heading =
        azimuth + swing * (cos(merged) * fine.at(azimuth) + sin(merged) * coarse.at(azimuth));
    end += Vec3{cos(heading), 0, -sin(heading)} * step;
  }
  // The steps share the gap that is left. The ring is centred, and its valleys lie on the head.
  const float depth = down * kSkirtDrop / kChinDepth;
  const float headRadius =
      down > 0 ? kHeadRadius * sqrt(std::max(0.0F, 1 - depth * depth)) : bellAt(ring, rings).x;
  for (int column = 0; column < columns; ++column) {
    points[column] -= (end * (float(column) - float(columns - 1) / 2) + sum) * (1 / float(columns));
    points[column] = points[column] * std::max(1.0F, headRadius / length(points[column]));
    points[column].y = bellAt(ring, rings).y;
  }
}

/// Shortens the columns by turns, mostly near the hem.
[[gnu::cold]] void cutScallops(ClothDesc& desc, int lobes, uint32_t seed) {
  const Grid& grid = desc.grid;
  const UnevenWave lobe(lobes, seed);
  const UnevenWave tilt(2, seed + 1);
  for (int particle = 0; particle < grid.particles(); ++particle) {
    const float azimuth = azimuthOf(float(particle % grid.columns), grid.columns);
    const float notch = 0.5F + 0.5F * lobe.at(azimuth);
    const float down = skirtFraction(particle / grid.columns, grid.rows);
    desc.rest[particle].y +=
        kScallopDepth * down * down * down * (0.8F * notch * notch + 0.3F * (1 + tilt.at(azimuth)));
  }
}

/// Each particle weighs as much as its ring's share of the cloth. The first ring is pinned.
void computeMasses(ClothDesc& desc) {
  const Grid grid = desc.grid;
  desc.inverseMass.assign(grid.columns, 0);
  for (int ring = 1; ring < grid.rows; ++ring) {
    float area = 0;
    for (int column = 0; column < grid.columns; ++column) {
      const Vec3 here = desc.rest[grid.particle(ring, column)];
      const Vec3 beside = desc.rest[grid.particle(ring, (column + 1) % grid.columns)];
      const Vec3 above = desc.rest[grid.particle(ring - 1, column)];
      area += length(cross(beside - here, above - here));
    }
    desc.inverseMass.resize(desc.inverseMass.size() + grid.columns,
                            float(grid.columns) / (area * kFabricDensity));
  }
}

/// Shape memory fades out by the equator. Any lower, and the skirt springs home too fast to trail.
void addShapeMemory(ClothDesc& desc) {
  const Grid& grid = desc.grid;
  for (int ring = 0; ring < grid.rows; ++ring) {
    const float hold = 1 - smoothstep(0.7F, 1, domeFraction(ring, grid.rows));
    desc.memory.resize(desc.memory.size() + grid.columns, mix(kSkirtMemory, kCrownMemory, hold));
  }
}

}  // namespace

float skirtFraction(int ring, int rings) {
  const int equator = skirtStartRing(rings);
  return float(std::max(0, ring - equator)) / float(rings - 1 - equator);
}

PosedBending ghostBending(int rings, int segments, float scale) {
  return {.firstRow = skirtStartRing(rings) * 3 / 4,
          .spacingAcross = scale * kTau * (kHeadRadius + kFlare) / float(segments),
          .spacingDown = scale * (kHeadRadius * kPi / 2 + kSkirtDrop) / float(rings)};
}

[[gnu::cold]] ClothDesc buildGhostCloth(int rings, int segments, uint32_t seed, float scale) {
  const Grid grid{.rows = rings, .columns = segments, .polar = true};
  ClothDesc desc{grid};
  // Less of the same fabric makes fewer folds.
  const int folds = std::min(int(kFolds * sqrt(sqrt(scale)) + 2 * toUnit(scramble(seed, 9)) - 0.5F),
                             segments / kMinSegmentsInFold);
  desc.rest.resize(grid.particles());
  for (int ring = 0; ring < rings; ++ring) {
    pleatRing(std::span(desc.rest).subspan(ring * segments, segments), ring, rings, folds, seed);
  }
  cutScallops(desc, folds * 2 / 3, scramble(seed, 10));
  for (Vec3& point : desc.rest) point = point * scale;
  computeMasses(desc);
  addShapeMemory(desc);
  desc.bending = ghostBending(rings, segments, scale);
  desc.particleDiameter =
      kDiameterPerSpacing * std::max(desc.bending.spacingAcross, desc.bending.spacingDown);
  desc.firstExposedRow = 3 * skirtStartRing(grid.rows) / 4;
  desc.firstCollidingRow = skirtStartRing(grid.rows);  // the solid head stands in for the dome
  return desc;
}

[[gnu::cold]] std::vector<Vec3x4> buildBell(const Grid& grid) {
  std::vector<Vec3x4> bell(grid.blocks());
  for (int particle = 0; particle < grid.particles(); ++particle) {
    const Vec3 profile = bellAt(particle / grid.columns, grid.rows);
    const float azimuth = azimuthOf(float(particle % grid.columns), grid.columns);
    const Cell cell = grid.cell(particle);
    setLane(bell[cell.block], cell.lane,
            {profile.x * sin(azimuth), profile.y, profile.x * cos(azimuth)});
  }
  return bell;
}

/// The skirt hangs from some way above the equator. A straight line to the crown would cut through
/// the head and never pull taut; one to the equator itself would leave the dome slack, like a
/// collar.
[[gnu::cold]] std::vector<Tether> buildSkirtTethers(const ClothDesc& desc, float scale) {
  const Grid& grid = desc.grid;
  const int equator = skirtStartRing(grid.rows);
  const int anchorRing = equator * 3 / 4;
  std::vector<Tether> tethers(grid.particles());
  for (int column = 0; column < grid.columns; ++column) {
    float along = kTetherSlack * scale;
    for (int ring = anchorRing + 1; ring < grid.rows; ++ring) {
      const int particle = grid.particle(ring, column);
      along += length(desc.rest[particle] - desc.rest[particle - grid.columns]);
      if (ring > equator) tethers[particle] = {grid.particle(anchorRing, column), along};
    }
  }
  return tethers;
}

float maxDistanceOf(int ring, int rings) {
  constexpr float kAtEquator = 0.35F;
  constexpr float kAtHem = 1.2F;
  return mix(kAtEquator, kAtHem, skirtFraction(ring, rings));
}

std::vector<float> ghostV(int rings) {
  std::vector<float> v(rings);
  for (int ring = 0; ring < rings; ++ring) {
    v[ring] = (3 - domeFraction(ring, rings) - 2 * skirtFraction(ring, rings)) / 3;
  }
  return v;
}

}  // namespace cg
