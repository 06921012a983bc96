// What makes a rectangle read as a made thing of cotton: a weave, a stitched hem, and thinness.

uniform vec2 sheetSize; // m
uniform vec3 hemColour;
uniform float swell; // of the head that wears it, from 0 for none to 1

const float HEM = 0.04; // m
const float YARNS_PER_METRE = 170.0;

// Binds the edge in the hem's colour, behind a line of stitches.
vec3 hemmed(vec3 colour, vec2 uv) {
  vec2 fromEdges = (0.5 - abs(uv - 0.5)) * sheetSize;
  float fromEdge = min(fromEdges.x, fromEdges.y);
  float pixel = max(fwidth(fromEdge), 1e-5);
  colour = mix(hemColour, colour, clamp((fromEdge - HEM) / pixel + 0.5, 0.0, 1.0));
  float seam = 0.003 / (0.003 + pixel) * exp(-pow((fromEdge - HEM) / (0.003 + pixel), 2.0));
  return colour * (1.0 - 0.35 * seam);
}

// The brightness of a plain weave with uneven yarns. It fades before it would shimmer.
float sheetWeave(vec2 metres) {
  vec2 yarn = metres * YARNS_PER_METRE;
  vec2 pixel = fwidth(yarn);
  vec2 wave = cos(PI * yarn);
  vec2 uneven = sin(1.7 * yarn + 2.0 * sin(0.37 * yarn) + sin(0.09 * yarn.yx + 0.8 * yarn));
  float overUnder = wave.x * wave.y * (1.0 - smoothstep(0.45, 0.85, length(pixel)));
  return 1.0 + 0.035 * overUnder + 0.012 * dot(uneven, 1.0 - smoothstep(0.6, 1.3, pixel));
}

// From 0 on open cloth to 1 inside a ghost. The less that worn cloth faces away from the line down
// from its head, the deeper it is in a fold. Both arguments are in view space.
float enclosure(vec3 position, vec3 normal) {
  vec3 up = viewMatrix[1].xyz;
  vec3 fromHead = position - (viewMatrix * vec4(lamp.xyz, 1.0)).xyz;
  vec3 outwards = normalize(fromHead - 0.9 * up * min(dot(fromHead, up), 0.0));
  return swell * (1.0 - smoothstep(-0.4, 0.95, dot(normal, outwards)));
}

// Light wraps a little past the lit side, and some comes through from behind. The fuzz catches more
// of it where the cloth turns away from the viewer.
void RE_Direct_Sheet(const in IncidentLight light, const in vec3 position, const in vec3 normal, const in vec3 view, const in vec3 clearcoatNormal, const in LambertMaterial material, inout ReflectedLight reflected) {
  float facing = dot(normal, light.direction);
  float wrapped = max(facing + 0.3, 0.0) / 1.3;
  float fuzz = 0.3 * wrapped * pow(1.0 - abs(dot(normal, view)), 3.0);
  float share = mix(wrapped * wrapped, wrapped, 0.3) + mix(0.42, 0.16, swell) * smoothstep(-0.25, 0.7, -facing) + fuzz;
  reflected.directDiffuse += share * light.color * BRDF_Lambert(material.diffuseColor);
}

#undef RE_Direct
#define RE_Direct RE_Direct_Sheet
