// The side view's cut through the terrain. Flag: WATER for its cut through a body of water.

#include "common.glsl"

// W is the depth under the surface.
VARYING vec4 position;
flat VARYING vec4 fluid;

#ifdef VERTEX
layout(location = 0) in vec4 vertex;
layout(location = 1) in vec4 vertex_fluid;

void main() {
    position = vertex;
    fluid = vertex_fluid;
    gl_Position = clip_from_world * vec4(vertex.xyz, 1.0);
}

#elif defined(WATER)
#include "optics.glsl"

out vec4 result;

void main() {
    vec2 screen = gl_FragCoord.xy * pixel;
    vec4 seen = texelFetch(scene, ivec2(gl_FragCoord.xy), 0);
    float ahead = min(scene_ahead(screen), 4000.0), cut_ahead = eye.z - position.z;
    vec3 ray = ray_at(screen);
    float path = max(ahead - cut_ahead, 0.0) * length(ray);
    float depth = max(position.w - ray.y * (ahead - cut_ahead), 0.0);

    vec3 color = decode(seen.rgb) * caustics(eye + ray * ahead, depth, seen.a, 2.0 * pixel.y * ahead);
    // Even what touches the cut is tinted, or the water around the swimmer would not show.
    color = through(color, fluid, section_glow(position.xyz, fluid, position.w), path + 0.07 * fluid.a, 0.3 * min(depth, position.w));
    float line = ramp(3.5, 1.5, position.w / fwidth(position.w));
    color = mix(color, 0.35 * fluid.rgb + horizon, 0.75 * line);
    result = vec4(encode(color) + (dither(gl_FragCoord.xy) - 0.5) / 255.0, 0.0);
}

#else
out vec4 result;

void main() {
    vec2 at = position.xy + anchor.xy;
    vec4 patches = texture(noise, at / vec2(32.0, 8.0)) - 0.5;
    vec3 earth = vec3(0.16, 0.11, 0.075) * (1.0 + 0.7 * patches.b + 0.4 * patches.a) * (0.55 + 0.45 * exp(-0.4 * position.w));
    result = vec4(encode(mix(vec3(0.5, 0.39, 0.24), earth, ramp(0.08, 0.2, position.w + 0.15 * patches.a))), 0.0);
}
#endif
