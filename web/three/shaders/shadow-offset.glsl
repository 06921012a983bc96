// Thin cloth is on both sides of its own shadow map, and so would shade itself in stripes. It looks
// its shadows up from a few texels off the cloth, on the side that the light is on. All is in the
// scene's space.

// Cloth counts as lit from outside until it faces the light by less than `minFacing`. `texel` is in metres.
float offCloth(vec3 normal, vec3 towardsLight, float texel, float radius, float minFacing) {
  return (dot(normal, normalize(towardsLight)) > minFacing ? 1.0 : -1.0) * texel * (1.2 + radius);
}

// The metres along the normal for a flat shadow map, with or without perspective.
float flatMapOffset(mat4 toMap, vec2 size, float radius, vec3 place, vec3 normal) {
  mat4 rows = transpose(toMap);
  vec3 across = rows[0].xyz - 0.5 * rows[3].xyz;
  vec3 up = rows[1].xyz - 0.5 * rows[3].xyz;
  float texel = dot(rows[3], vec4(place, 1.0)) / min(length(across) * size.x, length(up) * size.y);
  return offCloth(normal, cross(across, up), texel, radius, -0.35);
}

// The same for a point light, whose matrix only moves a place to be from the light. Such a light may be inside.
float cubeMapOffset(mat4 toLight, vec2 size, float radius, vec3 place, vec3 normal) {
  vec3 fromLight = (toLight * vec4(place, 1.0)).xyz;
  return offCloth(normal, -fromLight, 3.0 * length(fromLight) / size.x, radius, 0.1);
}

// Where a directional light's ray to a place enters the ghost's bounds. A shadow there is another
// object's, and not the ghost's own. `offset` is from `flatMapOffset`.
vec3 entryPoint(mat4 toMap, vec3 place, float offset, vec3 boundsMin, vec3 boundsMax) {
  const float MARGIN = 0.05; // m, for the depths of the texels round about
  mat4 rows = transpose(toMap);
  vec3 towardsLight = normalize(cross(rows[0].xyz, rows[1].xyz));
  vec3 room = mix(place - boundsMin, boundsMax - place, step(vec3(0.0), towardsLight));
  vec3 exits = room / max(abs(towardsLight), vec3(1e-9));
  return place + towardsLight * (min(exits.x, min(exits.y, exits.z)) + max(MARGIN, abs(offset)));
}
