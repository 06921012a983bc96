// A growable array of plain values, with the part of std::vector's interface that we use.
//
// std::vector compiles its growth anew for each type of element, and the module, which is
// downloaded, has about seventy. Here all types share the few functions in array.cpp.
#pragma once

#include <cassert>
#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <type_traits>

namespace cg {

/// The memory of an Array. Every size here is in bytes.
class ByteBuffer {
 public:
  ByteBuffer() = default;
  ByteBuffer(const ByteBuffer& other);
  ByteBuffer(ByteBuffer&& other) noexcept;
  ByteBuffer& operator=(const ByteBuffer& other);
  ByteBuffer& operator=(ByteBuffer&& other) noexcept;
  ~ByteBuffer();

  [[nodiscard]] std::byte* begin() const { return begin_; }
  [[nodiscard]] std::byte* end() const { return end_; }
  [[nodiscard]] size_t size() const { return end_ - begin_; }
  [[nodiscard]] size_t capacity() const { return limit_ - begin_; }

  void reserve(size_t wanted);
  void shrinkToFit();
  void clear() { end_ = begin_; }
  /// Adds uninitialised bytes, and returns the first. The capacity doubles when it runs out.
  std::byte* extend(size_t added) {
    if (added > size_t(limit_ - end_)) grow(added);
    end_ += added;
    return end_ - added;
  }
  /// New elements are copies of the `stride` bytes at `element`.
  void resize(size_t count, const void* element, size_t stride);
  void assign(const void* bytes, size_t count);
  void erase(const void* first, const void* last);

 private:
  void grow(size_t added);
  void reallocate(size_t wanted);

  std::byte* begin_ = nullptr;
  std::byte* end_ = nullptr;
  std::byte* limit_ = nullptr;
};

/// A value that is passed to it must not be one of its own elements.
template <class T>
class Array {
 public:
  using value_type = T;

  Array() = default;
  explicit Array(size_t count, const T& value = T{}) { resize(count, value); }
  Array(std::initializer_list<T> values) : Array(values.begin(), values.end()) {}
  template <std::contiguous_iterator Iterator>
  Array(Iterator first, Iterator last) {
    assign(first, last);
  }

  [[nodiscard]] T* begin() { return reinterpret_cast<T*>(bytes_.begin()); }
  [[nodiscard]] T* end() { return reinterpret_cast<T*>(bytes_.end()); }
  [[nodiscard]] const T* begin() const { return reinterpret_cast<const T*>(bytes_.begin()); }
  [[nodiscard]] const T* end() const { return reinterpret_cast<const T*>(bytes_.end()); }
  [[nodiscard]] T* data() { return begin(); }
  [[nodiscard]] const T* data() const { return begin(); }
  [[nodiscard]] size_t size() const { return end() - begin(); }
  [[nodiscard]] size_t capacity() const { return bytes_.capacity() / kStride; }
  [[nodiscard]] bool empty() const { return begin() == end(); }
  [[nodiscard]] T& back() { return end()[-1]; }
  [[nodiscard]] const T& back() const { return end()[-1]; }
  T& operator[](size_t index) {
    assert(index < size());
    return begin()[index];
  }
  const T& operator[](size_t index) const {
    assert(index < size());
    return begin()[index];
  }

  void reserve(size_t count) { bytes_.reserve(count * kStride); }
  void shrinkToFit() { bytes_.shrinkToFit(); }
  void clear() { bytes_.clear(); }
  void resize(size_t count, const T& value = T{}) {
    static_assert(std::is_trivially_copyable_v<T>);
    bytes_.resize(count, &value, kStride);
  }
  void assign(size_t count, const T& value) {
    clear();
    resize(count, value);
  }
  template <std::contiguous_iterator Iterator>
  void assign(Iterator first, Iterator last) {
    static_assert(std::is_same_v<std::iter_value_t<Iterator>, T>);
    bytes_.assign(std::to_address(first), (last - first) * kStride);
  }
  T& push(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    return *std::construct_at(reinterpret_cast<T*>(bytes_.extend(kStride)), value);
  }
  void pop() { erase(end() - 1, end()); }
  void erase(const T* first, const T* last) { bytes_.erase(first, last); }
  template <class Predicate>
  void eraseIf(Predicate isUnwanted) {
    T* kept = begin();
    for (const T& each : *this) {
      if (!isUnwanted(each)) *kept++ = each;
    }
    erase(kept, end());
  }

 private:
  static constexpr size_t kStride = sizeof(T);  // NOLINT(bugprone-sizeof-expression): pointers too

  ByteBuffer bytes_;
};

}  // namespace cg
