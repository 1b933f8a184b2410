// A fluid volume, traced through what has been drawn, so that it looks right from inside and out.
// Flags: METAL, HULLS, SPHERE, and BOWL for its lower half.

#include "common.glsl"

SHARED(vec3, center);
SHARED(mat3, axes);
SHARED(vec3, half_size);
SHARED(vec4, fluid);
// The stream's world direction, and its signed speed. With no direction it flows out from `source`.
SHARED(vec4, stream);
SHARED(vec3, source);
// The height of the top of the fluid, as far as light is concerned.
SHARED(float, top);
// As in underwater.glsl. Bodies come before volumes, so none shows from inside one.
SHARED(vec4, surface_plane);

#ifdef VERTEX
// Of a shape a little larger than the volume, whose far faces cover it from anywhere.
layout(location = 0) in vec4 vertex;

void main() {
#ifdef SPHERE
    vec3 reach = 1.04 * half_size;
#else
    vec3 reach = half_size + 0.02;
#endif
    gl_Position = clip_from_world * vec4(center + axes * (vertex.xyz * reach), 1.0);
}
#else
#include "optics.glsl"

out vec4 result;
// Volumes that touch this one, each scaled to a unit box, or to a unit sphere if its last element is 0.
uniform mat4 neighbours[MAX_NEIGHBORS];
uniform int neighbour_count;

// Where a ray enters and leaves, in the volume's own axes.
vec2 crossing(vec3 from, vec3 along) {
    along += vec3(equal(along, vec3(0.0))) * 1e-9;
#ifdef SPHERE
    float middle = -dot(from, along), reach = square(half_size.x) - square(length(from + along * middle));
    vec2 span = reach > 0.0 ? middle + vec2(-1.0, 1.0) * sqrt(reach) : vec2(1.0, -1.0);
#ifdef BOWL
    float rim = -from.y / along.y;
    span = along.y < 0.0 ? vec2(max(span.x, rim), span.y) : vec2(span.x, min(span.y, rim));
#endif
    return span;
#else
    vec3 near = (-sign(along) * half_size - from) / along, far = (sign(along) * half_size - from) / along;
    return vec2(max(max(near.x, near.y), near.z), min(min(far.x, far.y), far.z));
#endif
}

#ifdef HULLS
#include "exclusions.glsl"

// How far along the ray from the eye it is clear of the air in hulls, from `range` on.
float past_air(vec3 toward, float range) {
    // Twice, since a hull's boxes of air touch one another and come in any order.
    for (int turn = 0; turn < 2 * exclusion_count; turn++) {
        mat4 box = exclusions[turn % exclusion_count];
        vec3 from = (box * vec4(eye + toward * range, 1.0)).xyz, along = mat3(box) * toward;
        along += vec3(equal(along, vec3(0.0))) * 1e-9;
        vec3 to_sides = (sign(along) - from) / along;
        if (all(lessThan(abs(from), vec3(1.0)))) range += min(min(to_sides.x, to_sides.y), to_sides.z) + 1e-3;
    }
    return range;
}
#endif

vec3 outward_at(vec3 own) {
#ifdef BOWL
    if (-own.y < half_size.x - length(own)) return vec3(0.0, 1.0, 0.0);
#endif
#ifdef SPHERE
    return normalize(own);
#else
    vec3 within = half_size - abs(own);
    return normalize(sign(own) * step(within, vec3(min(min(within.x, within.y), within.z))));
#endif
}

bool in_neighbour(vec3 point) {
    bool found = false;
    for (int index = 0; index < neighbour_count; index++) {
        vec3 own = abs((neighbours[index] * vec4(point, 1.0)).xyz);
        found = found || (neighbours[index][3][3] > 0.5 ? max(max(own.x, own.y), own.z) : length(own)) < 1.0;
    }
    return found;
}

void main() {
    vec2 screen = gl_FragCoord.xy * pixel;
    vec3 ray = ray_at(screen), toward = normalize(ray);
    float stretch = length(ray), blocked = scene_ahead(screen) * stretch;
    vec3 from = (eye - center) * axes, along = toward * axes;
    vec2 span = crossing(from, along);
    float enters = max(span.x, max(NEAR, eye.z - cut) * stretch), leaves = min(span.y, blocked);
    bool is_in_hull = false;
#ifdef HULLS
    // The fluid starts again under the air, where a hull is partly full, or past the hull.
    float past = past_air(toward, enters);
    is_in_hull = past > enters;
    if (is_in_hull) span.x = enters = past;
#endif
    bool is_missed = leaves - enters < 0.002 + 2e-6 * enters * enters || dot(surface_plane, vec4(ray * 2.0 * NEAR, 1.0)) < 0.0;

    // The face that is seen: the near one from outside, and the far one from inside.
    bool is_outside = span.x >= enters;
    float range = is_outside ? span.x : span.y, ahead = range / stretch;
    vec3 own = from + along * range, position = eye + toward * range;
    vec3 own_outward = is_in_hull ? vec3(0.0, 1.0, 0.0) * axes : outward_at(own), outward = axes * own_outward;
    bool has_face = range < blocked && !in_neighbour(position + 0.01 * outward);

    vec3 facing = abs(own_outward);
    mat2x3 plane = facing.y >= max(facing.x, facing.z) ? mat2x3(axes[0], axes[2]) : mat2x3(facing.x > facing.z ? axes[2] : axes[0], axes[1]);
    vec3 flow = stream.w * (stream.xyz == vec3(0.0) ? normalize(position - source) : stream.xyz);
#ifdef SPHERE
    // Two slanting projections cover a sphere with no seam.
    plane = mat2x3(vec3(0.8, 0.6, 0.0), vec3(0.0, 0.6, -0.8));
    vec4 fine = flowing_ripples((position - center) * plane, flow * plane, 2.0 * pixel.y * range);
    vec3 tilt = plane * fine.xy + vec3(0.6, -0.8, 0.6) * (texture(plain_ripples, (own.xz + own.yx) / 6.0).r - 0.5);
#else
    vec4 fine = flowing_ripples((position - center) * plane, flow * plane, 2.0 * pixel.y * range);
    vec3 tilt = plane * fine.xy;
#endif
    float speed = min(abs(stream.w), 4.0), is_top = ramp(0.9, 1.0, outward.y);
    vec3 wake = wake_at(position.xz) * is_top;
    // Thick fluids, which are also the murky ones, lie calmer.
    tilt = tilt * (0.12 + 0.2 * ramp(0.0, 12.0, fluid.a) + 0.16 * speed) + vec3(wake.x, 0.0, wake.y);
    #if defined(METAL) && !defined(SPHERE)
    // Surface tension rounds it, and a mirror needs curves to show its shine.
    vec3 toward_edge = own / half_size;
    tilt = 0.6 * tilt - 0.3 * (axes * (toward_edge * toward_edge * toward_edge));
#endif
    vec3 normal = normalize(outward - tilt + outward * dot(tilt, outward));

    vec2 bend = vec2(dot(normal - outward, normalize(rays[0])), dot(normal - outward, normalize(rays[1]) + 0.5 * rays[2]));
    vec2 bent = screen + (has_face ? bend * 0.45 * min(leaves - enters, 2.5) / (ahead + 2.0) : vec2(0.0));
    bent = scene_ahead(bent) > ahead ? bent : screen;
    vec4 seen = textureLod(scene, bent, 0.0);
#if defined(SPHERE) && !defined(BOWL)
    // A ball is a lens. What is in it stays put, and what is beyond it is turned upside down.
    if (is_outside && blocked > span.y) {
        vec3 within = refract(toward, normal, 0.75);
        vec3 exit = normalize(outward - 2.0 * dot(outward, within) * within);
        vec3 beyond = normalize(refract(within, -exit, 1.33) + 0.01 * within);
        vec2 at = screen_of(seen_as(center - eye + half_size.x * exit + 30.0 * beyond));
        seen = vec4(mix(textureLod(scene, at, 0.0).rgb, sky_toward(beyond), ramp(0.0, 0.12, beyond.y)), 0.0);
    }
#endif
    float path = leaves - enters, range_behind = min(scene_ahead(bent) * stretch, span.y + 0.05);
    vec3 bottom = eye + normalize(ray_at(bent)) * range_behind;
    float depth = max(top - bottom.y, 0.0), is_wet = step(range_behind, span.y + 0.04);
    vec3 color = decode(seen.rgb) * caustics(bottom, depth, seen.a * is_wet, 2.0 * pixel.y * range_behind);

    float foam = (wake.z + 0.6 * is_top * ramp(0.1, 0.0, blocked - enters)) * ramp(0.5, 4.0, fluid.a);
    float cover = has_face ? foam_cover(min(foam, 0.85), fine.z) : 0.0;
    if (is_outside) {
        color = through(color, fluid, fluid.rgb * (0.85 + 0.35 * outward.y), path + 0.04 * fluid.a, depth * is_wet);
        if (has_face) color = outside(color, fluid, position, toward, normal, ahead, 0.02, 1.0);
#ifndef SPHERE
        // Light catches the edges, which is what shows the shape of clear water.
        vec3 within = half_size - abs(own);
        float to_edge = within.x + within.y + within.z - max(max(within.x, within.y), within.z);
        cover += has_face && blocked > range + 0.1 ? 0.35 * ramp(0.02 + 2.0 * pixel.y * range, 0.0, to_edge) : 0.0;
#endif
        color = mix(color, skylight(normal) + 0.7 * sunlight, saturate(cover));
    } else {
        if (has_face) color = mix(mix(color, inside(color, fluid, toward, normal, 1.0), 0.4 + 0.5 * is_top), vec3(0.6), 0.6 * cover);
        color = through(color, fluid, glow_toward(toward, fluid, max(top - eye.y, 0.0)), path + 0.03 * fluid.a, depth * is_wet);
    }
    result = vec4(encode(color), 0.0);
    // Last, since derivatives are undefined after it.
    if (is_missed) discard;
}
#endif
