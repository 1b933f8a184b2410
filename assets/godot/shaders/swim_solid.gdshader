// A plain solid, with a grid of one metre that counts from its top.
shader_type spatial;

#include "swim_common.gdshaderinc"

uniform vec4 color : source_color;
uniform vec3 size = vec3(1.0);

varying vec3 own_point;
varying vec3 own_normal;

void vertex() {
	own_point = VERTEX - size / 2.0;
	own_normal = NORMAL;
}

void fragment() {
	ALBEDO = SHOWN(LINEAR(color.rgb) * metre_grid(across(own_point, own_normal), 0.3));
	ROUGHNESS = 0.85;
}
