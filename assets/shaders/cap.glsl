// The face that the side view's cut opens in a shape. It is drawn on the shape's back faces, which cover all of that face.
// Flags: BOX, CYLINDER or CAPSULE, which a sphere is too. TRIM is for a prop.

#include "common.glsl"

// The instance, as in object.glsl.
flat VARYING vec3 center;
flat VARYING vec4 inverse_turn;
flat VARYING vec4 half_size;
flat VARYING vec3 color;

#ifdef VERTEX
layout(location = 0) in vec4 vertex;
layout(location = 4) in vec4 place;
layout(location = 5) in vec4 turn;
layout(location = 6) in vec4 scale;
layout(location = 7) in vec4 tint;

void main() {
    center = place.xyz;
    inverse_turn = vec4(-turn.xyz, turn.w);
    half_size = scale;
    color = tint.rgb;
    vec3 own = vertex.xyz * scale.xyz + vec3(0.0, vertex.w * scale.w, 0.0);
    gl_Position = clip_from_world * vec4(place.xyz + rotate(turn, own), 1.0);
}

#else
out vec4 result;

// About how many metres `point` is inside the shape.
float depth_inside(vec3 point) {
    vec3 own = abs(rotate(inverse_turn, point - center));
#if defined(BOX)
    vec3 within = half_size.xyz - own;
    return min(min(within.x, within.y), within.z);
#elif defined(CYLINDER)
    return min((1.0 - length(own.xz / half_size.xz)) * half_size.x, half_size.y - own.y);
#else
    own.y = max(own.y - half_size.w, 0.0);
    return (1.0 - length(own / half_size.xyz)) * min(min(half_size.x, half_size.y), half_size.z);
#endif
}

void main() {
    float ahead = eye.z - cut;
    vec3 point = eye + ray_at(gl_FragCoord.xy * pixel) * ahead;
    float inside = depth_inside(point);
#ifdef TRIM
    // A prop is bright, with the frame that its faces have, so that it is not taken for the ground.
    result = vec4(encode(color * (inside < min(0.08, 0.16 * min(half_size.x, half_size.y)) ? 0.45 : 0.8)), 0.0);
#else
    vec2 at = point.xy + anchor.xy, blur = fwidth(at) + 1e-5;
    vec2 lines = clamp((0.014 - abs(fract(at + 0.5) - 0.5)) / blur + 0.5, 0.0, 1.0) * clamp(0.05 / blur, 0.0, 1.0);
    // A section is darker than any lit face, so that what the character can touch stands out from the background.
    result = vec4(encode(color * 0.36 * (1.0 - 0.22 * max(lines.x, lines.y))), 0.0);
#endif
    gl_FragDepth = 1.0 - NEAR / ahead;
    if (inside < 0.0) discard;
}
#endif
