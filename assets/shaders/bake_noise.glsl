// The tiling noise texture: foam, then broad, middling and fine noise.

#include "screen.glsl"
#ifdef FRAGMENT
#include "random.glsl"

// 0 in the middle of a bubble, and 1 on the walls between them.
float walls(vec2 at, float cells) {
    vec2 nearest = nearest_points(at * cells, cells, 0.0);
    return min(0.5 * nearest.x / nearest.y + 0.75 * nearest.x, 1.0);
}

void main() {
    vec2 warp = vec2(fractal_noise(screen * 6.0, 6.0, 3), fractal_noise(screen * 7.0, 7.0, 3));
    vec2 at = screen + 0.035 * warp;
    float foam = 0.36 * walls(at, 7.0) + 0.28 * walls(at, 17.0) + 0.2 * walls(at + 0.01 * warp.yx, 41.0) + 0.14 * walls(screen, 97.0);
    foam += 0.22 * fractal_noise(screen * 5.0, 5.0, 5) - 0.12;
    vec3 noises = vec3(
        fractal_noise(screen * 4.0, 4.0, 3), fractal_noise(screen * 12.0, 12.0, 4), fractal_noise(screen * 48.0, 48.0, 2));
    result = vec4(foam, 0.5 + 0.62 * noises);
}
#endif
