// The endless floor: a grid that fades with distance, shadows, and dusk. Colours are sRGB.

uniform vec2 gridOffset; // m
varying vec3 fromFocus; // m

// Whole steps of 1/255 apart, so that the channels round together and the fade shows no tints.
const vec3 GREY = vec3(164.0, 167.0, 173.0) / 255.0;
const float FAR_DIMMING = 0.07;

// Lines of a true width in metres, filtered over the pixel so that they never crawl.
float gridLines(vec2 point, float spacing, float width) {
  vec2 pixel = fwidth(point);
  vec2 gap = abs(fract(point / spacing + 0.5) - 0.5) * spacing;
  vec2 drawn = max(vec2(width), pixel);
  vec2 cover = clamp((0.5 * drawn - gap) / pixel + 0.5, 0.0, 1.0) * width / drawn;
  return max(cover.x, cover.y);
}

void main() {
  float far = smoothstep(0.5, 6.5, length(fromFocus.xz));
  vec2 point = fromFocus.xz + gridOffset;
  float lines = max(gridLines(point, 1.0, 0.016), 0.4 * gridLines(point, 0.5, 0.01));
#ifndef SOFT_SHADOWS
  lines *= 1.0 - smoothstep(4.0, 11.0, length(fromFocus.xz));
#endif
  vec3 colour = GREY - FAR_DIMMING * far + lines * mix(0.075, 0.03, far);

  vec3 tint = vec3(1.0);
#ifdef SOFT_SHADOWS
  tint = floorShadowTint(fromFocus);
  colour *= floorLight(fromFocus);
#endif
#ifdef SHADOWS_ONLY
  gl_FragColor = vec4(0.0, 0.0, 0.0, 1.0 - tint.g);
#else
  gl_FragColor = vec4(colour * tint, 1.0);
#endif
}
