// Joins shadow-offset.glsl to a SunLight, whose cascade is chosen for each pixel.

#ifdef SUN_LIGHT_CASCADES
// The coarser of two cascades that fade into each other.
mat4 sunMatrix(int light) {
  int cascade = light * SUN_LIGHT_CASCADES;
  for (int i = 1; i < SUN_LIGHT_CASCADES; i++) cascade += int(vSunShadowWorldPosition.w >= sunShadowCascade[cascade].z);
  return sunShadowMatrix[cascade];
}

float sunOffset(SunLightShadow shadow, int light) {
  return flatMapOffset(sunMatrix(light), shadow.shadowMapSize, shadow.shadowRadius, vSunShadowWorldPosition.xyz, vSunShadowWorldNormal);
}

SunLightShadow withOffset(SunLightShadow shadow, int light) {
  shadow.shadowNormalBias = sunOffset(shadow, light);
  return shadow;
}

#define getSunShadow(map, shadow, light) getSunShadow(map, withOffset(shadow, light), light)

vec4 sunEntry(SunLightShadow shadow, int light) {
  mat4 toMap = sunMatrix(light);
  return toMap * vec4(entryPoint(toMap, vSunShadowWorldPosition.xyz, sunOffset(shadow, light), boundsMin, boundsMax), 1.0);
}
#endif

vec3 enteringSunlight() {
  vec3 sum = vec3(0.0);
  #if NUM_SUN_LIGHTS > 0
  for (int i = 0; i < NUM_SUN_LIGHTS; i++) sum += sunLights[i].color;
  #endif
  #ifdef SUN_LIGHT_CASCADES
  if (!receiveShadow) return sum;
  SunLightShadow shadow;
  #pragma unroll_loop_start
  for (int i = 0; i < NUM_SUN_LIGHT_SHADOWS; i++) {
    shadow = sunLightShadows[i];
    sum -= sunLights[i].color * (1.0 - getShadow(sunShadowMap[i], shadow.shadowMapSize, shadow.shadowIntensity, shadow.shadowBias, shadow.shadowRadius, sunEntry(shadow, UNROLLED_LOOP_INDEX)));
  }
  #pragma unroll_loop_end
  #endif
  return sum;
}
