// How the module's memory grows. The allocator asks for just what it lacks, and each growth makes
// JavaScript collect garbage. Growing by at least an eighth keeps the time to add many bodies
// linear.
#ifdef __EMSCRIPTEN__

#include <emscripten/heap.h>

// The linker gives the allocator this function in place of Emscripten's own; see CMakeLists.txt.
extern "C" int __real_emscripten_resize_heap(size_t bytes);

extern "C" int __wrap_emscripten_resize_heap(size_t bytes) {
  const size_t generous = emscripten_get_heap_size() / 8 * 9;
  return (generous > bytes && __real_emscripten_resize_heap(generous) != 0) ||
         __real_emscripten_resize_heap(bytes) != 0;
}

#endif
