// Patterns, as how much of a second colour there is at a place on the cloth. Each is worked out for
// the pixel's own size, so it is crisp at any zoom and fades to its mean where it would shimmer.

uniform int pattern; // numbered as in styles.ts
uniform float repeat; // m
uniform vec3 ink;
uniform vec3 accent;

// The share of a pixel that stripes cover, if they are `width` of each unit of x. This is the
// difference of their integral across the pixel.
float stripes(float x, float width, float pixel) {
  vec2 ends = x + 0.5 * width + vec2(-0.5, 0.5) * pixel;
  vec2 integral = floor(ends) * width + min(fract(ends), width);
  return (integral.y - integral.x) / pixel;
}

// Folds a motif with five points or petals on to half of its top one.
vec2 foldedInFive(vec2 point) {
  float angle = abs(mod(atan(point.x, point.y + 1e-9) + PI / 5.0, PI2 / 5.0) - PI / 5.0);
  return length(point) * vec2(sin(angle), cos(angle));
}

float starDistance(vec2 folded) {
  const vec2 TIP = vec2(0.0, 0.27);
  const vec2 EDGE = vec2(0.068, 0.093) - TIP; // to the notch
  vec2 point = folded - TIP;
  float along = clamp(dot(point, EDGE) / dot(EDGE, EDGE), 0.0, 1.0);
  return length(point - along * EDGE) * sign(EDGE.x * point.y - EDGE.y * point.x) - 0.025;
}

// `place` is on the flat cloth and `cell` is from the nearest motif's middle, both in repeats.
vec3 printed(vec3 ground, vec2 place, vec2 cell) {
  vec2 pixel = max(fwidth(place), 1e-4);
  float blur = 0.5 * max(pixel.x, pixel.y);
  if (pattern == 1) {
    ground = mix(ground, ink, stripes(place.x, 0.36, pixel.x));
    return mix(ground, accent, stripes(place.x + 0.5, 0.07, pixel.x));
  }
  if (pattern == 2) {
    // Where a dyed warp crosses a plain weft, the cloth is half of each.
    float dyed = 0.5 * (stripes(place.x, 0.5, pixel.x) + stripes(place.y, 0.5, pixel.y));
    vec3 root = mix(sqrt(ground), sqrt(ink), dyed);
    return root * root;
  }
  if (pattern == 3) {
    vec2 sett = 0.5 * place;
    pixel *= 0.5;
    float bands = stripes(sett.x, 0.4, pixel.x) + stripes(sett.y, 0.4, pixel.y);
    bands -= stripes(sett.x, 0.08, pixel.x) + stripes(sett.y, 0.08, pixel.y);
    float lines = stripes(sett.x + 0.5, 0.05, pixel.x) + stripes(sett.y + 0.5, 0.05, pixel.y);
    return mix(mix(ground, ink, 0.5 * bands), accent, min(0.75 * lines, 1.0));
  }
  if (pattern == 0) return ground;
  vec2 folded = foldedInFive(cell);
  float edge = length(cell) - 0.21;
  if (pattern == 5) edge = starDistance(folded);
  if (pattern == 6) edge = distance(folded, vec2(0.0, 0.2)) - 0.115;
  ground = mix(ground, ink, 1.0 - smoothstep(-blur, blur, edge));
  return pattern == 6 ? mix(accent, ground, smoothstep(-blur, blur, length(cell) - 0.1)) : ground;
}

// On a flat cloth, each row of motifs is dropped by half a repeat.
vec3 printedOnSheet(vec3 ground, vec2 metres) {
  const float ROW = 0.866;
  vec2 place = metres / repeat;
  float row = round(place.y / ROW);
  return printed(ground, place, vec2(fract(place.x + 0.5 * row + 0.5) - 0.5, place.y - ROW * row));
}

const float HEAD_RADIUS = 0.42; // m
const float CROWN_TO_HEM = 1.84; // m
const float FLARE = 0.36; // m of radius for each metre down the skirt, with its folds spread out

// The radius of the ghost's cloth so many metres from the crown, and how fast it grows there.
vec2 girthAt(float down) {
  float angle = min(down / HEAD_RADIUS, PI_HALF);
  float skirt = down - angle * HEAD_RADIUS;
  return vec2(HEAD_RADIUS * sin(angle) + FLARE * skirt, skirt > 0.0 ? FLARE : cos(angle));
}

// A polar ghost's yarns run straight over its crown, as those of a sheet would. No flat map keeps a
// motif's shape all the way down, so motifs go in rings, each with as many as it has room for.
// The face, which is `faceAngle` radians round, is left clear of them.
vec3 printedOnGhost(vec3 ground, vec2 uv, float faceAngle) {
  const float DOME = HEAD_RADIUS * PI_HALF;
  float down = uv.y > 2.0 / 3.0 ? 3.0 * (1.0 - uv.y) * DOME : mix(CROWN_TO_HEM, DOME, 1.5 * uv.y);
  float ringGap = 0.9 * repeat;
  float ring = round(down / ringGap);
  vec2 girth = girthAt(ring * ringGap);
  float count = max(round(PI2 * girth.x / repeat), 1.0);
  float angle = (fract((uv.x - 0.5) * count + 0.5 * ring + 0.5) - 0.5) * PI2 / count;
  float radius = girthAt(down).x;
  vec2 cell = vec2(radius * sin(angle), ring * ringGap - down + radius * girth.y * (1.0 - cos(angle)));
  vec2 fromFace = vec2((uv.x - 0.5) * PI2 - angle - faceAngle, ring * ringGap / HEAD_RADIUS - 1.18);
  if (cos(fromFace.x) > 0.66 && abs(fromFace.y) < 0.42) cell = vec2(repeat);
  vec2 place = down * vec2(sin(PI2 * uv.x), cos(PI2 * uv.x));
  return printed(ground, place / repeat, cell / repeat);
}
