// Hashes, saves or loads state. Whatever has state lists it once, in a `visitState` function that
// takes an archive, so the hash, a snapshot, a restore and a reset cannot disagree.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "math/hash.h"
#include "world/tunable.h"

namespace cg {

class StateArchive {
 public:
  static StateArchive forHashing() { return {Mode::Hash, nullptr}; }
  /// With null it writes nothing, and only finds the `size` that saving takes.
  static StateArchive forSaving(std::byte* out) { return {Mode::Save, out}; }
  static StateArchive forLoading(const std::byte* in) {
    return {Mode::Load, const_cast<std::byte*>(in)};
  }

  /// Lists state that the simulation's future depends on: plain values, and vectors of them.
  template <class... Fields>
  void state(Fields&... fields) {
    (visit(fields), ...);
  }

  /// Lists state that a snapshot keeps and the hash leaves out: ids, what depends on the frame
  /// rate, caches, and what is only drawn or reported.
  template <class... Fields>
  void unhashed(Fields&... fields) {
    if (mode_ != Mode::Hash) state(fields...);
  }

  /// Lists a vector of structs field by field, for those with padding or with unhashed fields.
  template <class T, class VisitItem>
  void each(std::vector<T>& items, VisitItem visitItem) {
    items.resize(visitCount(items.size()));
    for (T& item : items) visitItem(item);
  }

  void options(std::span<Tunable> table);

  [[nodiscard]] bool isLoading() const { return mode_ == Mode::Load; }
  /// Bytes saved or loaded so far.
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] Hash& hash() { return hash_; }

 private:
  enum class Mode : uint8_t { Hash, Save, Load };

  StateArchive(Mode mode, std::byte* buffer) : mode_(mode), buffer_(buffer) {}

  template <class T>
  void visit(T& value) {
    assert(isPlainData<T>());
    visitBytes(&value, sizeof value);
  }

  template <class T>
  void visit(std::vector<T>& values) {
    assert(isPlainData<T>());
    values.resize(visitCount(values.size()));
    visitArray(values.data(), values.size() * sizeof(T));
  }

  /// Padding holds arbitrary bytes, which would spoil the hash. GCC can find it, in a debug build.
  template <class T>
  static bool isPlainData() {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>);
    alignas(T) std::array<uint8_t, sizeof(T)> bytes;
    bytes.fill(1);
    const auto filled = bytes;
#if __has_builtin(__builtin_clear_padding)
    __builtin_clear_padding(reinterpret_cast<T*>(bytes.data()));
#endif
    return bytes == filled;
  }

  size_t visitCount(size_t count);
  void visitArray(void* data, size_t size);
  void visitBytes(void* data, size_t size);

  Mode mode_;
  std::byte* buffer_;
  size_t size_ = 0;
  Hash hash_;
  std::span<const std::byte> lastArray_;
};

}  // namespace cg
