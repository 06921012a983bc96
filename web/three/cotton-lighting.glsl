// How light meets thin cotton. This follows three.js's own lighting functions, and wraps the one
// that it calls for each light, of whatever kind, with that light's shadow already in its colour.

const float TRANSLUCENCY = 0.36;
const float WRAP = 0.3; // how far light scatters round past the edge of the lit side
// The share of a light that enters the ghost, bounces about, and leaves on every side.
const float GLOW = 0.06;
const vec3 THROUGH_TINT = vec3(1.0, 0.95, 0.86);

float layers = 1.0; // of cloth, at this pixel
float inside = 0.0;
vec3 entering = vec3(0.0); // the light that reaches the ghost, on any side
int lightsSeen = 0;

#if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
varying float vEntryDepth[NUM_DIR_LIGHT_SHADOWS];
#endif

// How much a pixel is to be shaded as the inside. Along the outline, antialiasing lets slivers of the
// far side through, so what is seen edge on from above counts as the outside. Less of it does at the
// hem, where the inside really is seen.
float insideAt(vec3 normal, float v) {
  vec3 view = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(vViewPosition);
  float fromBelow = smoothstep(0.0, 0.2, -dot(view, viewMatrix[1].xyz));
  float seen = smoothstep(0.0, 0.15, abs(dot(normal, view)) - mix(0.15, 0.3, smoothstep(0.0, 0.1, v)));
  return gl_FrontFacing ? 0.0 : max(seen, fromBelow);
}

void RE_Direct_Cotton(const in IncidentLight light, const in vec3 position, const in vec3 normal, const in vec3 view, const in vec3 clearcoatNormal, const in PhysicalMaterial material, inout ReflectedLight reflected) {
  RE_Direct_Physical(light, position, normal, view, clearcoatNormal, material, reflected);
  if (lightsSeen++ < NUM_POINT_LIGHTS) entering += light.color; // three.js takes those first
  float facing = dot(normal, light.direction);
  float wrapped = max(facing + WRAP, 0.0) / (1.0 + WRAP);
  vec3 through = THROUGH_TINT * TRANSLUCENCY * max(-facing, 0.0) / layers;
  reflected.directDiffuse += (wrapped * wrapped - 0.9 * max(facing, 0.0) + through) * light.color * BRDF_Lambert(material.diffuseColor);
}

#undef RE_Direct
#define RE_Direct RE_Direct_Cotton

// Adds the directional lights, less what other objects keep from the ghost.
void addEnteringSunlight() {
  #if NUM_DIR_LIGHTS > 0
  for (int i = 0; i < NUM_DIR_LIGHTS; i++) entering += directionalLights[i].color;
  #endif
  #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
  if (!receiveShadow) return;
  DirectionalLightShadow shadow;
  #pragma unroll_loop_start
  for (int i = 0; i < NUM_DIR_LIGHT_SHADOWS; i++) {
    shadow = directionalLightShadows[i];
    entering -= directionalLights[i].color * (1.0 - getShadow(directionalShadowMap[i], shadow.shadowMapSize, shadow.shadowIntensity, shadow.shadowBias, shadow.shadowRadius, vec4(vDirectionalShadowCoord[i].xy, vEntryDepth[i], 1.0)));
  }
  #pragma unroll_loop_end
  #endif
}

// Shades the folds and the inside, which see little of the sky.
void occlude(inout ReflectedLight reflected, vec3 colour, float v) {
  // Light that has bounced about in a fold comes out a little warmer.
  vec3 open = exp(-vFoldOcclusion * vec3(1.15, 1.25, 1.3));
  addEnteringSunlight();
  reflected.indirectDiffuse += GLOW / layers * THROUGH_TINT * entering * BRDF_Lambert(colour);
  open = mix(open, vec3(0.12 + 0.5 * exp(-14.0 * v)), inside);
  reflected.indirectDiffuse *= open;
  #ifdef USE_SHADOWMAP
  if (receiveShadow) open = mix(sqrt(open), vec3(0.8), inside);
  #endif
  reflected.directDiffuse *= open;
}
