// Blurs along the edges in a picture, after Timothy Lottes's FXAA.

#include "screen.glsl"
#include "common.glsl"
#ifdef FRAGMENT
uniform sampler2D picture;

vec3 color_at(vec2 offset) {
    return textureLod(picture, screen + offset * pixel, 0.0).rgb;
}

float brightness(vec3 color) {
    return dot(color, vec3(0.3, 0.55, 0.15));
}

void main() {
    vec3 a = color_at(vec2(-0.5, -0.5)), b = color_at(vec2(0.5, -0.5)), c = color_at(vec2(-0.5, 0.5)), d = color_at(vec2(0.5, 0.5));
    vec4 corners = vec4(brightness(a), brightness(b), brightness(c), brightness(d));
    vec2 along = vec2(corners.x + corners.y - corners.z - corners.w, corners.y + corners.w - corners.x - corners.z);
    float contrast = length(along);
    along = clamp(along / (min(abs(along.x), abs(along.y)) + 0.03), -2.0, 2.0) * smoothstep(0.03, 0.12, contrast);
#if TIER == 0
    vec3 color = 0.5 * (color_at(0.35 * along) + color_at(-0.35 * along));
#else
    vec3 color = 0.25 * (color_at(0.2 * along) + color_at(-0.2 * along) + color_at(0.7 * along) + color_at(-0.7 * along));
#endif
    // Flat parts are sharpened a little, which makes up for the scaling that follows.
    result = vec4(color + (color - 0.25 * (a + b + c + d)) * 0.6 * (1.0 - smoothstep(0.03, 0.12, contrast)), 1.0);
}
#endif
