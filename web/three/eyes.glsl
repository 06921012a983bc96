// The ghost's eyes, painted on the fabric. Each place on it has a fixed direction from the head's
// centre, and each eye is drawn flat on the plane that touches its own direction.

uniform vec3 eyeShape; // open, tilt, curve
uniform vec2 eyeScale;
uniform vec2 eyeLook; // rad: across, up
uniform float faceAngle;
uniform vec3 eyeColour;
uniform vec3 eyeStyle; // size, spacing, glow

const float EQUATOR_V = 2.0 / 3.0;
const vec2 EYE_PLACE = vec2(0.35, 0.41); // rad: out from the nose, up from the equator
const vec2 EYE_HALF_SIZE = vec2(0.14, 0.205); // head radii
const float SHUT_THICKNESS = 0.13; // of the half-height: a shut eye is a line, not nothing
const float OUTLINE = 0.3; // of the half-size
const int ARC_PIECES = 14;

vec3 direction(float longitude, float latitude) {
  return vec3(sin(longitude) * cos(latitude), sin(latitude), cos(longitude) * cos(latitude));
}

// A polar ghost's UVs are longitude and latitude on its dome.
vec3 directionOfUv(vec2 uv) {
  return direction((uv.x - 0.5) * PI2, max((uv.y - EQUATOR_V) / (1.0 - EQUATOR_V), -1.0) * PI_HALF);
}

// A point of the arc that a narrowed eye is drawn along. `t` runs from -1 to 1, towards the nose.
vec2 onArc(float t, float open) {
  float reach = sqrt(1.0 - open * open);
  float x = t * reach * (0.6 + 0.45 * reach * reach);
  // Seen from above, a level line on a ball scowls. A shut lid also sags a little.
  float tilt = eyeShape.y + 0.13 * reach * reach;
  float curve = eyeShape.z - 0.35 * (1.0 - smoothstep(SHUT_THICKNESS, 0.3, open));
  float y = tilt * x + curve * reach * (0.3 - 0.58 * t * t);
  return vec2(x, y);
}

// A narrowed eye is a pen stroke, which is as thick in every direction and so has round ends.
float strokeDistance(vec2 point) {
  float open = mix(SHUT_THICKNESS, 1.0, eyeShape.x * (0.5 + 0.5 * smoothstep(0.2, 0.8, eyeShape.x)));
  vec2 pen = vec2(mix(EYE_HALF_SIZE.x / EYE_HALF_SIZE.y, 1.0, open * open), 1.0);
  float nearest = 1e3;
  vec2 from = onArc(-1.0, open);
  for (int piece = 1; piece <= ARC_PIECES; piece++) {
    vec2 to = onArc(2.0 * float(piece) / float(ARC_PIECES) - 1.0, open);
    vec2 along = (to - from) * pen;
    vec2 offset = (point - from) * pen;
    float fraction = clamp(dot(offset, along) / max(dot(along, along), 1e-8), 0.0, 1.0);
    nearest = min(nearest, length(offset - along * fraction));
    from = to;
  }
  return nearest - open;
}

// The height of the upper lid, so far towards the nose. Fully open, it is clear of the oval.
float lidAt(float x) {
  float slope = 0.95 * eyeShape.y / (0.55 + abs(eyeShape.y));
  return 1.1 * eyeShape.x - 0.28 + 0.9 * smoothstep(0.85, 1.0, eyeShape.x) + slope * x;
}

// An open eye is an oval under its lid. A smooth maximum rounds the corners where the two meet.
float ovalDistance(vec2 point) {
  const float ROUNDING = 0.7;
  float oval = length(point) - 1.0;
  float lid = point.y - lidAt(point.x);
  float near = max(ROUNDING - abs(oval - lid), 0.0);
  return max(oval, lid) + near * near / (4.0 * ROUNDING);
}

// Negative inside the eye.
float eyeDistance(vec2 point) {
  return mix(strokeDistance(point), ovalDistance(point), smoothstep(0.28, 0.62, eyeShape.x));
}

// The share of this pixel that lies inside a shape, at any zoom and angle.
float coverage(float signedDistance, float pixel) {
  return clamp(0.5 - signedDistance / max(pixel, 1e-6), 0.0, 1.0);
}

// From 0 for two colours that are told apart at a glance, to 1 for two that are not. It goes by the
// contrast ratio of WCAG.
float likeness(vec3 a, vec3 b) {
  vec2 light = vec2(luminance(a), luminance(b)) + 0.05;
  return 1.0 - smoothstep(2.6, 3.4, max(light.x, light.y) / min(light.x, light.y));
}

// `dye` is the fabric's colour, `light` is what white would look like here, and `place` is a direction.
vec3 paintEyes(vec3 fabric, vec3 dye, vec3 light, vec3 place) {
  float turn = faceAngle + eyeLook.x;
  vec3 here = normalize(place);
  here.xz = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * here.xz;
  // The eyes mirror each other, so fold the face in two and draw one.
  float side = here.x < 0.0 ? -1.0 : 1.0;
  here.x = abs(here.x);

  vec3 centre = direction(EYE_PLACE.x * eyeStyle.y, EYE_PLACE.y + eyeLook.y);
  vec3 inward = normalize(cross(centre, vec3(0.0, 1.0, 0.0)));
  vec3 upward = cross(inward, centre);
  vec2 point = vec2(dot(here, inward), dot(here, upward)) / (EYE_HALF_SIZE * eyeScale * eyeStyle.x);
  // Derivatives are only defined before the branch.
  mat2 perPixel = mat2(dFdx(point), dFdy(point));
  if (dot(here, centre) < 0.0 || length(point) > 2.6) return fabric;

  const float STEP = 0.01;
  float edge = eyeDistance(point);
  vec2 slope = vec2(eyeDistance(point + vec2(STEP, 0.0)), eyeDistance(point + vec2(0.0, STEP)));
  float pixel = length((slope - edge) / STEP * perPixel);
  float ink = coverage(edge, pixel);
  // Where the fabric is too like the eye, an outline in the opposite shade parts them. A narrowed
  // eye is too thin for that, and takes that shade itself. Eyes that glow need neither.
  float alike = likeness(dye, eyeColour) * (1.0 - min(eyeStyle.z, 1.0));
  float isOval = smoothstep(0.28, 0.5, eyeShape.x);
  vec3 opposite = vec3(luminance(eyeColour) < 0.18 ? 0.92 : 0.012);
  fabric = mix(fabric, opposite * light, alike * isOval * coverage(edge - OUTLINE, pixel));
  vec3 iris = mix(eyeColour, opposite, step(0.5, alike) * (1.0 - isOval));

  // The glint is not mirrored, since one light makes both. It shrinks away as the lids close.
  vec2 glintCentre = vec2(-0.3, 0.42) + eyeLook * vec2(0.9, 1.0);
  glintCentre.x *= -side;
  glintCentre.y = min(glintCentre.y, min(lidAt(glintCentre.x), lidAt(0.0)) - 0.45);
  vec2 roundness = EYE_HALF_SIZE / EYE_HALF_SIZE.x;
  vec2 offset = (point - glintCentre) * roundness;
  float lit = smoothstep(0.45, 0.7, eyeShape.x);
  float glintPixel = length(normalize(offset + 1e-6) * roundness * perPixel);
  float glint = coverage(length(offset) - 0.26 * lit, glintPixel) * min(4.0 * lit, 1.0);

  vec3 glow = eyeColour * eyeStyle.z;
  float halo = 0.4 * exp(-3.0 * max(edge, 0.0)) * (1.0 - smoothstep(1.6, 2.6, length(point)));
  return mix(fabric + glow * halo, mix(iris, vec3(1.0), glint) * light + glow, ink);
}
