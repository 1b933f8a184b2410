// Fog and caustics on the pixels whose rays start under a body's surface.

#include "screen.glsl"
#include "common.glsl"

SHARED(vec4, fluid);
// The plane that touches the surface over the eye: its normal, and the eye's height above it.
SHARED(vec4, surface_plane);
// The eye's depth below the still surface.
SHARED(float, eye_depth);

#ifdef FRAGMENT
#include "optics.glsl"

void main() {
    vec4 seen = texelFetch(scene, ivec2(gl_FragCoord.xy), 0);
    float depth_value = texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r;
    gl_FragDepth = depth_value;
    float ahead = min(metres_ahead(depth_value), 4000.0);
    vec3 ray = ray_at(screen);
    float path = ahead * length(ray), depth = max(eye_depth - ray.y * ahead, 0.0);

    vec3 color = decode(seen.rgb) * caustics(eye + ray * ahead, depth, seen.a, 2.0 * pixel.y * path);
    color = encode(through(color, fluid, glow_at(screen), path, max(depth - 0.7 * eye_depth, 0.0))) + (dither(gl_FragCoord.xy) - 0.5) / 255.0;

    // A ray that meets the surface is drawn over by it. Any other stays on one side, so it is
    // tested a little past the near plane, where the plane's small error cannot change the answer.
    bool is_under = dot(surface_plane, vec4(ray * min(ahead, 2.0 * NEAR), 1.0)) < 0.0;
    result = is_under ? vec4(color, 0.0) : seen;
}
#endif
