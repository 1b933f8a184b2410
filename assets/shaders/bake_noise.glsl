// The tiling noise texture: foam, then broad, middling and fine noise.

#include "screen.glsl"
#ifdef FRAGMENT
#include "random.glsl"

// Highest along the walls between bubbles.
float lace(vec2 at, float cells) {
    vec2 nearest = nearest_points(at * cells, cells, 0.0);
    return 0.55 * nearest.x / nearest.y + 0.6 * nearest.x;
}

void main() {
    vec2 warp = vec2(fractal_noise(screen * 6.0, 6.0, 3), fractal_noise(screen * 7.0, 7.0, 3));
    vec2 at = screen + 0.035 * warp;
    float foam = 0.5 * lace(at, 9.0) + 0.27 * lace(at, 23.0) + 0.16 * lace(at, 57.0);
    foam += 0.3 * fractal_noise(screen * 5.0, 5.0, 4) - 0.08;
    vec3 noises = vec3(
        fractal_noise(screen * 4.0, 4.0, 3), fractal_noise(screen * 12.0, 12.0, 4), fractal_noise(screen * 48.0, 48.0, 2));
    result = vec4(foam, 0.5 + 0.62 * noises);
}
#endif
