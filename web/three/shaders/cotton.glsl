// What makes a white surface read as cotton: a weave, small creases and a stitched hem.
// `sheetScale` is the ghost's, so that a small one is cut from the same cloth. `hemWidth` is in v.

const float TURN = 6.28318531; // rad
const float SHEET_RADIUS = 1.84; // m from the crown to the hem, at scale 1
const float YARNS_PER_METRE = 300.0;
const float WEAVE_CONTRAST = 0.032;
const float CRUMPLE_TILE = 1.25; // m
const float CRUMPLE_SLOPE = 0.15;
const float GATHER_SLOPE = 0.26;

// Where a place lies on the sheet when that is spread flat, in metres. Yarns then run straight
// over the crown, and meet at no pole. The hem is half as long as a flat circle's, so the map
// keeps to a disc that is smaller by as much as it can be without showing.
vec2 flatPlace(vec2 uv, float sheetScale) {
  float radius = SHEET_RADIUS * (1.0 - uv.y);
  return sheetScale * radius / (1.0 + 0.22 * radius) * vec2(sin(TURN * uv.x), cos(TURN * uv.x));
}

// Cotton is unevenly spun. This is from -1 to 1, and changes slowly along each yarn.
float slub(float yarn, float along) {
  vec2 cell = vec2(floor(yarn + 0.5), floor(along));
  vec2 random = fract(sin(cell.x * 12.9898 + (cell.y + vec2(0.0, 1.0)) * 4.1414) * 437.585);
  float acrossYarn = 0.5 + 0.5 * cos(TURN * yarn); // zero between yarns, so there is no step
  return acrossYarn * (2.0 * mix(random.x, random.y, smoothstep(0.0, 1.0, fract(along))) - 1.0);
}

// The brightness of a plain weave, which averages 1. Each wave fades out before its period comes
// down to two pixels, where it would shimmer.
float weave(vec2 place) {
  vec2 yarn = place * YARNS_PER_METRE;
  vec2 perPixel = vec2(length(vec2(dFdx(yarn.x), dFdy(yarn.x))), length(vec2(dFdx(yarn.y), dFdy(yarn.y))));
  vec2 resolved = 1.0 - smoothstep(0.25, 0.45, perPixel);
  vec2 slubbed = 1.0 - smoothstep(0.5, 0.9, perPixel);
  vec2 slubs = vec2(slub(yarn.x, yarn.y / 7.0), slub(yarn.y, yarn.x / 7.0));
  vec2 wave = cos(PI * yarn);
  float overUnder = wave.x * wave.y * (1.0 - smoothstep(0.45, 0.85, length(perPixel)));
  return 1.0 + WEAVE_CONTRAST * (0.3 * dot(cos(TURN * yarn), resolved) + 0.6 * dot(slubs, slubbed) + overUnder);
}

// 1 where the hem doubles the cloth, and 0 above it.
float inHem(float v, float hemWidth) {
  return clamp((hemWidth - v) / max(fwidth(v), 0.002), 0.0, 1.0);
}

// The slope round the ghost of creases that are finer than its particles. They gather where the
// sheet leaves the head, and run out into its folds. Each is a sharp valley between round ridges.
float gatherSlope(vec2 uv) {
  float turn = TURN * uv.x;
  float slope = 0.0;
  for (float count = 23.0; count < 50.0; count += 14.0) {
    float phase = count * turn + 2.2 * sin(5.0 * turn + count) + 1.3 * sin(9.0 * turn + 7.0 * uv.y + count);
    float middle = 0.4 + 0.0048 * count + 0.07 * sin(7.0 * turn + count) + 0.04 * sin(13.0 * turn);
    float along = 1.0 - smoothstep(0.0, 0.27 - 0.002 * count, abs(uv.y - middle));
    float across = 2.0 * fract(phase / TURN) - 1.0;
    float valley = across / (abs(across) + 0.12 + fwidth(phase));
    slope += along * valley * (1.0 - abs(across)) * (1.0 - abs(across)) * (1.1 + 0.9 * sin(11.0 * turn + count));
  }
  return slope;
}

// The slope of a height along the screen, from its slopes along two coordinates of the surface.
vec2 onScreen(vec2 slope, vec2 place) {
  return vec2(dot(slope, dFdx(place)), dot(slope, dFdy(place)));
}

vec2 crumpleUv(vec2 place) {
  return place / CRUMPLE_TILE;
}

// Tilts a normal by the creases and the seam (Mikkelsen 2010, "Bump Mapping Unparametrized
// Surfaces on the GPU"). `position` is in view space, and may have any scale. `crumpleTexel` is
// the crumple map's at `crumpleUv`.
vec3 creased(vec3 normal, vec3 position, vec2 uv, vec2 crumpleTexel, float sheetScale, float hemWidth) {
  vec2 place = flatPlace(uv, sheetScale);
  vec2 crumple = crumpleTexel * 2.0 - 1.0;
  // The cloth is drawn smooth over the head, and the stitches pucker it.
  float slack = 1.0 - 0.6 * smoothstep(0.6, 0.85, uv.y);
  float fromSeam = (uv.y - hemWidth) / 0.003;
  float seam = sign(hemWidth) / (1.0 + fromSeam * fromSeam + fwidth(fromSeam));
  float pucker = sqrt(seam) * sin(TURN * 150.0 * uv.x + 4.0 * sin(TURN * 31.0 * uv.x)) * (1.0 - smoothstep(0.0, 0.003, fwidth(uv.x)));
  vec2 ownSlope = vec2(GATHER_SLOPE * gatherSlope(uv) + 0.1 * pucker, 0.45 * fromSeam * seam * seam);
  vec2 rise = onScreen(CRUMPLE_SLOPE * slack * crumple, place) + onScreen(ownSlope, sheetScale * uv * vec2(3.0, SHEET_RADIUS));

  vec3 alongX = cross(dFdy(position), normal);
  vec3 alongY = cross(normal, dFdx(position));
  float area = dot(dFdx(position), alongX);
  float flatArea = dFdx(place.x) * dFdy(place.y) - dFdx(place.y) * dFdy(place.x);
  float metres = sqrt(abs(area / (flatArea + 1e-20)));
  vec3 tilt = (rise.x * alongX + rise.y * alongY) * metres / (area + 1e-20);
  return normalize(normal - tilt / max(1.0, 2.0 * length(tilt)));
}
