#include "screen.glsl"
#include "common.glsl"
#ifdef FRAGMENT
#include "sky_lookup.glsl"

void main() {
    vec3 toward = normalize(ray_at(screen));
    float sun = square(0.0005 / (1.0003 - dot(toward, SUN))) * (1.0 - gloom);
    result = vec4(sky_toward(toward) + sun * vec3(1.0, 0.9, 0.7), 0.0);
}
#endif
