// A plain prop, with a frame and planks on its flat faces and bands on its round ones, which show how it turns.
shader_type spatial;

#include "swim_common.gdshaderinc"

uniform vec4 color : source_color;
uniform vec3 size = vec3(1.0);

varying vec3 own_point;
varying vec3 own_normal;

void vertex() {
	own_point = VERTEX;
	own_normal = NORMAL;
}

void fragment() {
	vec2 at = across(own_point, own_normal);
	vec2 reach = across(size / 2.0, own_normal);
	vec3 facing = abs(own_normal);
	bool is_flat = max(facing.x, max(facing.y, facing.z)) > 0.9999;
	vec2 to_edge = reach - abs(at);
	float along = 4.0 * (is_flat ? (reach.x > reach.y * 1.01 ? at.y : at.x) : own_point.y);
	float seam = (1.0 - smoothstep(0.03, 0.06 + fwidth(along), abs(fract(along) - 0.5))) * step(fwidth(along), 0.3);
	bool is_frame = is_flat && min(to_edge.x, to_edge.y) < min(0.16 * min(reach.x, reach.y), 0.1);
	ALBEDO = color.rgb * (is_frame ? 0.8 : 1.0 - 0.14 * seam);
	ROUGHNESS = 0.6;
}
