// A 64-bit fingerprint of state: FNV-1a over 32-bit words, with a shift that lets high bits (such
// as a float's sign) reach the low ones. It tells runs apart; it is not cryptographic.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

namespace cg {

class Hash {
 public:
  /// `T` must have no padding, whose bytes are arbitrary.
  template <class T>
  void add(const T& value) {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) % sizeof(uint32_t) == 0);
    const auto* bytes = reinterpret_cast<const unsigned char*>(&value);
    for (size_t offset = 0; offset < sizeof(T); offset += sizeof(uint32_t)) {
      uint32_t word = 0;
      std::memcpy(&word, bytes + offset, sizeof word);
      state_ = (state_ ^ word) * 0x100000001B3U;
      state_ ^= state_ >> 29;
    }
  }

  template <class T>
  void add(const std::vector<T>& values) {
    for (const T& value : values) add(value);
  }

  [[nodiscard]] uint64_t value() const { return state_; }

 private:
  uint64_t state_ = 0xCBF29CE484222325U;
};

}  // namespace cg
