#include "screen.glsl"
#ifdef FRAGMENT
#include "common.glsl"
#include "sky_lookup.glsl"

void main() {
    vec3 toward = normalize(ray_at(screen));
    vec4 seen = sky_toward(toward);
    float sun = square(0.0005 / (1.0003 - dot(toward, SUN))) * (0.3 + 0.7 * seen.a);
    result = vec4(seen.rgb + sun * vec3(1.0, 0.9, 0.7), 0.0);
}
#endif
