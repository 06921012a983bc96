#include "world/state_archive.h"

#include <cstring>

namespace cg {

[[gnu::cold]] void StateArchive::options(std::span<Tunable> table) {
  for (Tunable& option : table) visit(option.value);
}

size_t StateArchive::visitCount(size_t count) {
  auto stored = uint32_t(count);
  visit(stored);
  return stored;
}

/// An array of zeros is not stored, nor one that repeats the array before it. A new cloth has its
/// positions in four arrays, and each body keeps its initial state for as long as it lives.
void StateArchive::visitArray(void* data, size_t size) {
  enum class Content : uint8_t { Stored, Zeros, Repeated };
  if (size == 0) return;
  if (mode_ == Mode::Hash) return visitBytes(data, size);
  const std::span array(static_cast<const std::byte*>(data), size);
  Content content = Content::Stored;
  if (mode_ == Mode::Save) {
    // Every byte is zero if the first is, and each equals the next.
    if (array[0] == std::byte{} && std::memcmp(data, array.data() + 1, size - 1) == 0) {
      content = Content::Zeros;
    } else if (size == lastArray_.size() && std::memcmp(data, lastArray_.data(), size) == 0) {
      content = Content::Repeated;
    }
  }
  visit(content);
  if (content == Content::Stored) visitBytes(data, size);
  if (isLoading() && content == Content::Zeros) std::memset(data, 0, size);
  if (isLoading() && content == Content::Repeated) std::memcpy(data, lastArray_.data(), size);
  lastArray_ = array;
}

void StateArchive::visitBytes(void* data, size_t size) {
  if (mode_ == Mode::Hash) hash_.addBytes(data, size);
  if (mode_ == Mode::Save && buffer_ != nullptr) std::memcpy(buffer_ + size_, data, size);
  if (mode_ == Mode::Load) std::memcpy(data, buffer_ + size_, size);
  size_ += size;
}

}  // namespace cg
