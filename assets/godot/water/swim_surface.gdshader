shader_type spatial;
render_mode cull_disabled, world_vertex_coords, depth_draw_always;

uniform vec4 color : source_color;
uniform float level;
uniform int wave_count;
uniform vec4 shapes[64];
uniform vec3 sizes[64];
uniform int corner_count;
uniform vec2 corners[128];

varying vec2 rest;
varying vec2 place;

// A wave that is too short for the grid or the pixels this far away is left out.
float share(float wavenumber, float spacing) {
	return 1.0 - smoothstep(1.0, 2.5, wavenumber * spacing);
}

void vertex() {
	vec2 grid = UV * 2.0 - 1.0;
	rest = round(CAMERA_POSITION_WORLD.xz) + grid * (20.0 + 2000.0 * pow(abs(grid), vec2(6.0)));
	float spacing = 0.3 + 0.1 * distance(rest, CAMERA_POSITION_WORLD.xz) * dot(grid, grid);
	VERTEX = vec3(rest.x, level, rest.y);
	for (int index = 0; index < wave_count; index++) {
		vec4 shape = shapes[index];
		vec2 size = sizes[index].xy * share(shape.z, spacing);
		float angle = shape.z * dot(shape.xy, rest) + shape.w;
		VERTEX.xz -= shape.xy * size.y * sin(angle);
		VERTEX.y += size.x * cos(angle);
	}
	place = VERTEX.xz;
}

void fragment() {
	bool is_inside = corner_count == 0;
	for (int index = 0; index < corner_count; index++) {
		vec2 a = corners[index];
		vec2 b = corners[(index + 1) % corner_count];
		if ((a.y > place.y) != (b.y > place.y) && place.x < mix(a.x, b.x, (place.y - a.y) / (b.y - a.y))) {
			is_inside = !is_inside;
		}
	}
	float spacing = 2.0 * length(fwidth(rest));
	// Ripples, so that still water shows motion too.
	vec2 slope = 0.025 * share(5.0, spacing) * sin(rest.yx * 4.1 + 1.7 * sin(rest * 1.3 + TIME) + TIME);
	for (int index = 0; index < wave_count; index++) {
		vec4 shape = shapes[index];
		float angle = shape.z * dot(shape.xy, rest) + shape.w;
		slope -= shape.xy * sizes[index].x * shape.z * sin(angle) * share(shape.z, spacing);
	}
	if (!is_inside) {
		discard;
	}
	NORMAL = normalize((VIEW_MATRIX * vec4(-slope.x, 1.0, -slope.y, 0.0)).xyz);
	float grazing = pow(max(1.0 - abs(dot(NORMAL, VIEW)), 0.0), 3.0);
	ALBEDO = color.rgb * (1.0 - 0.85 * grazing);
	ALPHA = mix(0.6, 1.0, grazing);
	ROUGHNESS = 0.08;
}
