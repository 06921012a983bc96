// Solid wood: growth rings round a log's axis, which is x, and fine fibres along it.

varying vec4 vGrain; // the place in the log in metres, and how strongly the grain shows

const float RINGS_PER_METRE = 30.0;
const float FIBRES_PER_METRE = 130.0;
const vec3 LATE_WOOD = vec3(0.74, 0.64, 0.54);

// The factor on the wood's colour. Each detail fades to its mean before it would shimmer.
vec3 woodGrain() {
  vec3 place = vGrain.xyz;
  vec2 across = place.yz + 0.03 * sin(place.x * vec2(1.9, 2.7) + 6.0 * place.zy);
  float years = RINGS_PER_METRE * length(across);
  years += 0.9 * sin(0.53 * years) + 0.35 * sin(1.37 * years + 1.3 * place.x);
  // A ring darkens slowly through its year, and ends abruptly.
  float season = fract(years);
  float blur = fwidth(years);
  float late = season * season * (1.0 - smoothstep(0.85 - min(blur, 0.4), 1.0, season));
  late = mix(late, 0.24, smoothstep(0.25, 0.7, blur));

  float fibre = FIBRES_PER_METRE * (across.x + 0.7 * across.y);
  float fleck = sin(PI2 * fibre) * sin(9.0 * place.x + 40.0 * sin(floor(fibre)));
  fleck *= 1.0 - smoothstep(0.2, 0.5, fwidth(fibre));
  return mix(vec3(1.0), LATE_WOOD, vGrain.w * (late + 0.16 * fleck + 0.14 * sin(0.31 * years)));
}
