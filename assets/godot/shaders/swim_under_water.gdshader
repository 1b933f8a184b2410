// The view from under water: colours fade with distance and depth, and caustics play on what is near.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_test_disabled, depth_draw_never;

#include "swim_optics.gdshaderinc"

uniform float surface;

void vertex() {
	POSITION = vec4(VERTEX.xy, 0.5, 1.0);
}

void fragment() {
	vec3 seen = seen_at(SCREEN_UV, INV_PROJECTION_MATRIX);
	vec3 point = (INV_VIEW_MATRIX * vec4(seen, 1.0)).xyz;
	float depth = max(surface - point.y, 0.0);
	vec3 light = LINEAR(textureLod(screen, SCREEN_UV, 0.0).rgb) * caustics(point, depth) * transmitted(0.15 * depth);
	float upward = normalize(point - CAMERA_POSITION_WORLD).y;
	ALBEDO = SHOWN(mix(glow(upward), light, transmitted(0.55 * length(seen))));
}
