// Instanced shapes and models. Flags: GRID for solids, TRIM for props, MOTTLED for rocks, MODEL, SKIN for a rig, GHOST, FADING, UNCUT, HOLES
// for a model that uses alpha, and SHADOW for depth alone.

#include "common.glsl"
#include "lighting.glsl"

VARYING vec3 position;
VARYING vec3 normal;
flat VARYING vec4 color;
#if defined(GRID) || defined(TRIM) || defined(MOTTLED)
VARYING vec3 own_position;
VARYING vec3 own_normal;
flat VARYING vec3 half_size;
#endif
#ifdef MODEL
VARYING vec2 uv;
VARYING vec4 paint;
#endif

#ifdef VERTEX
// W is 1 or -1 on the two caps of a capsule.
layout(location = 0) in vec4 vertex;
// W is 1 on a ring, whose tube is pushed out along its normals.
layout(location = 1) in vec4 vertex_normal;
#ifdef SKIN
// Here the place in the picture is in the two Ws above, and half of the colour is added to the bones.
layout(location = 2) in vec4 vertex_bones;
layout(location = 3) in vec4 vertex_shares;
uniform sampler2D bones;
uniform vec2 near_fade;
#else
layout(location = 2) in vec4 vertex_uv;
layout(location = 3) in vec4 vertex_color;
#endif
// W is how much wider the top cap is than the middle.
layout(location = 4) in vec4 place;
layout(location = 5) in vec4 turn;
// W is how far each cap is from the middle, or the radius of a ring's tube.
layout(location = 6) in vec4 scale;
layout(location = 7) in vec4 tint;

#ifdef SKIN
mat3x4 bone(float row) {
    return mat3x4(texelFetch(bones, ivec2(0, row), 0), texelFetch(bones, ivec2(1, row), 0), texelFetch(bones, ivec2(2, row), 0));
}

void main() {
    mat3x4 rows = bone(vertex_bones.x) * vertex_shares.x + bone(vertex_bones.y) * vertex_shares.y
        + bone(vertex_bones.z) * vertex_shares.z + bone(vertex_bones.w) * vertex_shares.w;
    position = place.xyz + vec4(vertex.xyz, 1.0) * rows;
    normal = vec4(vertex_normal.xyz, 0.0) * rows;
    normal *= inversesqrt(dot(normal, normal) + 1e-20);
    color = tint;
#ifdef FADING
    color.a *= smoothstep(0.0, 1.0, (distance(position, eye) - near_fade.x) / (near_fade.y - near_fade.x));
#endif
#ifdef MODEL
    uv = vec2(vertex.w, vertex_normal.w);
    paint = 2.0 * fract(vertex_bones);
#endif
    gl_Position = clip_from_world * vec4(position, 1.0);
}

#else
void main() {
    vec3 own = vertex.xyz * scale.xyz * (1.0 + vertex.w * place.w) + vec3(0.0, vertex.w * scale.w, 0.0);
    own += vertex_normal.xyz * vertex_normal.w * scale.w;
    position = place.xyz + rotate(turn, own);
    normal = rotate(turn, mix(vertex_normal.xyz / scale.xyz * scale.x, vertex_normal.xyz, vertex_normal.w));
    color = tint;
#if defined(GRID) || defined(TRIM) || defined(MOTTLED)
    own_position = own;
    own_normal = vertex_normal.xyz;
    half_size = scale.xyz + vec3(0.0, scale.w, 0.0);
#endif
#ifdef MODEL
    uv = vertex_uv.xy;
    paint = vertex_color;
#endif
    gl_Position = clip_from_world * vec4(position, 1.0);
}
#endif

#elif defined(SHADOW)
void main() {
    if (is_cut_away(position)) discard;
}

#else
uniform sampler2D picture;
uniform vec4 material;
// Below zero, alpha is the share of pixels that are drawn.
uniform float alpha_cutoff;
out vec4 result;

// The two of `v`'s axes that lie most nearly in a face with this normal.
vec2 across(vec3 v, vec3 facing) {
    facing = abs(facing);
    return facing.y >= max(facing.x, facing.z) ? v.xz : facing.x > facing.z ? v.zy : v.xy;
}

void main() {
    vec3 albedo = color.rgb;
    float gloss = 1.0;
#ifdef MODEL
    vec3 face = normalize(cross(dFdx(position), dFdy(position)));
#ifdef SKIN
    // A clip can mirror a part, which reverses its winding. `face` always points to the eye.
    bool is_front = dot(normal, face) >= 0.0;
#else
    bool is_front = gl_FrontFacing;
#endif
    vec3 facing = dot(normal, normal) < 1e-12 ? face : normalize(is_front ? normal : -normal);
    vec4 texel = texture(picture, uv);
    albedo *= material.rgb * paint.rgb * texel.rgb * texel.rgb;
    gloss = 0.15;
#elif defined(SKIN)
    vec3 facing = normalize(dot(normal, normal) < 1e-12 ? cross(dFdx(position), dFdy(position)) : normal);
#else
    vec3 facing = normalize(normal);
#endif

#ifdef MOTTLED
    vec2 on_stone = across(own_position, own_normal / half_size);
    vec4 patches = texture(noise, on_stone / 16.0) - 0.5, grain = texture(noise, on_stone / 2.0) - 0.5;
    albedo *= 1.0 + 0.45 * patches.g + 0.35 * patches.b + 0.25 * patches.a + 0.25 * grain.b + 0.25 * grain.a - 0.35 * patches.r;
#elif defined(GRID) || defined(TRIM)
    vec2 at = across(own_position, own_normal), reach = across(half_size, own_normal);
    vec2 to_edge = reach - abs(at), blur = fwidth(at) + 1e-5;
    float is_flat = step(0.9999, dot(own_normal, own_normal)) * step(0.9999, max(max(abs(own_normal.x), abs(own_normal.y)), abs(own_normal.z)));
#ifdef GRID
    // Lines count from the top, so that a wall shows the depth below its rim.
    albedo *= metre_grid(at - reach, 0.3);
    vec2 edge = clamp((0.025 - to_edge) / blur + 0.5, 0.0, 1.0) * clamp(0.05 / blur, 0.0, 1.0);
    albedo *= 1.0 + 0.25 * is_flat * max(edge.x, edge.y);
    gloss = 0.15;
#else
    // A frame and planks on flat faces, and bands on round ones, show how a prop turns.
    float width = min(0.16 * min(reach.x, reach.y), 0.1);
    vec2 frame = clamp((width - to_edge) / blur + 0.5, 0.0, 1.0);
    float along = mix(own_position.y, reach.x > reach.y * 1.01 ? at.y : at.x, is_flat) * 4.0;
    float seam = saturate((0.03 - abs(fract(along + 0.5) - 0.5)) / fwidth(along) + 0.5) * saturate(0.1 / fwidth(along));
    albedo *= mix(1.0 - 0.3 * seam, 0.62, is_flat * max(frame.x, frame.y));
    gloss = 0.35;
#endif
#endif

#ifdef GHOST
    float rim = square(1.0 - abs(dot(facing, normalize(eye - position))));
    float opacity = saturate(color.a * (0.8 + 1.2 * rim));
    result = vec4(encode(albedo * (0.75 + 0.35 * dot(facing, SUN)) + 0.25 * rim) * opacity, opacity);
#else
    result = shade(albedo, position, facing, gloss);
#if defined(CUT) && defined(MODEL) && !defined(SKIN)
    // A mesh has no cap, so its inside stands for one.
    if (!is_front) result = vec4(encode(0.36 * color.rgb * material.rgb), 0.0);
#endif
#endif

    // Last, since derivatives are undefined after a discard. The R2 sequence spreads the holes evenly at any opacity.
    float threshold = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
    if (is_cut_away(position)) discard;
#ifdef FADING
    if (threshold >= color.a) discard;
#endif
#ifdef HOLES
    if (material.a * paint.a * texel.a < (alpha_cutoff < 0.0 ? threshold : alpha_cutoff)) discard;
#endif
}
#endif
