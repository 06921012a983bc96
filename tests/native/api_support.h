// Helpers for tests that see nothing of the engine but its C header.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <vector>

#include "api/cloth_ghost.h"

/// A world with default settings, which is destroyed with this.
struct ScopedWorld {
  explicit ScopedWorld(uint32_t seed = 1) {
    CgWorldDef def;
    cgInitWorldDef(&def);
    def.seed = seed;
    handle = cgCreateWorld(&def);
  }
  ScopedWorld(const ScopedWorld&) = delete;
  ScopedWorld& operator=(const ScopedWorld&) = delete;
  ~ScopedWorld() { cgDestroyWorld(handle); }

  void step(int ticks) const {
    for (; ticks > 0; --ticks) EXPECT_EQ(cgWorldTick(handle), CG_OK);
    EXPECT_EQ(cgWorldPresent(handle, 1, false), CG_OK);
  }

  [[nodiscard]] uint64_t hash() const {
    CgHash hash{};
    EXPECT_EQ(cgWorldHash(handle, &hash), CG_OK);
    return uint64_t(hash.high) << 32 | hash.low;
  }

  [[nodiscard]] std::vector<char> snapshot() const {
    std::vector<char> bytes(cgWorldSnapshot(handle, nullptr, 0));
    cgWorldSnapshot(handle, bytes.data(), int32_t(bytes.size()));
    return bytes;
  }

  [[nodiscard]] CgResult restore(const std::vector<char>& bytes) const {
    return cgWorldRestore(handle, bytes.data(), int32_t(bytes.size()));
  }

  CgWorld handle;
};

/// The arrays behind a CgRopeDef.
struct RopeParts {
  std::vector<CgControlPoint> path;
  std::vector<CgPointSettings> settings;
  std::vector<CgPinDef> pins{};
  std::vector<CgOption> options{};

  static std::vector<CgPointSettings> usualSettings(int points) {
    CgPointSettings usual;
    cgInitPointSettings(&usual);
    return {size_t(points), usual};
  }

  [[nodiscard]] CgRopeDef def() const {
    static constexpr std::array<CgOutlinePoint, 3> kOutline{
        {{1, 0, 1, 0, 0}, {0, 1, 0, 1, 0.5F}, {1, 0, 1, 0, 1}}};
    CgRopeDef def;
    cgInitRopeDef(&def);
    def.options = options.data();
    def.optionCount = int32_t(options.size());
    def.path = path.data();
    def.pathCount = int32_t(path.size());
    def.settings = settings.data();
    def.pointCount = int32_t(settings.size());
    def.profile = def.cap = kOutline.data();
    def.profileCount = int32_t(kOutline.size());
    def.pins = pins.data();
    def.pinCount = int32_t(pins.size());
    return def;
  }
};
