// The outline of an eye and of its glint. `x` runs towards the nose and `y` up, in the eye's half-sizes.
// `open`, `tilt` and `curve` are those of `ghost.face`.
// This file has nothing but floats, so that `bake` can run it as JavaScript.

const float EQUATOR_V = 2.0 / 3.0; // in the UVs of a ghost's own skirt
const float EYE_LONGITUDE = 0.35; // rad out from the nose
const float EYE_LATITUDE = 0.41; // rad up from the equator
const float EYE_HALF_WIDTH = 0.14; // head radii
const float EYE_HALF_HEIGHT = 0.205;
const float SHUT_THICKNESS = 0.13; // of the half-height: a shut eye is a line, not nothing
const float ARC_PIECES = 14.0;
const float ROUNDING = 0.7;

// The square of the distance from a point to a segment that starts at the origin.
float toSegmentSquared(float x, float y, float endX, float endY) {
  float along = clamp((x * endX + y * endY) / max(endX * endX + endY * endY, 1e-8), 0.0, 1.0);
  float offX = x - endX * along;
  float offY = y - endY * along;
  return offX * offX + offY * offY;
}

// `t` runs from -1 to 1 along the arc.
float arcHeight(float t, float slant, float bow) {
  return slant * t + bow * (0.3 - 0.58 * t * t);
}

// A narrowed eye is a pen stroke along an arc, which is as thick in every direction and so has round ends.
float strokeDistance(float x, float y, float open, float tilt, float curve) {
  float thickness = mix(SHUT_THICKNESS, 1.0, open * (0.5 + 0.5 * smoothstep(0.2, 0.8, open)));
  float pen = mix(EYE_HALF_WIDTH / EYE_HALF_HEIGHT, 1.0, thickness * thickness);
  float reach = sqrt(max(1.0 - thickness * thickness, 0.0));
  float halfSpan = reach * (0.6 + 0.45 * reach * reach);
  // Seen from above, a level line on a ball scowls. A shut lid also sags a little.
  float slant = halfSpan * (tilt + 0.13 * reach * reach);
  float bow = reach * (curve - 0.35 * (1.0 - smoothstep(SHUT_THICKNESS, 0.3, thickness)));
  float stepAlong = 2.0 / ARC_PIECES;
  float nearest = 1000.0;
  for (float piece = 0.0; piece < ARC_PIECES; piece += 1.0) {
    float t = piece * stepAlong - 1.0;
    float height = arcHeight(t, slant, bow);
    float rise = arcHeight(t + stepAlong, slant, bow) - height;
    nearest = min(nearest, toSegmentSquared(pen * (x - t * halfSpan), y - height, pen * stepAlong * halfSpan, rise));
  }
  return sqrt(nearest) - thickness;
}

// The height of the upper lid. Fully open, it is clear of the oval.
float lidAt(float x, float open, float tilt) {
  return 1.1 * open - 0.28 + 0.9 * smoothstep(0.85, 1.0, open) + 0.95 * x * tilt / (0.55 + abs(tilt));
}

// An open eye is an oval under its lid. A smooth maximum rounds the corners where the two meet.
float ovalDistance(float x, float y, float open, float tilt) {
  float oval = sqrt(x * x + y * y) - 1.0;
  float lid = y - lidAt(x, open, tilt);
  float near = max(ROUNDING - abs(oval - lid), 0.0);
  return max(oval, lid) + near * near / (4.0 * ROUNDING);
}

// Negative inside the eye.
float eyeDistance(float x, float y, float open, float tilt, float curve) {
  float ovalShare = smoothstep(0.28, 0.62, open);
  float edge = ovalDistance(x, y, open, tilt);
  if (ovalShare < 1.0) edge = mix(strokeDistance(x, y, open, tilt, curve), edge, ovalShare);
  return edge;
}

// `side` is 1 for the eye at +x, and -1 for the other. The glint is not mirrored, since one light makes both.
float glintX(float side, float lookAcross) {
  return side * (0.3 - 0.9 * lookAcross);
}

float glintY(float x, float lookUp, float open, float tilt) {
  return min(0.42 + lookUp, min(lidAt(x, open, tilt), lidAt(0.0, open, tilt)) - 0.45);
}

// In the eye's half-widths. The glint shrinks away as the lids close.
float glintRadius(float open) {
  return 0.26 * smoothstep(0.45, 0.7, open);
}
