// Four floats in one register. The compiler's vector type supplies the arithmetic, so kernels read
// as maths. Every operation here is exactly rounded, which makes all instruction sets agree.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
#elif defined(__SSE2__)
#include <xmmintrin.h>
#endif

namespace cg {

constexpr int kLanes = 4;

using Float4 = float __attribute__((vector_size(16)));
/// What comparing two Float4 gives: all bits set in the lanes where it holds.
using Mask4 = int32_t __attribute__((vector_size(16)));

inline Float4 splat(float value) { return Float4{value, value, value, value}; }
inline Float4 select(Mask4 mask, Float4 yes, Float4 no) { return mask ? yes : no; }
inline Float4 min(Float4 a, Float4 b) { return select(b < a, b, a); }
inline Float4 max(Float4 a, Float4 b) { return select(a < b, b, a); }
inline float sumLanes(Float4 a) {
  const Float4 pairs = a + __builtin_shufflevector(a, a, 1, 0, 3, 2);
  return pairs[0] + pairs[2];
}

inline float minLane(Float4 a) { return std::min({a[0], a[1], a[2], a[3]}); }
inline float maxLane(Float4 a) { return std::max({a[0], a[1], a[2], a[3]}); }

/// Lane i takes the value of lane i + Steps, wrapping round.
template <int Steps>
Float4 rotateLanes(Float4 a) {
  return __builtin_shufflevector(a, a, Steps & 3, (Steps + 1) & 3, (Steps + 2) & 3,
                                 (Steps + 3) & 3);
}

inline Float4 interleaveLow(Float4 a, Float4 b) {
  return __builtin_shufflevector(a, b, 0, 4, 1, 5);
}
inline Float4 interleaveHigh(Float4 a, Float4 b) {
  return __builtin_shufflevector(a, b, 2, 6, 3, 7);
}
inline Float4 lowHalves(Float4 a, Float4 b) { return __builtin_shufflevector(a, b, 0, 1, 4, 5); }
inline Float4 highHalves(Float4 a, Float4 b) { return __builtin_shufflevector(a, b, 2, 3, 6, 7); }

/// A loop over the lanes that is sure to be unrolled.
template <class Visit>
[[gnu::always_inline]] inline void forEachLane(Visit visit) {
  visit(0);
  visit(1);
  visit(2);
  visit(3);
}

/// The scalar forms let one template serve a single number and four lanes.
inline float min(float a, float b) { return std::min(a, b); }
inline float max(float a, float b) { return std::max(a, b); }
inline double min(double a, double b) { return std::min(a, b); }
inline float sqrt(float a) { return std::sqrt(a); }
inline double sqrt(double a) { return std::sqrt(a); }

#if defined(__wasm_simd128__)
inline Float4 abs(Float4 a) { return wasm_f32x4_abs(a); }
inline Float4 sqrt(Float4 a) { return wasm_f32x4_sqrt(a); }
inline bool any(Mask4 mask) { return wasm_v128_any_true(mask); }
/// A bit for each lane that is set.
inline uint32_t laneBits(Mask4 mask) { return wasm_i32x4_bitmask(mask); }
#elif defined(__SSE2__)
inline Float4 abs(Float4 a) { return _mm_andnot_ps(splat(-0.0F), a); }
inline Float4 sqrt(Float4 a) { return _mm_sqrt_ps(a); }
inline uint32_t laneBits(Mask4 mask) { return _mm_movemask_ps(reinterpret_cast<__m128>(mask)); }
inline bool any(Mask4 mask) { return laneBits(mask) != 0; }
#else
inline Float4 abs(Float4 a) { return max(a, -a) + 0; }  // the sum clears the sign of a zero
inline Float4 sqrt(Float4 a) { return Float4{sqrt(a[0]), sqrt(a[1]), sqrt(a[2]), sqrt(a[3])}; }
inline uint32_t laneBits(Mask4 mask) {
  return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
}
inline bool any(Mask4 mask) { return laneBits(mask) != 0; }
#endif

}  // namespace cg
