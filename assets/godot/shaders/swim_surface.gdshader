// The surface of a SwimWater or a SwimRiver, from above and from below.
shader_type spatial;
render_mode cull_disabled, world_vertex_coords, depth_draw_always, shadows_disabled;

#include "swim_optics.gdshaderinc"
#include "swim_surf.gdshaderinc"

uniform bool is_river;
uniform float level;
uniform vec2 current;
uniform int corner_count;
uniform vec2 corners[128];
// Each takes the world into a dry box, which lies within half a unit of the origin.
uniform int pocket_count;
uniform mat4 pockets[8];
// The X and Z of each whirlpool, its radius and its speed.
uniform int vortex_count;
uniform vec4 vortices[4];

varying vec3 point;
varying vec2 rest;
varying vec2 broad_slope;
varying vec2 flow;
varying float foam;
varying float wave_share;

void vertex() {
	float spacing = 0.3;
	broad_slope = vec2(0.0);
	flow = current;
	foam = 0.0;
	wave_share = 1.0;
	if (is_river) {
		VERTEX.y += level;
		broad_slope = -NORMAL.xz / NORMAL.y;
		flow += UV;
		foam = max(UV2.x, smoothstep(0.1, 1.2, length(broad_slope)));
		wave_share = UV2.y;
	} else {
		vec2 grid = UV * 2.0 - 1.0;
		vec2 away = grid * (24.0 + 90.0 * grid * grid + 4000.0 * pow(abs(grid), vec2(14.0)));
		VERTEX.xz = round(CAMERA_POSITION_WORLD.xz) + away;
		VERTEX.y = MODEL_MATRIX[3].y + level;
		spacing = 0.25 + length(away) * (0.025 + 0.12 * pow(max(abs(grid.x), abs(grid.y)), 10.0));
	}
	rest = VERTEX.xz;
	if (swell_count > 0) {
		Surf surf = surf_at(rest, VERTEX.y, spacing);
		VERTEX += surf.shift;
		broad_slope = surf.slope;
		foam = surf.foam;
		wave_share = surf.chop;
	}
	for (int wave = 0; wave < wave_count; wave++) {
		vec4 shape = shapes[wave];
		vec2 size = sizes[wave].xy * (is_swell(wave) ? 0.0 : wave_share * resolved(shape.z, spacing));
		float angle = shape.z * dot(shape.xy, rest) + shape.w;
		VERTEX.xz -= shape.xy * size.y * sin(angle);
		VERTEX.y += size.x * cos(angle);
	}
	point = VERTEX;
}

bool has_water(vec3 at) {
	bool is_inside = corner_count == 0;
	for (int index = 0; index < corner_count; index++) {
		vec2 a = corners[index];
		vec2 b = corners[(index + 1) % corner_count];
		if ((a.y > at.z) != (b.y > at.z) && at.x < mix(a.x, b.x, (at.z - a.y) / (b.y - a.y))) {
			is_inside = !is_inside;
		}
	}
	for (int index = 0; index < pocket_count; index++) {
		vec3 within = abs((pockets[index] * vec4(at, 1.0)).xyz);
		is_inside = is_inside && max(within.x, max(within.y, within.z)) > 0.5;
	}
	return is_inside;
}

// A pattern for foam, and the slope of the ripples.
vec3 ripples(vec2 at, float spacing) {
	const mat2 TURN = mat2(vec2(0.8, 0.6), vec2(-0.6, 0.8));
	vec3 broad = noise(0.9 * at + TIME * vec2(0.25, 0.15));
	vec3 middle = noise(2.3 * (TURN * at) - TIME * vec2(0.3, 0.55)) * resolved(5.0, spacing);
	vec3 fine = noise(6.1 * at + TIME * vec2(-0.7, 0.6)) * resolved(12.0, spacing);
	vec2 slope = 0.07 * broad.yz * resolved(1.2, spacing) + 0.07 * (middle.yz * TURN) + 0.04 * fine.yz;
	return vec3(0.35 * broad.x + 0.5 * middle.x + 0.45 * fine.x, slope);
}

// Ripples that drift with the current. Two copies fade in by turns, so that neither is stretched for long.
vec3 drifting_ripples(vec2 at, vec2 velocity, float spacing) {
	float cycle = fract(0.5 * TIME);
	float share = abs(2.0 * cycle - 1.0);
	vec3 first = ripples(at - velocity * (2.0 * cycle - 1.0), spacing);
	vec3 second = ripples(at + 7.3 - velocity * (2.0 * fract(cycle + 0.5) - 1.0), spacing);
	return mix(first, second, share) * inversesqrt(1.0 - 2.0 * share * (1.0 - share));
}

float whirlpool_foam(vec2 at) {
	float total = 0.0;
	for (int index = 0; index < vortex_count; index++) {
		vec4 vortex = vortices[index];
		vec2 away = (at - vortex.xy) / vortex.z;
		float turn = atan(away.y, away.x) + vortex.w / vortex.z * 2.0 * TIME;
		float arms = sin(3.0 * turn - sign(vortex.w) * 6.0 * log(length(away) + 0.05));
		total += smoothstep(0.0, 1.0, arms) * (1.0 - smoothstep(0.3, 1.0, length(away))) * min(abs(vortex.w), 0.8);
	}
	return total;
}

void fragment() {
	float spacing = length(fwidth(rest));
	vec3 detail = drifting_ripples(rest + point.y * vec2(0.3, 0.4), flow, spacing);
	vec2 slope = broad_slope + detail.yz * (1.0 + 0.2 * min(length(flow), 4.0));
	for (int wave = 0; wave < wave_count; wave++) {
		vec4 shape = shapes[wave];
		float amplitude = is_swell(wave) ? 0.0 : sizes[wave].x * wave_share * resolved(shape.z, 2.0 * spacing);
		slope -= shape.xy * amplitude * shape.z * sin(shape.z * dot(shape.xy, rest) + shape.w);
	}
	if (!has_water(point)) {
		discard;
	}
	vec3 ray = normalize(point - CAMERA_POSITION_WORLD);
	// Far off, the waves that are too small to draw show the eye their near sides.
	vec2 unseen = ray.xz * 0.12 * smoothstep(0.2, 3.0, spacing) * float(FRONT_FACING);
	vec3 up = normalize(vec3(-slope.x - unseen.x, 1.0, -slope.y - unseen.y));

	// What is behind the surface is bent by it, unless that would show something that is in front.
	vec3 behind = seen_at(SCREEN_UV, INV_PROJECTION_MATRIX);
	float gap = distance(behind, VERTEX);
	vec2 bent = SCREEN_UV + (slope - broad_slope) * 0.35 * min(gap, 1.5) / max(length(VERTEX), 2.0);
	vec3 behind_bent = seen_at(bent, INV_PROJECTION_MATRIX);
	bool is_bent = behind_bent.z < VERTEX.z;
	behind = is_bent ? behind_bent : behind;
	vec3 seen = LINEAR(textureLod(screen, is_bent ? bent : SCREEN_UV, 0.0).rgb);
	float shore = 0.55 * (1.0 - smoothstep(0.0, 0.35, gap * max(abs(ray.y), 0.25)));
	float amount = max(max(foam, shore), whirlpool_foam(point.xz));
	// Thin foam is a lace, which far off is too fine to draw.
	float lace = smoothstep(0.0, 0.45, 1.2 * amount - 0.1 - 2.6 * abs(detail.x));
	float white = mix(amount * amount, lace, resolved(4.0, spacing));

	if (FRONT_FACING) {
		vec3 bed = (INV_VIEW_MATRIX * vec4(behind, 1.0)).xyz;
		float depth = max(point.y - bed.y, 0.0);
		vec3 through = transmitted(0.7 * distance(behind, VERTEX) + 0.7 * depth);
		float reflected = 0.02 + 0.6 * pow(1.0 - clamp(dot(up, -ray), 0.0, 1.0), 5.0);
		vec3 refracted = seen * mix(1.0, caustics(bed, depth), resolved(3.0, spacing)) * through;
		NORMAL = (VIEW_MATRIX * vec4(up, 0.0)).xyz;
		ALBEDO = SHOWN(mix(LINEAR(color.rgb) * (1.0 - through) * (1.0 - reflected), vec3(0.9), white));
		EMISSION = SHOWN(refracted * (1.0 - reflected) * (1.0 - white));
		ROUGHNESS = mix(0.1 + 0.12 * smoothstep(0.2, 3.0, spacing), 0.9, white);
		SPECULAR = 0.3;
	} else {
		// From below, the world above shows within a cone, and the rest mirrors the water.
		float window = smoothstep(0.45, 0.72, dot(up, ray));
		vec3 mirrored = glow(0.6) * (1.0 + 4.0 * dot(slope - broad_slope, ray.xz));
		vec3 above = mix(mix(mirrored, seen, 0.15 + 0.85 * window), vec3(0.6), 0.6 * white);
		ALBEDO = vec3(0.0);
		float path = distance(near_point(SCREEN_UV, INV_PROJECTION_MATRIX), VERTEX);
		EMISSION = SHOWN(mix(glow(ray.y), above, transmitted(0.7 * path)));
		SPECULAR = 0.0;
		ROUGHNESS = 1.0;
	}
}
