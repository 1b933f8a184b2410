// Terrain, coloured by its slope and its height above the water. Flag: SHADOW for depth alone.

#include "common.glsl"
#include "lighting.glsl"

// W is the height above the water.
VARYING vec4 position;
VARYING vec3 normal;
// Grass takes over from sand where this is about 2.
VARYING float inland;

#ifdef VERTEX
layout(location = 0) in vec4 vertex;
layout(location = 1) in vec4 vertex_normal;
uniform vec3 offset;

void main() {
    position = vertex + vec4(offset, 0.0);
    normal = vertex_normal.xyz;
    inland = vertex_normal.w;
    gl_Position = clip_from_world * vec4(position.xyz, 1.0);
}

#elif defined(SHADOW)
void main() {
    if (is_cut_away(position.xyz)) discard;
}

#else
out vec4 result;

void main() {
    vec3 facing = normalize(normal);
    vec2 at = position.xz + anchor.xz;
    // Shifting by height keeps the noise from smearing down cliffs.
    vec2 slanted = at + (position.y + anchor.y) * vec2(0.25, -0.25);
    vec4 patches = texture(noise, slanted / 32.0) - 0.5;
    float above = inland + 0.9 * patches.g + 0.5 * patches.b + 0.2 * patches.a;

    vec3 sand = vec3(0.76, 0.63, 0.42) * (1.0 + 0.12 * patches.b + 0.1 * patches.a);
    float wet = (1.0 - smoothstep(0.1, 0.2, position.w + 0.1 * patches.b)) * ramp(-0.7, 0.0, position.w);
    sand *= mix(vec3(1.0), vec3(0.7, 0.67, 0.63), wet);
    vec3 grass = mix(vec3(0.065, 0.17, 0.05), vec3(0.21, 0.30, 0.08), saturate(0.5 + 1.1 * patches.g + 0.5 * patches.b));
    grass *= 1.0 + 0.3 * patches.a - 0.35 * patches.r;
    float strata = abs(fract(0.5 * (position.y + anchor.y) + 1.2 * patches.g) - 0.5);
    vec3 rock = vec3(0.31, 0.275, 0.235) * (0.85 + 0.6 * strata + 0.4 * patches.b + 0.25 * patches.a - 0.9 * patches.r);

    vec3 albedo = mix(sand, grass, smoothstep(1.75, 2.0, above));
    albedo = mix(rock, albedo, smoothstep(0.74, 0.77, facing.y + 0.14 * patches.b + 0.05 * patches.a));
    albedo *= metre_grid(at, 0.14);
#if TIER > 0
    vec4 grain = texture(noise, slanted / 2.0) - 0.5;
    albedo *= 1.0 + 0.14 * grain.a + 0.05 * grain.b;
#endif
    result = shade(albedo, position.xyz, facing, TIER > 0 ? 0.6 * wet : 0.0);
    if (is_cut_away(position.xyz)) discard;
}
#endif
