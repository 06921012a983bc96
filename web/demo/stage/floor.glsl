// The endless floor: a grid that fades with distance, and the ghost's shadow. Colours are sRGB.

uniform sampler2D shadow;
uniform vec3 shadowPlace; // m from the focus: x, z, and the side of its square
uniform vec2 gridOffset; // m
varying vec2 fromFocus; // m

// Whole steps of 1/255 apart, so that the channels round together and the fade shows no tints.
const vec3 GREY = vec3(164.0, 167.0, 173.0) / 255.0;
const float FAR_DIMMING = 0.07;
const vec3 SHADOW_TINT = vec3(0.56, 0.575, 0.63);

// Lines of a true width in metres, filtered over the pixel so that they never crawl.
float gridLines(vec2 point, float spacing, float width) {
  vec2 pixel = fwidth(point);
  vec2 gap = abs(fract(point / spacing + 0.5) - 0.5) * spacing;
  vec2 drawn = max(vec2(width), pixel);
  vec2 cover = clamp((0.5 * drawn - gap) / pixel + 0.5, 0.0, 1.0) * width / drawn;
  return max(cover.x, cover.y);
}

void main() {
  float far = smoothstep(0.5, 6.5, length(fromFocus));
  vec2 point = fromFocus + gridOffset;
  float lines = max(gridLines(point, 1.0, 0.016), 0.4 * gridLines(point, 0.5, 0.01));
  vec3 colour = GREY - FAR_DIMMING * far + lines * mix(0.075, 0.03, far);

  float shade = texture2D(shadow, (fromFocus - shadowPlace.xy) / shadowPlace.z + 0.5).r;
  gl_FragColor = vec4(colour * mix(vec3(1.0), SHADOW_TINT, shade), 1.0);
}
