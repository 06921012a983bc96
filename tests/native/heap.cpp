#include "heap.h"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>

// Out of line, or the compiler sees `malloc` meet `delete` and objects.
[[gnu::noinline]] void* operator new(size_t bytes) {
  void* memory = std::malloc(bytes);
  ++cg::heap.allocations;
  cg::heap.bytes += malloc_usable_size(memory);
  cg::heap.peak = std::max(cg::heap.peak, cg::heap.bytes);
  return memory;
}

void* operator new(size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return operator new(bytes);
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  cg::heap.bytes -= malloc_usable_size(memory);
  std::free(memory);
}

// `malloc` is aligned well enough for a vector.
void* operator new(size_t bytes, std::align_val_t /*alignment*/) { return operator new(bytes); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  operator delete(memory);
}

void operator delete(void* memory, size_t /*bytes*/) noexcept { operator delete(memory); }
