#include "heap.h"

#include <cstdlib>
#include <new>

// Out of line, or the compiler sees `malloc` meet `delete` and objects.
[[gnu::noinline]] void* operator new(size_t bytes) {
  if (cg::heap.allocations == cg::heap.limit) throw std::bad_alloc();
  ++cg::heap.allocations;
  return std::malloc(bytes);
}

void* operator new(size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return cg::heap.allocations == cg::heap.limit ? nullptr : operator new(bytes);
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }

// `malloc` is aligned well enough for a vector.
void* operator new(size_t bytes, std::align_val_t /*alignment*/) { return operator new(bytes); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  operator delete(memory);
}

void operator delete(void* memory, size_t /*bytes*/) noexcept { operator delete(memory); }
