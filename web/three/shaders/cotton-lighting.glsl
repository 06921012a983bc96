// How light meets thin cotton. `layers` is how many lie at this pixel, and `inside` is from `insideAt`.

const float TRANSLUCENCY = 0.36;
const float WRAP = 0.3; // how far light scatters round past the edge of the lit side
// The share of a light that enters the ghost, bounces about, and leaves on every side.
const float GLOW = 0.06;
const vec3 THROUGH_TINT = vec3(1.0, 0.95, 0.86);

// How much a back face is to be shaded as the inside. Along the outline, antialiasing lets slivers of the
// far side through, so what is seen edge on from above counts as the outside. Less of it does at the
// hem, where the inside really is seen. The directions are in view space.
float insideAt(vec3 normal, vec3 towardsEye, vec3 up, float v) {
  float fromBelow = smoothstep(0.0, 0.2, -dot(towardsEye, up));
  float seen = smoothstep(0.0, 0.15, abs(dot(normal, towardsEye)) - mix(0.15, 0.3, smoothstep(0.0, 0.1, v)));
  return max(seen, fromBelow);
}

// What cotton adds to a matt surface's cosine, which is `facing`.
vec3 scattered(float facing, float layers) {
  float wrapped = max(facing + WRAP, 0.0) / (1.0 + WRAP);
  return wrapped * wrapped - 0.9 * max(facing, 0.0) + THROUGH_TINT * TRANSLUCENCY * max(-facing, 0.0) / layers;
}

// `entering` is all the light that reaches the ghost, on any side.
vec3 bouncedOut(vec3 entering, float layers) {
  return GLOW / layers * THROUGH_TINT * entering;
}

// The share of the sky that a fold or the inside sees. Light that has bounced about in a fold comes
// out a little warmer.
vec3 skyShare(float foldOcclusion, float inside, float v) {
  return mix(exp(-foldOcclusion * vec3(1.15, 1.25, 1.3)), vec3(0.12 + 0.5 * exp(v * -14.0)), inside);
}

// The same for direct light where there are shadow maps, which do part of that shading.
vec3 shareBesideShadows(vec3 sky, float inside) {
  return mix(sqrt(sky), vec3(0.8), inside);
}
