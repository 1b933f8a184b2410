// How light passes into, through and out of a fluid. A fluid is a vec4: its colour in depth, and its visibility.

#include "sky_lookup.glsl"

// What has been drawn so far, and its depth.
uniform sampler2D scene;
uniform sampler2D scene_depth;
uniform sampler2D ripples, plain_ripples, plain_noise;
uniform sampler2D glow;
// Slope and foam.
uniform sampler2D wakes;

const vec3 SUN_IN_WATER = normalize(vec3(SUN.x, 1.7 * SUN.y, SUN.z));
// Turns by 37 degrees and keeps a pattern's period, so that layers of one texture do not line up.
const mat2 ASKEW = mat2(4.0, 3.0, -3.0, 4.0);

float scene_ahead(vec2 at) {
    return metres_ahead(textureLod(scene_depth, at, 0.0).r);
}

// For each metre. The colours that a fluid lacks are the ones that it absorbs first.
vec3 extinction(vec4 fluid) {
    vec3 lack = 1.0 - sqrt(fluid.rgb / max(max(fluid.r, fluid.g), max(fluid.b, 1e-4)));
    return (1.5 + 5.5 * lack * lack) / fluid.a;
}

// The factor on light that has come `depth` down through the ripples to `position`.
float caustics(vec3 position, float depth, float sun, float blur) {
    vec2 at = position.xz + anchor.xz + SUN_IN_WATER.xz / SUN_IN_WATER.y * depth;
#if TIER == 0
    float light = texture(plain_ripples, at / 4.0).b;
    #else
    float level = log2(max(blur * RIPPLE_SIDE / 4.0, 1.0 + depth * RIPPLE_SIDE / 2000.0));
    float light = 0.72 * textureLod(ripples, at / 4.0, level).b + 0.42 * textureLod(ripples, ASKEW * at / 32.0, level).b - 0.04;
#endif
    // From afar they would show their tiling.
    sun *= ramp(55.0, 12.0, distance(position, eye));
    return 1.0 + sun * (2.0 * light - 0.42) * ramp(0.0, 0.6, depth) / (1.0 + 0.1 * depth);
}

// Something `depth` under the surface, seen through `path` metres of a fluid that glows with `light`.
vec3 through(vec3 color, vec4 fluid, vec3 light, float path, float depth) {
    float clear = exp(-2.0 * path / fluid.a);
    return color * exp(-extinction(fluid) * (path + 0.6 * depth)) * (0.6 + 0.4 * clear) + light * (1.0 - clear);
}

// The light of the fluid itself, from `depth` under its surface.
vec3 glow_toward(vec3 toward, vec4 fluid, float depth) {
    float up = 0.5 + 0.5 * toward.y, sunward = 0.5 + 0.5 * dot(toward, SUN_IN_WATER);
    vec3 hue = fluid.rgb * (0.3 + 2.3 * up * up + 1.1 * square(square(sunward)));
    hue = mix(hue, hue * vec3(0.6, 0.62, 1.25), square(1.0 - up));
    return hue * (1.0 - 0.3 * gloom) * (0.12 + 0.88 * exp(-0.3 * extinction(fluid) * min(depth, 2.0 * fluid.a)));
}

// That light with sunbeams, around an eye that is under a body's surface.
vec3 glow_at(vec2 at) {
    vec3 bytes = textureLod(glow, at, 0.0).rgb;
    return bytes * bytes;
}

// The same at a `position` on the side view's cut, which is `depth` under the surface.
vec3 section_glow(vec3 position, vec4 fluid, float depth) {
    float along = position.x + anchor.x + SUN_IN_WATER.x / SUN_IN_WATER.y * depth;
    float beam = textureLod(ripples, vec2(along * (40.0 / 1024.0), 0.3), log2(RIPPLE_SIDE / 64.0)).b - 0.24;
    float upward = 0.3 - 0.75 * depth / (depth + 6.0);
    return glow_toward(vec3(0.0, upward, -sqrt(1.0 - upward * upward)), fluid, depth) * (1.0 + 0.9 * beam * ramp(0.0, 1.0, depth) / (1.0 + 0.25 * depth));
}

// The slope of the small ripples at `at`, then a fine and a broad pattern of foam. A pixel spans `blur` metres.
vec4 still_ripples(vec2 at, float blur) {
    vec4 large = texture(ripples, ASKEW * at * (15.0 / 1024.0));
    vec2 slope = (large.rg - 0.5) * ASKEW * 0.16, foam_at = at * (400.0 / 1024.0) + 0.02 * slope;
#if TIER == 0
    // With no mipmaps, these fade out where they would sparkle.
    slope += 0.8 * (texture(plain_ripples, at / 4.0).rg - 0.5) * ramp(0.45, 0.08, blur);
    float foam = mix(texture(plain_noise, foam_at).r, 0.5, ramp(0.02, 0.25, blur));
#else
    slope += 0.8 * (texture(ripples, at / 4.0).rg - 0.5);
    slope += (texture(ripples, at * ASKEW * (180.0 / 1024.0)).rg - 0.5) * transpose(ASKEW) * 0.09;
    float foam = texture(noise, foam_at).r;
#endif
    return vec4(slope, foam, large.a);
}

// The same, carried by a current. Two copies take turns, so that neither is stretched for long.
vec4 flowing_ripples(vec2 at, vec2 flow, float blur) {
    float phase = fract(time * 0.7), share = abs(2.0 * phase - 1.0);
    vec4 first = still_ripples(at - flow * (phase - 0.5) / 0.7, blur);
    vec4 second = still_ripples(at - flow * (fract(phase + 0.5) - 0.5) / 0.7 + 1.7 * saturate(length(flow)), blur);
    vec4 middle = vec4(0.0, 0.0, 0.5, 0.5);
    // Blending two patterns flattens them, so their contrast is put back.
    float contrast = mix(1.0, inversesqrt(share * share + square(1.0 - share)), saturate(length(flow)));
    return middle + (mix(first, second, share) - middle) * contrast;
}

vec3 wake_at(vec2 place) {
    vec2 at = (place - wake_area.xy) * wake_area.z;
    return textureLod(wakes, at, 0.0).rgb * ramp(0.5, 0.4, max(abs(at.x - 0.5), abs(at.y - 0.5)));
}

// What a surface at `position` mirrors: the scene where the picture holds it, and otherwise the sky.
vec3 reflection(vec3 position, vec3 toward, float ahead, float roughness) {
    // Ripples too small to see smear the clouds into the sky.
    vec3 smeared = mix(vec3(0.62, 0.75, 0.91), vec3(0.36, 0.55, 0.84), saturate(2.0 * toward.y));
    vec3 mirrored = mix(sky_toward(toward), smeared, 0.8 * ramp(0.07, 0.19, roughness) * (1.0 - gloom));
    vec3 from = seen_as(position - eye), along = seen_as(toward);
#if TIER == 0
    // A guess at how far off the mirrored thing is, corrected once by what lies there.
    vec3 clip = from + along * (4.0 + ahead);
    float guess = min(scene_ahead(screen_of(clip)), 400.0);
    clip = from + along * max(guess - ahead, 0.0) / max(along.z, 0.05);
    vec2 at = screen_of(clip);
    float there = scene_ahead(at), found = step(ahead + 0.2, guess) * step(abs(there - guess), 0.3 * guess);
    // A guess that hit the limit saw nothing.
    found *= step(guess, 399.0);
#else
    const int STEPS = 12 * TIER;
    float before = 0.0, reach = 0.1 + 0.02 * ahead, found = 0.0;
    float growth = pow(400.0 / (1.0 + 0.1 * ahead), 1.0 / float(STEPS)) + 0.1;
    vec2 at = vec2(0.0);
    for (int index = 0; index < STEPS; index++) {
        vec3 clip = from + along * reach;
        float there = scene_ahead(screen_of(clip));
        if (there < clip.z && clip.z - there < 1.5 * (reach - before) + 0.1) {
            found = step(0.98 * ahead, there);
            break;
        }
        before = reach;
        reach *= growth;
    }
    for (int index = 0; index < 4; index++) {
        float middle = 0.5 * (before + reach);
        vec3 clip = from + along * middle;
        if (scene_ahead(screen_of(clip)) < clip.z) reach = middle; else before = middle;
    }
    vec3 clip = from + along * reach;
    at = screen_of(clip);
#endif
    found *= ramp(0.5, 0.46, max(abs(at.x - 0.5), abs(at.y - 0.5)));
    return decode(mix(mirrored, textureLod(scene, at, 0.0).rgb, found));
}

// A surface from outside: what lies `under` it, what it mirrors, and the sun's glitter.
// `roughness` stands for the ripples that are too small to see. An opaque fluid mirrors as a metal does.
vec3 outside(vec3 under, vec4 fluid, vec3 position, vec3 toward, vec3 normal, float ahead, float roughness, float sun) {
    float facing = max(-dot(toward, normal), 0.0);
    vec3 mirror = reflect(toward, normal);
    // A rough sea shows mostly the faces that lean toward the eye, and those mirror higher sky.
    if (normal.y > 0.5) mirror = normalize(vec3(mirror.x, abs(mirror.y) + roughness * (1.0 - facing), mirror.z));
    float grazing = (1.0 - facing) * (1.0 - 0.75 * roughness);
    float metal = ramp(0.05, 0.02, fluid.a);
    vec3 head_on = mix(vec3(0.025), sqrt(fluid.rgb), metal);
    vec3 fresnel = head_on + (0.9 - head_on) * square(square(grazing)) * grazing;
    vec3 mirrored = reflection(position, mirror, ahead, roughness);
#ifdef METAL
    // A clear sky would make a mirror blue and flat. Greyed and banded, it reads as polished metal.
    float bands = 0.5 + 0.5 * sine_of_turns(vec2(2.2 * mirror.y + 0.6 * mirror.x)).x;
    mirrored = mix(mirrored, vec3(0.3 + 0.6 * dot(mirrored, vec3(0.33))) * (0.12 + 1.7 * bands * bands), 0.75 * metal);
#endif

    float width = 0.00025 + 0.05 * roughness * roughness;
    float glitter = square(width / (width + 1.0 - dot(normal, normalize(SUN - toward))));
    return mix(under * (1.0 - metal), mirrored, fresnel) + sunlight * sun * (1.0 - 0.9 * gloom) * glitter * glitter * (0.0042 / width + 0.35);
}

// A surface from inside: a window on the world `beyond`, ringed by a mirror of the depths.
vec3 inside(vec3 beyond, vec4 fluid, vec3 toward, vec3 outward, float open_sky) {
    float facing = dot(toward, outward);
    // The window is wider than Snell's, so that a swimmer can tell where the surface is.
    float window = smoothstep(0.44, 0.54, facing), rim = ramp(0.75, 0.5, facing);
    vec3 depths = glow_toward(reflect(toward, outward), fluid, 0.0) * (0.9 + 9.0 * square(saturate(facing + 0.1)));
    float sun = square(0.004 / (1.004 - dot(normalize(toward - 0.3 * (outward - vec3(0.0, 1.0, 0.0))), SUN)));
    beyond = mix(beyond, horizon, 0.6 * rim * rim) * 1.25 + 6.0 * sun * open_sky * sunlight * (1.0 - 0.9 * gloom);
    return mix(depths, beyond, 0.02 + 0.98 * window);
}

// How much of a pixel foam covers, from how much foam there is and from its pattern.
float foam_cover(float amount, float pattern) {
    float excess = pattern + 0.68 * amount - 0.82;
    return (0.45 * ramp(-0.04, 0.03, excess) + 0.55 * ramp(0.0, 0.3, excess)) * saturate(0.45 + amount) * ramp(0.0, 0.12, amount);
}
