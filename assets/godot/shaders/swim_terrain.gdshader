// Terrain, raised by its height map, and coloured by its slope and its height above the water.
shader_type spatial;

#include "swim_common.gdshaderinc"

uniform sampler2D heights : filter_nearest;
// The height above the water, and how far inland the ground looks, each from -1 to 3 metres.
uniform sampler2D shore : filter_linear, repeat_disable, hint_default_white;

varying vec3 point;
varying float upward;

float height_at(ivec2 node) {
	return texelFetch(heights, clamp(node, ivec2(0), textureSize(heights, 0) - 1), 0).r;
}

void vertex() {
	vec2 nodes = vec2(textureSize(heights, 0));
	ivec2 node = ivec2(round(VERTEX.xz + (nodes - 1.0) / 2.0));
	VERTEX.y = height_at(node);
	float along_x = height_at(node + ivec2(1, 0)) - height_at(node - ivec2(1, 0));
	float along_z = height_at(node + ivec2(0, 1)) - height_at(node - ivec2(0, 1));
	NORMAL = normalize(vec3(-along_x, 2.0, -along_z));
	UV = (vec2(node) + 0.5) / nodes;
	upward = NORMAL.y;
	point = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
	vec2 water = texture(shore, UV).rg * 4.0 - 1.0;
	// Shifting by height keeps the noise from smearing down cliffs.
	vec2 at = point.xz + point.y * vec2(0.25, -0.25);
	vec3 patches = 0.7 * vec3(noise(at / 7.0).x, noise(at / 2.1).x, noise(at * 1.4).x);

	vec3 sand = vec3(0.76, 0.63, 0.42) * (1.0 + 0.12 * patches.y + 0.1 * patches.z);
	float wet = (1.0 - smoothstep(0.1, 0.2, water.x + 0.1 * patches.y)) * smoothstep(-0.7, 0.0, water.x);
	sand *= mix(vec3(1.0), vec3(0.7, 0.67, 0.63), wet);
	vec3 grass = mix(vec3(0.065, 0.17, 0.05), vec3(0.21, 0.3, 0.08), clamp(0.5 + dot(patches, vec3(1.1, 0.5, 0.2)), 0.0, 1.0));
	float strata = abs(fract(0.5 * point.y + 1.2 * patches.x) - 0.5);
	vec3 rock = vec3(0.31, 0.275, 0.235) * (0.85 + 0.6 * strata + 0.4 * patches.y + 0.25 * patches.z);

	vec3 ground = mix(sand, grass, smoothstep(1.75, 2.0, water.y + dot(patches, vec3(0.9, 0.5, 0.2))));
	ground = mix(rock, ground, smoothstep(0.74, 0.77, upward + 0.14 * patches.y + 0.05 * patches.z));
	ALBEDO = SHOWN(ground * metre_grid(point.xz, 0.14));
	ROUGHNESS = 1.0 - 0.5 * wet;
	SPECULAR = 0.2;
}
