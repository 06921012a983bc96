// A lamp in a ghost's head, seen through its cloth.

uniform vec4 lamp; // its place in the scene, and the head's radius, in metres
uniform float glowPower; // from 0 to 1

// The light that comes through, as a factor on the cloth's colour. `position` and `normal` are in
// view space. `shade` is from 0 on open cloth to 1 deep in a fold.
vec3 glow(vec3 position, vec3 normal, float shade) {
  const vec3 FLAME = vec3(1.7, 1.36, 0.68);
  const vec3 EMBER = vec3(1.15, 0.6, 0.12);
  vec3 fromLamp = (position - (viewMatrix * vec4(lamp.xyz, 1.0)).xyz) / lamp.w;
  float near = 1.0 / (1.0 + 0.2 * max(dot(fromLamp, fromLamp) - 1.0, 0.0));
  // Light that leaves at a slant has crossed more cotton, and is dimmer and redder for it.
  float through = near * mix(0.4, 1.0, normal.z * normal.z) * (1.0 - 0.55 * shade);
  return glowPower * mix(EMBER, FLAME, through) * (0.16 + 0.84 * through);
}
