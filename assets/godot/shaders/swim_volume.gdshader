// The skin of a SwimVolume, whose ripples run with its stream.
shader_type spatial;
render_mode cull_disabled;

#include "swim_common.gdshaderinc"

uniform vec4 color : source_color;
uniform vec3 drift;

void fragment() {
	vec3 point = (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz - drift * TIME;
	vec3 facing = (INV_VIEW_MATRIX * vec4(NORMAL, 0.0)).xyz;
	vec2 at = across(point, facing);
	vec2 slope = 0.1 * noise(1.3 * at + 0.4 * TIME).yz + 0.06 * noise(3.7 * at - 0.6 * TIME).yz;
	NORMAL = normalize(NORMAL + TANGENT * slope.x + BINORMAL * slope.y);
	float grazing = pow(1.0 - abs(dot(NORMAL, VIEW)), 2.0);
	ALBEDO = mix(color.rgb * 1.3, vec3(0.8, 0.92, 1.0), 0.5 * grazing);
	ALPHA = FRONT_FACING ? mix(0.45, 0.9, grazing) : 0.25;
	ROUGHNESS = 0.1;
}
