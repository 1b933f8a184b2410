// Drops, bubbles and specks: discs that face the eye, drawn out along their motion.

#include "common.glsl"

VARYING vec2 across;
flat VARYING vec4 color;
flat VARYING float hollow;

#ifdef VERTEX
layout(location = 0) in vec4 corner;
// W is the radius.
layout(location = 4) in vec4 place;
// Half its streak. W is 1 for a bubble.
layout(location = 5) in vec4 streak;
layout(location = 6) in vec4 tint;

void main() {
    float range = distance(place.xyz, eye);
    vec3 toward = (place.xyz - eye) / range;
    vec3 seen_streak = streak.xyz - toward * dot(streak.xyz, toward);
    vec3 along = normalize(seen_streak + 1e-4 * rays[1]);
    // One smaller than a pixel would flicker, so it is drawn larger and fainter.
    float radius = max(place.w, 2.0 * pixel.y * length(rays[1]) * range);
    vec3 position = place.xyz + along * corner.y * (radius + length(seen_streak)) + cross(toward, along) * corner.x * radius;
    across = corner.xy;
    color = vec4(tint.rgb, tint.a * place.w / radius * ramp(0.15, 0.6, range));
    hollow = streak.w;
    gl_Position = clip_from_world * vec4(position, 1.0);
}
#else
out vec4 result;

void main() {
    float off_center = dot(across, across);
    float bubble = ramp(1.0, 0.75, off_center) * (0.12 + off_center * off_center + ramp(0.35, 0.1, distance(across, vec2(0.3, 0.4))));
    float opacity = color.a * saturate(mix(square(saturate(1.25 - 1.25 * off_center)), bubble, hollow));
    result = vec4(color.rgb * opacity, opacity);
}
#endif
