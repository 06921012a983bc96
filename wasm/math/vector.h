// Three-vectors of floats, of doubles, and of four floats at once.
#pragma once

#include <array>
#include <cstring>

#include "math/float4.h"

namespace cg {

template <class T>
struct Vector3 {
  T x{}, y{}, z{};

  friend Vector3 operator+(Vector3 a, Vector3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vector3 operator-(Vector3 a, Vector3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  template <class Scale>
  friend Vector3 operator*(Vector3 a, Scale scale) {
    return {a.x * scale, a.y * scale, a.z * scale};
  }
  Vector3& operator+=(Vector3 other) { return *this = *this + other; }
  Vector3& operator-=(Vector3 other) { return *this = *this - other; }
};

using Vec3 = Vector3<float>;
using Vec3d = Vector3<double>;
/// Four points, one per lane.
using Vec3x4 = Vector3<Float4>;

template <class T>
T dot(Vector3<T> a, Vector3<T> b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
Vector3<T> cross(Vector3<T> a, Vector3<T> b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
T length(Vector3<T> a) {
  return sqrt(dot(a, a));
}

/// Keeps a division by a vanishing square finite, and is far below any square that matters.
constexpr float kTinySquare = 1e-30F;

/// Scales to unit length. The zero vector stays zero.
template <class T>
Vector3<T> normalize(Vector3<T> a) {
  return a * (1.0F / sqrt(dot(a, a) + kTinySquare));
}

/// The same direction, and no longer than `limit`.
inline Vec3d clampLength(Vec3d a, double limit) {
  const double squared = dot(a, a);
  return squared <= limit * limit ? a : a * (limit / sqrt(squared));
}

inline Vec3d toDouble(Vec3 a) { return {a.x, a.y, a.z}; }
inline Vec3 toFloat(Vec3d a) { return {float(a.x), float(a.y), float(a.z)}; }

/// One point as xyz and a zero in one vector, and back.
inline Float4 toPoint(Vec3 a) { return Float4{a.x, a.y, a.z, 0}; }
inline Vec3 fromPoint(Float4 a) { return {a[0], a[1], a[2]}; }

/// The same as `to = fromPoint(a)`, in two stores and not three.
inline void storePoint(Vec3& to, Float4 a) { std::memcpy(static_cast<void*>(&to), &a, sizeof to); }

/// Of two points, whose spares must be zero.
inline float dot(Float4 a, Float4 b) { return sumLanes(a * b); }

inline Vec3x4 splat(Vec3 a) { return {splat(a.x), splat(a.y), splat(a.z)}; }
inline Vec3 sumLanes(Vec3x4 a) { return {sumLanes(a.x), sumLanes(a.y), sumLanes(a.z)}; }

// Both go by address. Indexing a vector by a variable copies it out to memory and back.
inline Vec3 getLane(const Vec3x4& a, int lane) {
  const float* parts = reinterpret_cast<const float*>(&a) + lane;
  return {parts[0], parts[kLanes], parts[2 * kLanes]};
}

inline void setLane(Vec3x4& a, int lane, Vec3 value) {
  float* parts = reinterpret_cast<float*>(&a) + lane;
  parts[0] = value.x;
  parts[kLanes] = value.y;
  parts[2 * kLanes] = value.z;
}

/// Transposes four points, each xyz and a spare in one vector, so that each takes one lane.
inline Vec3x4 toLanes(const std::array<Float4, kLanes>& points) {
  const auto [a, b, c, d] = points;
  const Float4 xyOfAB = interleaveLow(a, b);
  const Float4 xyOfCD = interleaveLow(c, d);
  return {lowHalves(xyOfAB, xyOfCD), highHalves(xyOfAB, xyOfCD),
          lowHalves(interleaveHigh(a, b), interleaveHigh(c, d))};
}

/// The inverse of `toLanes`. The spares are zero.
inline std::array<Float4, kLanes> toPoints(const Vec3x4& a) {
  const Float4 xyLow = interleaveLow(a.x, a.y);
  const Float4 xyHigh = interleaveHigh(a.x, a.y);
  const Float4 zLow = interleaveLow(a.z, Float4{});
  const Float4 zHigh = interleaveHigh(a.z, Float4{});
  return {lowHalves(xyLow, zLow), highHalves(xyLow, zLow), lowHalves(xyHigh, zHigh),
          highHalves(xyHigh, zHigh)};
}

inline Vec3x4 select(Mask4 mask, Vec3x4 yes, Vec3x4 no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}

inline Vec3x4 min(const Vec3x4& a, const Vec3x4& b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}
inline Vec3x4 max(const Vec3x4& a, const Vec3x4& b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}

template <int Steps>
Vec3x4 rotateLanes(Vec3x4 a) {
  return {rotateLanes<Steps>(a.x), rotateLanes<Steps>(a.y), rotateLanes<Steps>(a.z)};
}

/// An affine transform: where a frame's axes point and where its origin is.
template <class T>
struct Affine {
  Vector3<T> x, y, z, origin;

  [[nodiscard]] Vector3<T> rotate(Vector3<T> vector) const {
    return x * vector.x + y * vector.y + z * vector.z;
  }
  [[nodiscard]] Vector3<T> apply(Vector3<T> point) const { return rotate(point) + origin; }
  /// By the transpose, which for a plain rotation is the inverse.
  [[nodiscard]] Vector3<T> rotateBack(Vector3<T> vector) const {
    return {dot(vector, x), dot(vector, y), dot(vector, z)};
  }
  [[nodiscard]] T determinant() const { return dot(cross(x, y), z); }
  /// Its `rotateBack` is the inverse of this `rotate`. The determinant must not be zero.
  [[nodiscard]] Affine reciprocal() const {
    const T scale = 1 / determinant();
    return {cross(y, z) * scale, cross(z, x) * scale, cross(x, y) * scale, {}};
  }
};

inline Affine<Float4> splat(const Affine<float>& a) {
  return {splat(a.x), splat(a.y), splat(a.z), splat(a.origin)};
}

}  // namespace cg
