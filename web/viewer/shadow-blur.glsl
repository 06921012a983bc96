// One direction of a separable blur, with a bell that falls to zero at `reach`.

uniform sampler2D image;
uniform vec2 reach; // in UV
varying vec2 vUv;

const int TAPS_EACH_SIDE = 10;

void main() {
  vec4 sum = vec4(0.0);
  float weights = 0.0;
  for (int tap = -TAPS_EACH_SIDE; tap <= TAPS_EACH_SIDE; tap++) {
    float along = float(tap) / float(TAPS_EACH_SIDE + 1);
    float weight = pow(1.0 - along * along, 3.0);
    sum += weight * texture2D(image, vUv + reach * along);
    weights += weight;
  }
  gl_FragColor = sum / weights;
}
