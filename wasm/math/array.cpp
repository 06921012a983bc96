#include "math/array.h"

#include <algorithm>
#include <new>
#include <utility>

#include "math/float4.h"

namespace cg {
namespace {

constexpr std::align_val_t kAlignment{alignof(Float4)};

}  // namespace

ByteBuffer::ByteBuffer(const ByteBuffer& other) { *this = other; }
ByteBuffer::ByteBuffer(ByteBuffer&& other) noexcept { *this = std::move(other); }
ByteBuffer::~ByteBuffer() { operator delete(begin_, kAlignment); }

ByteBuffer& ByteBuffer::operator=(const ByteBuffer& other) {
  if (this != &other) assign(other.begin_, other.size());
  return *this;
}

ByteBuffer& ByteBuffer::operator=(ByteBuffer&& other) noexcept {
  operator delete(begin_, kAlignment);
  begin_ = std::exchange(other.begin_, nullptr);
  end_ = std::exchange(other.end_, nullptr);
  limit_ = std::exchange(other.limit_, nullptr);
  return *this;
}

void ByteBuffer::reallocate(size_t wanted) {
  auto* const memory = static_cast<std::byte*>(operator new(wanted, kAlignment));
  end_ = std::copy(begin_, end_, memory);
  operator delete(std::exchange(begin_, memory), kAlignment);
  limit_ = memory + wanted;
}

void ByteBuffer::reserve(size_t wanted) {
  if (wanted > capacity()) reallocate(wanted);
}

void ByteBuffer::shrinkToFit() {
  if (size() < capacity()) reallocate(size());
}

void ByteBuffer::grow(size_t added) { reallocate(std::max(size() + added, 2 * capacity())); }

void ByteBuffer::resize(size_t count, const void* element, size_t stride) {
  if (count * stride <= size()) return erase(begin_ + count * stride, end_);
  std::byte* const first = extend(count * stride - size());
  // Each copy is a call out of WebAssembly, so each takes all that has been filled so far.
  std::byte* next = std::copy_n(static_cast<const std::byte*>(element), stride, first);
  while (next < end_) next = std::copy_n(first, std::min(next - first, end_ - next), next);
}

void ByteBuffer::assign(const void* bytes, size_t count) {
  clear();
  reserve(count);
  end_ = std::copy_n(static_cast<const std::byte*>(bytes), count, begin_);
}

void ByteBuffer::erase(const void* first, const void* last) {
  const auto at = [&](const void* place) {
    return begin_ + (static_cast<const std::byte*>(place) - begin_);
  };
  end_ = std::copy(at(last), end_, at(first));
}

}  // namespace cg
