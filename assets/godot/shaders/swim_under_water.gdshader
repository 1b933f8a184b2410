// The view from under water: colours fade with distance and depth, and caustics play on what is near.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_test_disabled, depth_draw_never;

#include "swim_optics.gdshaderinc"

uniform float surface;
// A side view shows the water in section, under the surface alone.
uniform bool is_section;

void vertex() {
	POSITION = vec4(VERTEX.xy, 0.5, 1.0);
}

void fragment() {
	vec3 seen = seen_at(SCREEN_UV, INV_PROJECTION_MATRIX);
	vec3 point = (INV_VIEW_MATRIX * vec4(seen, 1.0)).xyz;
	float depth = max(surface - point.y, 0.0);
	float facing_up = abs(normalize(cross(dFdx(point), dFdy(point))).y);
	vec3 start = near_point(SCREEN_UV, INV_PROJECTION_MATRIX);
	float path = distance(start, seen);
	// The face of a cut solid lies at the start, and is in no water.
	if (is_section && (path < 0.05 || (INV_VIEW_MATRIX * vec4(start, 1.0)).y > surface)) {
		discard;
	}
	vec3 light = LINEAR(textureLod(screen, SCREEN_UV, 0.0).rgb) * transmitted(0.3 * depth);
	light *= mix(1.0, caustics(point, depth), 0.3 + 0.9 * facing_up);
	float upward = normalize(point - CAMERA_POSITION_WORLD).y;
	ALBEDO = SHOWN(mix(glow(upward), light, transmitted(0.55 * path + 2.0 * float(is_section))));
}
