// The light of the water itself around an eye that is under it, with sunbeams. It is smooth, so it is drawn small.

#include "screen.glsl"
#include "common.glsl"
SHARED(vec4, fluid);
SHARED(float, eye_depth);
// From 0 in a cave to 1 in the open.
SHARED(float, daylight);

#ifdef FRAGMENT
#include "optics.glsl"

void main() {
    const int STEPS = 4 + 6 * TIER;
    vec3 toward = normalize(ray_at(screen));
    // A beam is the light of one place on the surface, so points along the ray look up toward the sun.
    float beams = 0.0;
    for (int index = 0; index < STEPS; index++) {
        vec3 point = toward * (2.0 + 9.0 * (float(index) + 0.5) / float(STEPS));
        float below = eye_depth - point.y;
        vec2 at = eye.xz + anchor.xz + point.xz + SUN_IN_WATER.xz / SUN_IN_WATER.y * below;
        float beam = textureLod(ripples, at * (80.0 / 1024.0), log2(RIPPLE_SIDE / 64.0)).b - 0.24;
        beams += beam * ramp(0.0, 1.0, below) / (1.0 + 0.15 * abs(below));
    }
    result = vec4(encode(glow_toward(toward, fluid, max(eye_depth, 0.0)) * (1.0 + 1.1 * daylight * beams * inversesqrt(float(STEPS)))), 1.0);
}
#endif
