// A plain solid in a side view. Where the camera's near plane cuts it open, the cut is drawn as a face.
shader_type spatial;
render_mode cull_disabled;

#include "swim_common.gdshaderinc"

uniform vec4 color : source_color;
uniform vec3 size = vec3(1.0);

varying vec3 own_point;
varying vec3 own_normal;
varying vec3 own_eye;

void vertex() {
	own_point = VERTEX;
	own_normal = NORMAL;
	own_eye = (inverse(MODEL_MATRIX) * vec4(CAMERA_POSITION_WORLD, 1.0)).xyz;
}

void fragment() {
	vec3 on_cut = mix(own_eye, own_point, near_point(SCREEN_UV, INV_PROJECTION_MATRIX).z / VERTEX.z);
	vec2 at = FRONT_FACING ? across(own_point - size / 2.0, own_normal) : (on_cut - size / 2.0).xy;
	vec3 shade = LINEAR(color.rgb) * metre_grid(at, 0.3);
	if (!FRONT_FACING && (IN_SHADOW_PASS || any(greaterThan(abs(on_cut), size / 2.0)))) {
		discard;
	}
	ALBEDO = FRONT_FACING ? SHOWN(shade) : vec3(0.0);
	EMISSION = FRONT_FACING ? vec3(0.0) : SHOWN(0.6 * shade);
	SPECULAR = FRONT_FACING ? 0.5 : 0.0;
	ROUGHNESS = 0.85;
	DEPTH = FRONT_FACING ? FRAGCOORD.z : 0.9999;
}
