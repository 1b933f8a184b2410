// One tile of small waves, redrawn each frame: their slope, the caustics under them, and a pattern of foam.

#include "screen.glsl"
#include "common.glsl"

const int RIPPLES = 28;
// Turns across the tile along X and Z, the phase in turns, and the greatest slope.
SHARED(vec4[RIPPLES], ripples);

#ifdef FRAGMENT
#include "random.glsl"

void main() {
    vec2 slope = vec2(0.0), sway = vec2(0.0);
    float height = 0.0;
    for (int index = 0; index < RIPPLES; index++) {
        vec4 ripple = ripples[index];
        vec2 turn = sine_of_turns(dot(ripple.xy, screen) + ripple.z + vec2(0.0, 0.25));
        float turns = length(ripple.xy), rise = turn.y;
        vec2 lean = ripple.xy / turns * ripple.w * turn.x;
        // Crests are sharper than troughs.
        slope -= lean * (1.0 + 0.5 * rise);
        sway += lean / turns;
        height += ripple.w * rise / turns;
    }
    vec2 nearest = nearest_points(screen * 7.0 + 4.5 * sway, 7.0, time * 0.15);
    float wall = 1.0 - nearest.x / nearest.y;
    float caustic = (0.55 * exp(-11.0 * wall) + 0.4 * exp(-3.0 * wall)) * max(0.3 + nearest.x + 4.0 * height, 0.1);
    result = vec4(0.5 + 0.5 * slope, caustic, texture(noise, screen + 0.12 * sway).r);
}
#endif
