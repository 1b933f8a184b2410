// How light passes into, through and out of a fluid. A fluid is a vec4: its colour in depth, and its visibility.

#include "sky_lookup.glsl"

// What has been drawn so far, and its depth.
uniform sampler2D scene;
uniform sampler2D scene_depth;
uniform sampler2D ripples;
// Slope and foam, over the square whose corner and inverse side are in `wake_area`.
uniform sampler2D wakes;
uniform vec3 wake_area;

const vec3 SUN_IN_WATER = normalize(vec3(SUN.x, 1.7 * SUN.y, SUN.z));
// Turns by 37 degrees and keeps a pattern's period, so that layers of one texture do not line up.
const mat2 ASKEW = mat2(4.0, 3.0, -3.0, 4.0);

float scene_ahead(vec2 at) {
    return metres_ahead(textureLod(scene_depth, at, 0.0).r);
}

// For each metre. The colours that a fluid lacks are the ones that it absorbs first.
vec3 extinction(vec4 fluid) {
    vec3 lack = 1.0 - sqrt(fluid.rgb / max(max(fluid.r, fluid.g), max(fluid.b, 1e-4)));
    return (1.7 + 6.5 * lack * lack) / fluid.a;
}

// The factor on light that has come `depth` down through the ripples to `position`.
float caustics(vec3 position, float depth, float sun, float blur) {
    vec2 at = position.xz + anchor.xz + SUN_IN_WATER.xz / SUN_IN_WATER.y * depth;
    float level = log2(max(blur * RIPPLE_SIDE / 4.0, 1.0 + depth * RIPPLE_SIDE / 2000.0));
    float light = textureLod(ripples, at / 4.0, level).b;
#if TIER > 0
    light = 0.72 * light + 0.42 * textureLod(ripples, ASKEW * at / 32.0, level).b - 0.04;
#endif
    return 1.0 + sun * (2.6 * light - 0.62) * ramp(0.0, 0.5, depth) / (1.0 + 0.06 * depth);
}

// Something `depth` under the surface, seen through `path` metres of a fluid that glows with `glow`.
vec3 through(vec3 color, vec4 fluid, vec3 glow, float path, float depth) {
    float clear = exp(-2.0 * path / fluid.a);
    return color * exp(-extinction(fluid) * (path + 0.6 * depth)) * (0.6 + 0.4 * clear) + glow * (1.0 - clear);
}

// The light of the fluid itself, from `depth` under its surface.
vec3 glow_toward(vec3 toward, vec4 fluid, float depth) {
    float up = 0.5 + 0.5 * toward.y, sunward = 0.5 + 0.5 * dot(toward, SUN_IN_WATER);
    vec3 hue = fluid.rgb * (0.3 + 2.3 * up * up + 1.1 * square(square(sunward)));
    hue = mix(hue, hue * vec3(0.6, 0.62, 1.25), square(1.0 - up));
    return hue * (0.12 + 0.88 * exp(-0.3 * extinction(fluid) * min(depth, 2.0 * fluid.a)));
}

// The factor on that light for sunbeams, from the ripples above a few points along the ray.
float sunbeams(vec3 toward, float path, float depth) {
    const int STEPS = 2 + 3 * TIER;
    float sum = 0.0;
    for (int index = 0; index < STEPS; index++) {
        float along = 2.5 + 7.0 * (float(index) + 0.5) / float(STEPS);
        vec3 point = toward * along;
        float below = depth - point.y;
        vec2 at = eye.xz + anchor.xz + point.xz + SUN_IN_WATER.xz / SUN_IN_WATER.y * below;
        float beam = textureLod(ripples, at / 16.0, log2(RIPPLE_SIDE / 64.0)).b - 0.24;
        sum += beam * ramp(0.0, 3.0, path - along) * ramp(0.0, 1.0, below) / (1.0 + 0.15 * abs(below));
    }
    return 1.0 + 0.75 * sum * inversesqrt(float(STEPS));
}

// The slope of the small ripples at `at`, and foam's pattern there.
vec3 still_ripples(vec2 at) {
    vec2 slope = texture(ripples, at / 4.0).rg - 0.5;
    slope = 0.8 * slope + (texture(ripples, ASKEW * at * (15.0 / 1024.0)).rg - 0.5) * ASKEW * 0.16;
#if TIER > 0
    slope += (texture(ripples, at * ASKEW * (180.0 / 1024.0)).rg - 0.5) * transpose(ASKEW) * 0.09;
#endif
    return vec3(slope, texture(noise, at / 4.0 + 0.02 * slope).r);
}

// The same, carried by a current. Two copies take turns, so that neither is stretched for long.
vec3 flowing_ripples(vec2 at, vec2 flow) {
    float phase = fract(time * 0.7), share = abs(2.0 * phase - 1.0);
    vec3 first = still_ripples(at - flow * (phase - 0.5) / 0.7);
    vec3 second = still_ripples(at - flow * (fract(phase + 0.5) - 0.5) / 0.7 + 1.7 * saturate(length(flow)));
    vec3 middle = vec3(0.0, 0.0, 0.5);
    // Blending two patterns flattens them, so their contrast is put back.
    float contrast = mix(1.0, inversesqrt(share * share + square(1.0 - share)), saturate(length(flow)));
    return middle + (mix(first, second, share) - middle) * contrast;
}

vec3 wake_at(vec2 place) {
    vec2 at = (place - wake_area.xy) * wake_area.z;
    return textureLod(wakes, at, 0.0).rgb * ramp(0.5, 0.4, max(abs(at.x - 0.5), abs(at.y - 0.5)));
}

// What a surface at `position` mirrors: the scene where the picture holds it, and otherwise the sky.
vec3 reflection(vec3 position, vec3 toward, float ahead) {
    vec3 mirrored = sky_toward(toward).rgb;
    vec4 from = clip_from_world * vec4(position, 1.0), along = clip_from_world * vec4(toward, 0.0);
#if TIER == 0
    // One guess, that what is mirrored is about as far again, does for hills and banks.
    vec4 clip = from + along * (6.0 + 1.5 * ahead);
    vec2 at = 0.5 + 0.5 * clip.xy / max(clip.w, 1e-3);
    float there = scene_ahead(at), found = step(ahead + 1.0, there) * step(there, 4.0 * clip.w);
#else
    const int STEPS = 12 * TIER;
    float before = 0.0, reach = 0.1 + 0.02 * ahead, found = 0.0;
    float growth = pow(400.0 / (1.0 + 0.1 * ahead), 1.0 / float(STEPS)) + 0.1;
    vec2 at = vec2(0.0);
    for (int index = 0; index < STEPS; index++) {
        vec4 clip = from + along * reach;
        float there = scene_ahead(0.5 + 0.5 * clip.xy / max(clip.w, 1e-3));
        if (there < clip.w && clip.w - there < 1.5 * (reach - before) + 0.1) {
            found = step(0.98 * ahead, there);
            break;
        }
        before = reach;
        reach *= growth;
    }
    for (int index = 0; index < 4; index++) {
        float middle = 0.5 * (before + reach);
        vec4 clip = from + along * middle;
        if (scene_ahead(0.5 + 0.5 * clip.xy / max(clip.w, 1e-3)) < clip.w) reach = middle; else before = middle;
    }
    vec4 clip = from + along * reach;
    at = 0.5 + 0.5 * clip.xy / max(clip.w, 1e-3);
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
    mirror = normalize(vec3(mirror.x, abs(mirror.y) + roughness * (1.0 - facing), mirror.z));
    float grazing = (1.0 - facing) * (1.0 - 0.75 * roughness);
    vec3 head_on = mix(vec3(0.025), sqrt(fluid.rgb), ramp(0.05, 0.02, fluid.a));
    vec3 fresnel = head_on + (0.9 - head_on) * square(square(grazing)) * grazing;
    float metal = ramp(0.05, 0.02, fluid.a);
    vec3 mirrored = reflection(position, mirror, ahead);
    mirrored = mix(mirrored, vec3(dot(mirrored, vec3(0.45, 0.4, 0.15))) * (0.45 + 1.3 * square(1.0 - mirror.y)), 0.8 * metal);

    float width = 0.00025 + 0.05 * roughness * roughness;
    float glitter = square(width / (width + 1.0 - dot(normal, normalize(SUN - toward))));
    return mix(under * (1.0 - metal), mirrored, fresnel) + SUNLIGHT * sun * glitter * glitter * (0.0042 / width + 0.35);
}

// A surface from inside: a window on the world `beyond`, ringed by a mirror of the depths.
vec3 inside(vec3 beyond, vec4 fluid, vec3 toward, vec3 outward) {
    float facing = dot(toward, outward);
    // The window is wider and softer than Snell's, so that a swimmer can tell where the surface is.
    float window = smoothstep(0.3, 0.62, facing);
    vec3 depths = glow_toward(reflect(toward, outward), fluid, 0.0) * (1.3 + 3.5 * saturate(facing));
    float sun = square(0.012 / (1.012 - dot(normalize(toward - 0.33 * outward), SUN)));
    return mix(depths, beyond * 1.15 + 0.1 + 5.0 * sun * SUNLIGHT, 0.03 + 0.97 * window);
}

// How much of a pixel foam covers, from how much foam there is and from its pattern.
float foam_cover(float amount, float pattern) {
    return smoothstep(0.0, 0.3, pattern + 1.05 * amount - 1.0) * saturate(0.45 + amount) * ramp(0.0, 0.12, amount);
}
