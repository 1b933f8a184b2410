// One tile of small waves, redrawn each frame: their slope, the caustics under them, and their height.

#include "screen.glsl"
#ifdef FRAGMENT
#include "random.glsl"

const int RIPPLES = 28;
// Turns across the tile along X and Z, the phase in turns, and the greatest slope.
uniform vec4 ripples[RIPPLES];
uniform float time;

void main() {
    vec2 slope = vec2(0.0), sway = vec2(0.0);
    float height = 0.0;
    for (int index = 0; index < RIPPLES; index++) {
        vec4 ripple = ripples[index];
        float angle = 6.28318531 * (dot(ripple.xy, screen) + ripple.z), turns = length(ripple.xy);
        float rise = cos(angle);
        vec2 lean = ripple.xy / turns * ripple.w * sin(angle);
        // Crests are sharper than troughs.
        slope -= lean * (1.0 + 0.5 * rise);
        sway += lean / turns;
        height += ripple.w * rise / turns;
    }
    vec2 nearest = nearest_points(screen * 6.0 + 2.4 * sway, 6.0, time * 0.15);
    float wall = nearest.y - nearest.x;
    float caustic = (0.6 * exp(-13.0 * wall) + 0.45 * exp(-4.0 * wall)) * (0.45 + 0.9 * nearest.x + 1.5 * height);
    result = vec4(0.5 + 0.5 * slope, caustic, 0.5 + 3.0 * height);
}
#endif
