// The surface of a body of water. Its vertices stay over fixed places and only rise and fall.
// Flags: BLENDED, CONTESTED, FELT, FLOWING, FALLING, METAL, WAVE_TEXTURE, WIND_SEA, EXCLUSIONS, UNDERSIDE, and READ_BACK
// to give positions instead of colours.

#include "common.glsl"
#include "lighting.glsl"

// W is the body's own share, where it blends into another.
VARYING vec4 position;
// The way to where the water rests, in the body's waves and in those of the next.
VARYING vec4 to_rest;
// The factors on those two sets of waves and on the wind's, and how churned the water is.
VARYING vec4 strengths;
// The current, and the slope of the still surface.
VARYING vec4 current;
VARYING vec4 coarse_shape;
// Above the still surface.
VARYING float lift;
#ifdef CONTESTED
// Above the surface of another body of the same priority. The higher of the two is the water's.
VARYING float lead;
#endif
#ifdef FELT
// The phasor of the shoaling waves, how far they have broken, and the radians of them in a cell of the mesh.
VARYING vec4 breaker;
#endif

SHARED(vec3, swimmer);
// The body's fluid and that of the one it blends into.
SHARED(vec4[2], fluids);
// The steepest waves, two vec4s each: the wave vector and phase in turns, and the turns a metre;
// then the greatest slope along X and Z, the crowding at a crest, and 1 if it is the next body's.
SHARED(vec4[2 * SHADED_WAVES], shaded_waves);

#ifdef WIND_SEA
// Height, crowding and slope, from the longest waves to the shortest.
uniform sampler2D cascade_0, cascade_1, cascade_2;
// For each: the texture coordinates of the render origin, its inverse side, and its texels a metre.
SHARED(vec4[3], cascades);
#endif

#ifdef VERTEX
#include "swell.glsl"

layout(location = 0) in vec4 vertex;
layout(location = 1) in vec4 vertex_strengths;
layout(location = 2) in vec4 vertex_current;
#ifdef CONTESTED
// The factors on this body's waves and on the other's, the lead in still water, and 1 if this one wins there.
layout(location = 14) in vec4 contest;
uniform int rival_sea;
#endif
uniform vec3 offset;
// 1 for the sea that the wind blows on.
uniform vec3 windy;

void main() {
    position = vertex + vec4(offset, 0.0);
    float cell = distance(position.xyz, eye) / TILE_CELLS;
    vec3 shading = vertex_strengths.xyz;
    coarse_shape = vec4(0.0);
#ifdef FELT
    Surf surf = surf_at(position.xz, cell);
    coarse_shape = vertex_strengths[surf_sea] * surf.shape * vec4(1.0, 1.0, 0.45, 0.45);
    shading[surf_sea] *= surf.chop_scale;
    breaker = vec4(surf.whole.xy, vertex_strengths[surf_sea] * smoothstep(0.9, 1.1, length(surf.whole.xy)), cell * surf.whole.z);
#endif
    vec3 own = SEA_AT(position.xz, 0, surf);
    float height = own.z * vertex_strengths.x;
    to_rest = vec4(own.xy, 0.0, 0.0);
    coarse_shape += shading.x * unshaded_shape(position.xz + own.xy, seas[0], shaded_counts.x, cell);
#ifdef BLENDED
    vec3 next = SEA_AT(position.xz, 1, surf);
    height += next.z * vertex_strengths.y + SEA_AT(position.xz, 2, surf).z * vertex_strengths.z;
    to_rest.zw = next.xy;
    coarse_shape += shading.y * unshaded_shape(position.xz + next.xy, seas[1], shaded_counts.y, cell);
#endif
#ifdef CONTESTED
    lead = own.z * contest.x - SEA_AT(position.xz, rival_sea, surf).z * contest.y + contest.z;
#if !defined(UNDERSIDE) && !defined(READ_BACK)
    // From above, the other hides this one anyway, and this one fills the gap under the other's edge.
    if (contest.w > 0.5) lead = 1.0;
#endif
#endif
    strengths = vec4(shading.xy, dot(shading, windy), vertex_strengths.w);
    current = vertex_current;
#ifdef WIND_SEA
    // Queries know nothing of these waves, so they lie flat around the swimmer and the eye.
    float range = distance(position.xyz + vec3(0.0, height, 0.0), eye);
    float freedom = smoothstep(2.0, 10.0, distance(position.xz, swimmer.xz)) * smoothstep(1.0, 7.0, range);
    vec2 at = position.xz + to_rest.xy * strengths.x + to_rest.zw * strengths.y;
    height += strengths.z * freedom
        * (textureLod(cascade_0, cascades[0].xy + at * cascades[0].z, log2(cell * cascades[0].w)).r
            + textureLod(cascade_1, cascades[1].xy + at * cascades[1].z, log2(cell * cascades[1].w)).r);
#endif
    position.y += height;
    lift = height;
    gl_Position = clip_from_world * vec4(position.xyz, 1.0);
}

#else
#include "optics.glsl"
#include "exclusions.glsl"

out vec4 result;

// The slope of the waves that are longer than a pixel of `blur` metres, how far they crowd the
// water together, and the same a moment ago, which is where foam lingers.
vec4 shaded_shape(float blur) {
    vec4 shape = coarse_shape;
    for (int index = 0; index < SHADED_WAVES; index++) {
        vec4 wave = shaded_waves[2 * index], effect = shaded_waves[2 * index + 1];
#ifdef BLENDED
        vec2 rest = position.xz + mix(to_rest.xy, to_rest.zw, effect.w);
        float strength = mix(strengths.x, strengths.y, effect.w);
#else
        vec2 rest = position.xz + to_rest.xy;
        float strength = strengths.x;
#endif
        vec2 turn = sine_of_turns(dot(wave.xy, rest) + wave.z + vec2(0.0, 0.25)) * strength * saturate(1.3 - 3.0 * blur * wave.w);
        shape += vec4(-effect.xy * turn.x, effect.z * turn.y, -effect.z * turn.x);
    }
    return vec4(shape.xy / max(1.0 - shape.z, 0.3), shape.z, 0.55 * shape.z + 0.83 * shape.w);
}

#ifdef FELT
// A broken wave is white from the foot of its face to behind its crest, and leaves lace that fades until the next.
float white_water(float raggedness) {
    float age = TAU * fract((1.6 + raggedness - atan(breaker.y, breaker.x + 1e-9)) / TAU);
    float white = mix(0.2, 0.2 + 0.75 * exp(-0.45 * age * age) + 0.55 * exp(-0.25 * age), ramp(0.0, 0.15, age) * ramp(TAU, 4.0, age));
    return breaker.z * mix(white, 0.75, ramp(4.0, 9.0, breaker.w));
}
#endif

#ifdef FALLING
// Streaks that race down a waterfall, from 0 to 1. They are laid on it from both sides, so it may face any way.
float streaks() {
    vec3 at = position.xyz + anchor;
    vec2 facing = current.zw * current.zw / max(dot(current.zw, current.zw), 1e-6);
    vec2 down = at.y * vec2(40.0, 88.0) / 1024.0 + time * vec2(0.3, 0.8), across = vec2(216.0, 520.0) / 1024.0;
    float broad = dot(facing, vec2(texture(noise, vec2(at.z * across.x, down.x)).b, texture(noise, vec2(at.x * across.x, down.x)).b));
    float fine = dot(facing, vec2(texture(noise, vec2(at.z * across.y, down.y)).a, texture(noise, vec2(at.x * across.y, down.y)).a));
    return saturate(0.5 + 1.7 * (broad - 0.5) + 1.1 * (fine - 0.5));
}
#endif

void main() {
#ifdef READ_BACK
    result = vec4(position.xyz, 1.0);
#else
    vec2 screen = gl_FragCoord.xy * pixel;
    float ahead = 1.0 / gl_FragCoord.w, range = distance(position.xyz, eye);
    vec3 toward = (position.xyz - eye) / range;
    vec4 fluid = mix(fluids[1], fluids[0], position.w);
    vec2 rest = position.xz + to_rest.xy * strengths.x + to_rest.zw * strengths.y;
    vec2 footprint = fwidth(position.xz);
    float blur = max(footprint.x, footprint.y);

    vec4 shape = shaded_shape(0.6 * blur);
#ifdef FLOWING
    vec4 fine = flowing_ripples(rest + anchor.xz, current.xy, blur);
#else
    vec4 fine = still_ripples(rest + anchor.xz, blur);
#endif
#if TIER == 0
    vec4 gusts = vec4(0.5, 0.5, fine.w, fine.w);
#else
    vec4 gusts = texture(noise, (rest + anchor.xz) * (6.0 / 1024.0) + time * vec2(0.0025, 0.0));
#endif
    float choppiness = (0.2 + 0.5 * gusts.g) * (0.6 + 0.4 * saturate(strengths.x + strengths.y)) + 0.55 * strengths.w + 0.35 * gloom;
#ifdef FLOWING
    choppiness += 0.05 * min(length(current.xy), 4.0);
#endif
    float roughness = 0.02 + 0.2 * blur / (blur + 0.8);
#ifdef WIND_SEA
    vec4 wind = texture(cascade_0, cascades[0].xy + rest * cascades[0].z)
        + texture(cascade_1, cascades[1].xy + rest * cascades[1].z) * (0.6 + 0.8 * gusts.b);
    vec4 finest = texture(cascade_2, cascades[2].xy + rest * cascades[2].z) * (0.4 + 0.9 * gusts.g);
    shape += strengths.z * vec4(wind.zw + finest.zw, wind.y + 0.35 * finest.y, 0.6 * wind.y);
    roughness *= 1.0 + 0.3 * strengths.z;
#endif
    vec3 wake = wake_at(position.xz);
    vec2 slope = current.zw + shape.xy + fine.xy * choppiness + wake.xy;
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    vec2 right = normalize(rays[0].xz), bend = normal.xz * mat2(right, right.y, -right.x);
    // Crests break into whitecaps, and a gale leaves old foam lying about between them.
    float foam = 0.9 * smoothstep(0.16, 0.6, max(shape.z, shape.w) + 0.14 * gloom + 0.25 * (gusts.b - 0.5));
    foam = max(foam, gloom * strengths.z * (0.3 + 0.55 * shape.w + 0.5 * (gusts.g - 0.5)));
    foam = max(foam, strengths.w * (0.08 + 1.0 * fine.w)) + min(wake.z, 0.72);
#ifdef FELT
    float white = white_water(0.5 * (fine.w - 0.5) + 0.6 * (gusts.b - 0.5));
    foam = max(foam, white * (0.55 + 0.9 * fine.w));
    // Thick foam is lumpy, and its hollows are in shade.
    normal = normalize(normal + vec3(fine.x, 0.0, fine.y) * 2.0 * white * white);
#endif
    // Fine lace would average out in the distance, so the broad pattern takes over.
    float lace = mix(fine.z, fine.w, 0.2 + 0.6 * ramp(0.03, 0.3, blur));
#ifdef FALLING
    float falling = smoothstep(0.5, 1.4, length(current.zw)), streak = streaks();
    foam = mix(foam, 0.55 + 0.6 * strengths.w, falling);
    lace = mix(lace, streak, falling);
    fine.z = mix(fine.z, 0.2 + 0.8 * streak, falling);
    roughness += 0.3 * falling;
#endif
#if TIER > 0
    float sun = sunlit(position.xyz, vec3(0.0, 1.0, 0.0));
#else
    float sun = 1.0;
#endif

#ifdef UNDERSIDE
    vec2 bent = screen + 0.22 * bend;
    bent = scene_ahead(bent) > ahead ? bent : screen;
    normal = normalize(normal * vec3(1.7, 1.0, 1.7));
    vec3 color = inside(decode(textureLod(scene, bent, 0.0).rgb), fluid, toward, normal, step(500.0, scene_ahead(bent)));
    color = mix(color, vec3(0.55, 0.7, 0.75), 0.7 * foam_cover(foam, lace));
#ifdef CUT
    vec3 entry = eye + toward * (cut - eye.z) / toward.z;
    vec3 light = section_glow(entry, fluid, max(position.y - entry.y, 0.0));
    color = through(color, fluid, light, distance(position.xyz, entry) + 0.07 * fluid.a, 0.0);
#else
    color = through(color, fluid, glow_at(screen), range, 0.0);
#endif
#else
    // Refraction shifts the picture of what lies under, but must not pull in what stands in front.
    float behind = scene_ahead(screen), gap = (behind - ahead) * range / ahead;
    vec2 bent = screen + bend * 0.45 * min(gap, 1.5) / (ahead + 2.0);
    float bent_behind = scene_ahead(bent);
    if (bent_behind > ahead) behind = bent_behind; else bent = screen;
    vec4 seen = textureLod(scene, bent, 0.0);
    float path = min((behind - ahead) * range / ahead, 4000.0);
    vec3 bottom = eye + ray_at(bent) * (ahead + path * ahead / range);
    float depth = path * max(-toward.y, 0.02);
    // Light bends down as it enters, so a glancing ray has less water to cross than a straight one.
    path = min(path, 2.2 * depth + 0.25 * path);

    vec3 under = decode(seen.rgb) * caustics(bottom, depth, seen.a, 0.6 * blur);
    // Crests are thin, and light comes through them.
    float thin = saturate(0.22 + 0.9 * shape.z + 0.25 * lift) * saturate(0.4 + 3.0 * dot(slope, toward.xz));
    vec3 light = fluid.rgb * (vec3(0.55, 0.5, 0.72) * (0.6 + 0.3 * sun + 0.3 * dot(normal, SUN)) + vec3(1.0, 1.5, 0.9) * ((0.9 + 0.8 * gloom) * thin + 0.7 * foam));
    light *= 1.0 - gloom * ramp(2.0, -2.5, lift) * 0.65;
    under = through(under, fluid, light, path, 1.5 * depth + 0.07 * fluid.a * ramp(0.0, 0.8, depth));
    float edge = ramp(0.0, 0.03, gap);
    vec3 color = mix(under, outside(under, fluid, position.xyz, toward, normal, ahead, roughness, sun), edge);

    // Foam gathers where anything is just under the surface, and runs up a beach in lines.
    float shallows = gap * (0.1 + 0.9 * abs(toward.y)), surf = saturate(4.0 * (strengths.x + strengths.y) + strengths.w + 0.6);
    float lines = 0.5 + 0.5 * sine_of_turns(vec2(shallows * 4.0 + time * 0.25 + 2.0 * gusts.b)).x;
#ifdef FELT
    lines = 0.0;
#endif
#ifdef FLOWING
    // A current would carry them off, and they would hide the foam that marks it.
    lines *= ramp(1.5, 0.5, length(current.xy));
#endif
    // A swimmer lies just under it too, and would be hidden.
    surf *= 0.4 + 0.6 * ramp(1.2, 1.8, distance(position.xz, swimmer.xz));
    foam += surf * (0.5 * ramp(0.2, 0.0, shallows) + 0.3 * ramp(0.04, 0.01, shallows) + 0.66 * lines * lines * ramp(0.8, 0.15, shallows)) * ramp(0.02, 0.05, fluid.a);
    vec3 foam_color = skylight(normal) + sunlight * sun * (0.25 + 0.6 * saturate(dot(normal, SUN)));
#ifdef FALLING
    // Falling water is full of air, and is lit through as much as from the front.
    foam_color = mix(foam_color, skylight(vec3(0.0, 1.0, 0.0)) + 0.62 * sunlight, falling);
    color = mix(color, mix(fluid.rgb, foam_color, 0.4), 0.55 * falling * edge);
#endif
#ifdef FELT
    foam_color *= mix(vec3(1.0), vec3(0.55, 0.7, 0.78), saturate(white * (1.25 - 1.9 * fine.w)));
#endif
    color = mix(color, foam_color * (0.55 + 0.65 * fine.z), foam_cover(foam, lace) * edge);
    color = hazed(color, 0.45 * range);
#endif
    // The meniscus, where the surface meets the lens.
    float from_lens = (1.0 / NEAR - gl_FragCoord.w) / fwidth(gl_FragCoord.w) * pixel.y;
    color = mix(color, fluid.rgb + 0.3 * horizon, 0.8 * ramp(0.007, 0.002, from_lens) * ramp(1.0, 0.3, ahead));
    result = vec4(encode(color), 0.0);
#endif
    // Last, since derivatives are undefined after a discard.
    if (is_cut_away(position.xyz)) discard;
#ifdef CONTESTED
    if (lead < 0.0) discard;
#endif
#ifdef EXCLUSIONS
    if (is_excluded(position.xyz)) discard;
#endif
}
#endif
