// A clear sky with a few clouds.
shader_type sky;

#include "swim_common.gdshaderinc"

uniform vec4 zenith : source_color = vec4(0.27, 0.48, 0.85, 1.0);
uniform vec4 horizon : source_color = vec4(0.72, 0.83, 0.94, 1.0);
uniform float clouds : hint_range(0.0, 1.0) = 0.35;

void sky() {
	float height = max(EYEDIR.y, 0.0);
	vec2 at = 1.6 * EYEDIR.xz / (height + 0.12);
	float cloud = noise(at).x + 0.5 * noise(2.3 * at).x + 0.25 * noise(5.1 * at).x + 0.12 * noise(11.0 * at).x;
	cloud = smoothstep(0.0, 0.18, cloud + clouds - 0.62) * smoothstep(0.02, 0.15, height);
	COLOR = mix(mix(zenith.rgb, horizon.rgb, exp(-7.0 * height)), horizon.bbb, cloud);
}
