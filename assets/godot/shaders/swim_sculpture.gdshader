// A rock or a coral, stretched to its size and given the grain of stone.
shader_type spatial;

#include "swim_common.gdshaderinc"

uniform vec4 color : source_color;
uniform vec3 size = vec3(1.0);

varying vec3 own_point;
varying vec3 own_normal;

void vertex() {
	VERTEX *= size / 2.0;
	NORMAL = normalize(NORMAL / size);
	own_point = VERTEX;
	own_normal = NORMAL;
}

void fragment() {
	vec2 at = across(own_point, own_normal);
	float grain = 1.0 + 0.3 * noise(at * 0.8).x + 0.2 * noise(at * 5.0).x;
	ALBEDO = SHOWN(LINEAR(color.rgb) * COLOR.r * grain);
	ROUGHNESS = 0.9;
}
