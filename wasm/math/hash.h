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
  void addBytes(const void* data, size_t size) {
    const auto* bytes = static_cast<const unsigned char*>(data);
    for (; size >= sizeof(uint32_t); size -= sizeof(uint32_t), bytes += sizeof(uint32_t)) {
      uint32_t word = 0;
      std::memcpy(&word, bytes, sizeof word);
      addWord(word);
    }
    for (; size > 0; --size) addWord(*bytes++);
  }

  /// `T` must have no padding, whose bytes are arbitrary.
  template <class T>
  void add(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    addBytes(&value, sizeof value);
  }

  template <class T>
  void add(const std::vector<T>& values) {
    addWord(uint32_t(values.size()));
    addBytes(values.data(), values.size() * sizeof(T));
  }

  template <class... T>
  void addEach(const T&... values) {
    (add(values), ...);
  }

  [[nodiscard]] uint64_t value() const { return state_; }

 private:
  void addWord(uint32_t word) {
    state_ = (state_ ^ word) * 0x100000001B3U;
    state_ ^= state_ >> 29;
  }

  uint64_t state_ = 0xCBF29CE484222325U;
};

}  // namespace cg
