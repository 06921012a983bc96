// How a call is refused when memory runs out.
//
// The engine allocates through the standard containers, which throw, and unwinding frees whatever
// was half built. So nothing has to predict its memory. There is one rule: a call allocates all
// that it needs before it changes any state. tests/native/out_of_memory_test.cpp holds each call to
// that, by failing every one of its allocations in turn.
#pragma once

#include <new>
#include <stdexcept>
#include <type_traits>

#include "api/cloth_ghost.h"

namespace cg {

/// Gives the result of `call`, CG_OK if it has none, or CG_ERROR_MEMORY.
template <class Call>
CgResult unlessOutOfMemory(Call call) {
  try {
    if constexpr (std::is_void_v<decltype(call())>) {
      call();
      return CG_OK;
    } else {
      return call();
    }
  } catch (const std::bad_alloc&) {
    return CG_ERROR_MEMORY;
  } catch (const std::length_error&) {
    return CG_ERROR_MEMORY;
  }
}

}  // namespace cg
