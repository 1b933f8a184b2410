// The lab's and the editor's marks, at the window's own resolution. Flag: LINES, or else triangles.

#include "common.glsl"

// The viewport's corner and size, in pixels.
uniform vec4 viewport;

flat VARYING vec4 color;
flat VARYING float on_top;
// It is multiplied by W, which undoes the correction for perspective.
VARYING float off_line;

const float HALF_WIDTH = 1.0;

#ifdef VERTEX
layout(location = 0) in vec4 corner;
// W is 1 for a line that shows through solids.
layout(location = 4) in vec4 first;
layout(location = 5) in vec4 second;
layout(location = 6) in vec4 third;
layout(location = 7) in vec4 tint;

void main() {
    color = tint;
    on_top = first.w;
#ifdef LINES
    vec4 from = clip_from_world * vec4(first.xyz, 1.0), to = clip_from_world * vec4(second.xyz, 1.0);
    // An end behind the eye has no place on the screen, so the line is cut at the near plane.
    vec4 cut = mix(from, to, saturate((1.01 * NEAR - from.w) / (to.w - from.w + 1e-9)));
    from = from.w < NEAR ? cut : from;
    to = to.w < NEAR ? cut : to;
    vec2 along = normalize((to.xy / to.w - from.xy / from.w) * viewport.zw + 1e-6);
    gl_Position = corner.x < 0.0 ? from : to;
    off_line = corner.y * (HALF_WIDTH + 0.5);
    gl_Position.xy += vec2(-along.y, along.x) * off_line * 2.0 / viewport.zw * gl_Position.w;
    off_line *= gl_Position.w;
#else
    // Half of the square becomes the triangle, and the other half shrinks to a line.
    off_line = 0.0;
    gl_Position = clip_from_world * vec4(corner.y > 0.0 ? third.xyz : corner.x < 0.0 ? first.xyz : second.xyz, 1.0);
#endif
}
#else
uniform sampler2D scene_depth;
out vec4 result;

void main() {
    float blocked = metres_ahead(texture(scene_depth, (gl_FragCoord.xy - viewport.xy) / viewport.zw).r);
    float shows = max(on_top, step(0.985 / gl_FragCoord.w - 0.02, blocked));
    float opacity = color.a * shows * saturate(HALF_WIDTH + 0.5 - abs(off_line * gl_FragCoord.w));
    result = vec4(color.rgb * opacity, opacity);
}
#endif
