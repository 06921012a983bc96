// What makes a white surface read as cotton: a weave, shade in its folds, and light coming through.

varying float vFoldShade;

const vec2 THREADS = vec2(720.0, 420.0); // round the ghost, and from crown to hem
const float WEAVE_CONTRAST = 0.075;
const float INSIDE_BRIGHTNESS = 0.55;
const float TRANSLUCENCY = 0.2;
const float WRAP = 0.35; // how far light scatters round past the edge of the lit side

// The brightness of a plain weave, which averages 1. Each wave fades out well before its period
// comes down to two pixels, where it would shimmer.
float weave(vec2 uv) {
  vec2 thread = uv * THREADS;
  vec2 perPixel = fwidth(thread);
  vec2 ridges = cos(PI2 * thread) * (1.0 - smoothstep(0.2, 0.4, perPixel));
  vec2 wave = cos(PI * thread);
  float overUnder = wave.x * wave.y * (1.0 - smoothstep(0.4, 0.8, perPixel.x + perPixel.y));
  return 1.0 + WEAVE_CONTRAST * (0.5 * (ridges.x + ridges.y) + overUnder * (0.7 + 0.5 * (ridges.x - ridges.y)));
}

vec3 cottonColour(vec3 colour, vec2 uv) {
  return colour * weave(uv) * (gl_FrontFacing ? 1.0 : INSIDE_BRIGHTNESS);
}

// The share of a light that fibres pass on, beyond what a hard matt surface would reflect.
float scattered(float facing) {
  float wrapped = max(facing + WRAP, 0.0) / (1.0 + WRAP);
  return wrapped * wrapped - max(facing, 0.0) * 0.92 + TRANSLUCENCY * (0.5 - 0.5 * facing);
}

// Light that has bounced about in a fold comes out a little warmer.
vec3 foldTint(float strength) {
  return exp(-strength * (gl_FrontFacing ? vFoldShade : 0.0) * vec3(0.94, 1.0, 1.02));
}
