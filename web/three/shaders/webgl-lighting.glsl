// Joins cotton-lighting.glsl to WebGLRenderer's lighting. It follows three.js's own functions, and wraps
// the one that is called for each light, of whatever kind, with that light's shadow already in its colour.

float layers = 1.0;
float inside = 0.0;
vec3 entering = vec3(0.0);
int lightsSeen = 0;

void RE_Direct_Cotton(const in IncidentLight light, const in vec3 position, const in vec3 normal, const in vec3 view, const in vec3 clearcoatNormal, const in PhysicalMaterial material, inout ReflectedLight reflected) {
  RE_Direct_Physical(light, position, normal, view, clearcoatNormal, material, reflected);
  if (lightsSeen++ < NUM_POINT_LIGHTS) entering += light.color; // three.js takes those first
  reflected.directDiffuse += scattered(dot(normal, light.direction), layers) * light.color * BRDF_Lambert(material.diffuseColor);
}

#undef RE_Direct
#define RE_Direct RE_Direct_Cotton

// CSM stands for one light by several, of which a pixel takes the one for its depth.
float cascadeShare(int light) {
  #ifdef CSM_CASCADES
  if (light < CSM_CASCADES) {
    float depth = vViewPosition.z / (shadowFar - cameraNear);
    return float(depth >= CSM_cascades[light].x && (depth < CSM_cascades[light].y || light == CSM_CASCADES - 1));
  }
  #endif
  return 1.0;
}

// The directional lights, less what other objects keep from the ghost.
vec3 enteringDirectional() {
  vec3 sum = vec3(0.0);
  #if NUM_DIR_LIGHTS > 0
  for (int i = 0; i < NUM_DIR_LIGHTS; i++) sum += cascadeShare(i) * directionalLights[i].color;
  #endif
  #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
  if (!receiveShadow) return sum;
  DirectionalLightShadow shadow;
  #pragma unroll_loop_start
  for (int i = 0; i < NUM_DIR_LIGHT_SHADOWS; i++) {
    shadow = directionalLightShadows[i];
    sum -= cascadeShare(UNROLLED_LOOP_INDEX) * directionalLights[i].color * (1.0 - getShadow(directionalShadowMap[i], shadow.shadowMapSize, shadow.shadowIntensity, shadow.shadowBias, shadow.shadowRadius, vec4(vDirectionalShadowCoord[i].xy, vEntryDepth[i], 1.0)));
  }
  #pragma unroll_loop_end
  #endif
  return sum;
}

// Shades the folds and the inside, which see little of the sky.
void occlude(inout ReflectedLight reflected, vec3 colour, float v) {
  entering += enteringDirectional() + enteringSunlight();
  vec3 share = skyShare(vFoldOcclusion, inside, v);
  reflected.indirectDiffuse = share * (reflected.indirectDiffuse + bouncedOut(entering, layers) * BRDF_Lambert(colour));
  #ifdef USE_SHADOWMAP
  if (receiveShadow) share = shareBesideShadows(share, inside);
  #endif
  reflected.directDiffuse *= share;
}
