// The ghost's eyes, painted on the fabric. Each place on it has a fixed direction from the head's
// centre, and each eye is drawn flat on the plane that touches its own direction.
// This follows eye-shape.glsl.

const float OUTLINE = 0.3; // of the half-size

vec3 direction(float longitude, float latitude) {
  return vec3(sin(longitude) * cos(latitude), sin(latitude), cos(longitude) * cos(latitude));
}

// A polar ghost's UVs are longitude and latitude on its dome.
vec3 directionOfUv(vec2 uv) {
  return direction((uv.x - 0.5) * 2.0 * PI, max((uv.y - EQUATOR_V) / (1.0 - EQUATOR_V), -1.0) * 0.5 * PI);
}

float edgeAt(vec2 point, vec3 shape) {
  return eyeDistance(point.x, point.y, shape.x, shape.y, shape.z);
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
// The rest are the uniforms of eye-paint.ts.
vec3 paintEyes(vec3 fabric, vec3 dye, float light, vec3 place, float faceAngle, vec3 eyeShape, vec2 eyeScale, vec2 eyeLook, vec3 eyeColour, vec3 eyeStyle) {
  float turn = faceAngle + eyeLook.x;
  vec3 onHead = normalize(place);
  float across = cos(turn) * onHead.x - sin(turn) * onHead.z;
  // The eyes mirror each other, so fold the face in two and draw one.
  vec3 here = vec3(abs(across), onHead.y, sin(turn) * onHead.x + cos(turn) * onHead.z);

  vec3 centre = direction(EYE_LONGITUDE * eyeStyle.y, EYE_LATITUDE + eyeLook.y);
  vec3 inward = normalize(cross(centre, vec3(0.0, 1.0, 0.0)));
  vec3 upward = cross(inward, centre);
  vec2 halfSize = vec2(EYE_HALF_WIDTH, EYE_HALF_HEIGHT);
  vec2 point = vec2(dot(here, inward), dot(here, upward)) / (halfSize * eyeScale * eyeStyle.x);
  // Derivatives are only defined before the branch.
  vec2 perPixelX = dFdx(point);
  vec2 perPixelY = dFdy(point);
  if (dot(here, centre) < 0.0 || length(point) > 2.6) return fabric;

  const float STEP = 0.01;
  float edge = edgeAt(point, eyeShape);
  vec2 slope = (vec2(edgeAt(point + vec2(STEP, 0.0), eyeShape), edgeAt(point + vec2(0.0, STEP), eyeShape)) - edge) / STEP;
  float pixel = length(vec2(dot(slope, perPixelX), dot(slope, perPixelY)));
  float ink = coverage(edge, pixel);
  // Where the fabric is too like the eye, an outline in the opposite shade parts them. A narrowed
  // eye is too thin for that, and takes that shade itself. Eyes that glow need neither.
  float alike = likeness(dye, eyeColour) * (1.0 - min(eyeStyle.z, 1.0));
  float isOval = smoothstep(0.28, 0.5, eyeShape.x);
  vec3 opposite = vec3(luminance(eyeColour) < 0.18 ? 0.92 : 0.012);
  vec3 outlined = mix(fabric, opposite * light, alike * isOval * coverage(edge - OUTLINE, pixel));
  vec3 iris = mix(eyeColour, opposite, step(0.5, alike) * (1.0 - isOval));

  float glintAcross = glintX(across < 0.0 ? -1.0 : 1.0, eyeLook.x);
  vec2 roundness = halfSize / EYE_HALF_WIDTH;
  vec2 offset = (point - vec2(glintAcross, glintY(glintAcross, eyeLook.y, eyeShape.x, eyeShape.y))) * roundness;
  vec2 glintSlope = normalize(offset + 1e-6) * roundness;
  float glintPixel = length(vec2(dot(glintSlope, perPixelX), dot(glintSlope, perPixelY)));
  float radius = glintRadius(eyeShape.x);
  float glint = coverage(length(offset) - radius, glintPixel) * min(15.0 * radius, 1.0);

  vec3 shine = eyeColour * eyeStyle.z;
  float halo = 0.4 * exp(max(edge, 0.0) * -3.0) * (1.0 - smoothstep(1.6, 2.6, length(point)));
  return mix(outlined + shine * halo, mix(iris, vec3(1.0), glint) * light + shine, ink);
}

// The light on the eyes is the fabric's with its colour divided out. Metal has no diffuse light, and
// goes by its shine.
float lightOnWhite(vec3 diffuseLight, vec3 dye, vec3 allLight) {
  vec3 light = max(diffuseLight / dye, min(allLight, vec3(1.0)));
  return max(light.x, max(light.y, light.z));
}

// Black has no colour to divide out, so a fabric with eyes is lit as if it were a little brighter.
vec3 neverBlack(vec3 dye) {
  return max(dye, vec3(0.004));
}
