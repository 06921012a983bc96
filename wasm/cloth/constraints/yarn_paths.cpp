#include "cloth/constraints/yarn_paths.h"

#include <array>

#include "geometry/topology.h"

namespace cg {
namespace {

/// The ends of stretch link i are numbered 2i and 2i + 1, so `end ^ 1` is the other one.
std::vector<int> listLinkEnds(const DistanceConstraints& links) {
  std::vector<int> particleAt(2 * kLanes * links.stretchBatches(), YarnPaths::kNone);
  links.forEachStretchLink([&](int link, LinkEnds ends) {
    const int first = 2 * (link - links.firstStretchLink());
    particleAt[first] = ends.a;
    particleAt[first + 1] = ends.b;
  });
  return particleAt;
}

/// For each end of a link, the end that carries its path on from the same particle, or
/// YarnPaths::kNone.
[[gnu::cold]] std::vector<int> pairStraightest(std::span<const Vec3> rest,
                                               std::span<const int> particleAt) {
  constexpr float kMinCosine = 0.5F;  // past a turn of 60°, little tension is passed on
  constexpr size_t kMaxValence = 64;  // the hub of a fan would take long to pair
  const Adjacency endsAt(int(rest.size()), [&](auto add) {
    for (int end = 0; end < int(particleAt.size()); ++end) {
      if (particleAt[end] != YarnPaths::kNone) add(particleAt[end], end);
    }
  });
  std::vector<int> partner(particleAt.size(), YarnPaths::kNone);
  for (int particle = 0; particle < int(rest.size()); ++particle) {
    const std::span<const int> ends = endsAt[particle];
    if (ends.size() > kMaxValence) continue;
    std::array<Vec3, kMaxValence> outward;
    for (size_t i = 0; i < ends.size(); ++i) {
      outward[i] = normalize(rest[particleAt[ends[i] ^ 1]] - rest[particle]);
    }
    for (;;) {
      float straightest = kMinCosine;
      Edge pair{YarnPaths::kNone, YarnPaths::kNone};
      for (size_t i = 0; i < ends.size(); ++i) {
        for (size_t j = 0; j < i && partner[ends[i]] == YarnPaths::kNone; ++j) {
          const float cosine = -dot(outward[i], outward[j]);
          if (partner[ends[j]] != YarnPaths::kNone || cosine <= straightest) continue;
          straightest = cosine;
          pair = {ends[i], ends[j]};
        }
      }
      if (pair.a == YarnPaths::kNone) break;
      partner[pair.a] = pair.b;
      partner[pair.b] = pair.a;
    }
  }
  return partner;
}

}  // namespace

[[gnu::cold]] YarnPaths tracePaths(std::span<const Vec3> rest, const DistanceConstraints& links) {
  const std::vector<int> particleAt = listLinkEnds(links);
  const std::vector<int> partner = pairStraightest(rest, particleAt);
  YarnPaths paths;
  std::vector<uint8_t> traced(particleAt.size() / 2);
  std::vector<int> lastPathAt(rest.size(), YarnPaths::kNone);
  // Paths with a free end come first. What is then left runs in rings.
  for (const bool fromEnds : {true, false}) {
    for (int start = 0; start < int(particleAt.size()); ++start) {
      if (particleAt[start] == YarnPaths::kNone || (fromEnds && partner[start] != YarnPaths::kNone))
        continue;
      int first = particleAt[start];
      for (int end = start; end != YarnPaths::kNone && traced[end / 2] == 0;) {
        const int next = partner[end ^ 1];
        const int far = particleAt[end ^ 1];
        traced[end / 2] = 1;
        lastPathAt[particleAt[end]] = paths.count();
        paths.add(particleAt[end], links.firstStretchLink() + end / 2);
        // A path that would meet itself, other than at its start, ends here. A new one carries on.
        if (next == YarnPaths::kNone || traced[next / 2] != 0 || far == first ||
            (lastPathAt[particleAt[next ^ 1]] == paths.count() && particleAt[next ^ 1] != first)) {
          paths.add(far, YarnPaths::kNone);
          first = far;
        }
        end = next;
      }
    }
  }
  return paths;
}

}  // namespace cg
