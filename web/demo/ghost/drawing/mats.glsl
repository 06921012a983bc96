// A piece of felt on the floor: a rounded rectangle with a running stitch. Colours are sRGB.

varying vec3 fromFocus; // m
varying vec2 vPlace; // m from its middle
varying vec3 vShape; // half its width, half its depth, and its corners' radius, in metres
varying vec3 vDye;

const float THICKNESS = 0.014; // m
const float STITCH = 0.15; // m from one to the next
const float STITCH_INSET = 0.085; // m
const float THREAD = 0.009; // m, as a radius
const vec3 THREAD_COLOUR = vec3(0.84, 0.82, 0.75);

// The signed distance from the outline, and how many stitches there are from the nearest axis.
vec2 fromOutline(vec2 place) {
  vec2 straight = vShape.xy - vShape.z;
  vec2 beyond = abs(place) - straight;
  vec2 corner = max(beyond, 1e-6);
  float radius = vShape.z - STITCH_INSET;
  float along = straight.x + min(beyond.x, 0.0) + radius * atan(corner.x, corner.y) - min(beyond.y, 0.0) * step(0.0, beyond.x);
  float quarter = straight.x + straight.y + radius * PI_HALF;
  return vec2(length(corner) - vShape.z, along / quarter * round(quarter / STITCH));
}

float mottle(vec2 place) {
  vec2 wave = sin(place + 1.7 * sin(place.yx * vec2(0.63, 0.79)));
  return wave.x * wave.y;
}

void main() {
  float pixel = length(fwidth(vPlace)) * 0.6;
  vec2 outline = fromOutline(vPlace);
  float edge = outline.x;
  float toStitch = length(vec2(edge + STITCH_INSET, max(abs(fract(outline.y) - 0.5) - 0.24, 0.0) * STITCH));
  float fuzz = 0.012 * mottle(23.0 * vPlace) + 0.03 * mottle(190.0 * vPlace) * (1.0 - smoothstep(0.004, 0.012, pixel));
  vec3 colour = vDye * (1.0 + fuzz) * (1.0 - 0.1 * exp(-toStitch / THREAD * 0.6));
  colour = mix(colour, THREAD_COLOUR, clamp((THREAD - toStitch) / pixel + 0.5, 0.0, 1.0) * min(2.0 * THREAD / pixel, 1.0));

  // Its cut side shows where it faces the usual camera, and a thin shadow lies all round.
  float top = clamp(0.5 - fromOutline(vPlace + THICKNESS).x / pixel, 0.0, 1.0);
  float cover = clamp(0.5 - edge / pixel, 0.0, 1.0);
  colour *= mix(0.84, 1.0, top) * cover;
  float shadow = 0.16 * (1.0 - smoothstep(0.0, 0.05, edge));
  float alpha = mix(shadow, 1.0, cover);
  gl_FragColor = vec4(colour * floorLight(fromFocus) * floorShadowTint(fromFocus), alpha);
}
