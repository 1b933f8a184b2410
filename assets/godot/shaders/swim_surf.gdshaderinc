// The waves of a SwimWater at one vertex. With surf, they follow the rule in swim_breaker.gd.

const float SWASH_DEPTH = 0.3;

uniform int wave_count;
uniform vec4 shapes[64];
uniform vec3 sizes[64];
uniform int swell_count;
uniform int swells[8];
uniform float surf_level;
uniform sampler2D surf_field : filter_nearest;
uniform sampler2D surf_xs : filter_nearest;
uniform sampler2D surf_zs : filter_nearest;

struct Surf {
	vec3 shift;
	vec2 slope;
	float foam;
	// The factor on the waves that are no swells.
	float chop;
};

// A wave that is too short for the grid or the pixels this far away is left out.
float resolved(float wavenumber, float spacing) {
	return 1.0 - smoothstep(1.0, 2.5, wavenumber * spacing);
}

bool is_swell(int wave) {
	bool found = false;
	for (int swell = 0; swell < swell_count; swell++) {
		found = found || swells[swell] == wave;
	}
	return found;
}

// The line before a coordinate, with the fraction of the way to the next.
float locate(sampler2D lines, float at) {
	int low = 0;
	int high = textureSize(lines, 0).x - 1;
	while (high - low > 1) {
		int middle = (low + high) / 2;
		if (texelFetch(lines, ivec2(middle, 0), 0).r <= at) {
			low = middle;
		} else {
			high = middle;
		}
	}
	float from = texelFetch(lines, ivec2(low, 0), 0).r;
	return float(low) + clamp((at - from) / (texelFetch(lines, ivec2(high, 0), 0).r - from), 0.0, 0.999);
}

vec4 baked(vec2 cell, int layer) {
	ivec2 node = ivec2(cell) + ivec2(0, layer * textureSize(surf_zs, 0).x);
	vec2 share = fract(cell);
	vec4 near = mix(texelFetch(surf_field, node, 0), texelFetch(surf_field, node + ivec2(1, 0), 0), share.x);
	vec4 far = mix(texelFetch(surf_field, node + ivec2(0, 1), 0), texelFetch(surf_field, node + ivec2(1, 1), 0), share.x);
	return mix(near, far, share.y);
}

Surf surf_at(vec2 rest, float height, float spacing) {
	vec2 cell = vec2(locate(surf_xs, rest.x), locate(surf_zs, rest.y));
	float tide = height - surf_level;
	float limit = 0.39 * max(baked(cell, swell_count).r + tide, SWASH_DEPTH);
	float chop_height = 1e-9;
	for (int wave = 0; wave < wave_count; wave++) {
		chop_height += is_swell(wave) ? 0.0 : sizes[wave].x;
	}
	Surf surf = Surf(vec3(0.0), vec2(0.0), 0.0, min(baked(cell, 0).w, 1.0) * min(0.4 * limit / chop_height, 1.0));
	limit -= chop_height * surf.chop;

	vec2 sum = vec2(1e-9, 0.0);
	vec2 mean_vector = vec2(0.0);
	float energy = 1e-9;
	float steepness = 0.0;
	for (int swell = 0; swell < swell_count; swell++) {
		vec4 shape = shapes[swells[swell]];
		vec3 size = sizes[swells[swell]];
		vec4 field = baked(cell, swell);
		vec4 depths_crossed = baked(cell, swell_count + (swell + 1) / 4);
		float amplitude = min(size.x * field.w, 0.45 * max(depths_crossed[(swell + 1) % 4] + tide, SWASH_DEPTH));
		float angle = shape.z * dot(shape.xy, rest) + shape.w + field.z;
		float wavenumber = max(length(field.xy), 1e-6);
		float sideways = amplitude * max(wavenumber / shape.z, 1.0) * size.y / max(size.x, 1e-9);
		vec2 level_shift = -field.xy / wavenumber * sideways * sin(angle);
		float share = resolved(wavenumber, spacing);
		surf.shift += vec3(level_shift.x, amplitude * cos(angle), level_shift.y) * share;
		surf.slope -= field.xy * amplitude * sin(angle) * share;
		sum += amplitude * vec2(cos(angle), sin(angle));
		mean_vector += field.xy * amplitude * amplitude;
		energy += amplitude * amplitude;
		steepness += sideways * wavenumber;
	}
	float fullness = length(sum) / limit;
	float lean = 0.4 * smoothstep(0.5, 1.0, fullness);
	float scale = 1.0 / max(fullness * (1.0 + 2.0 * lean * lean / (1.0 + 1.2 * lean)), 1.0);
	float phase = atan(sum.y, sum.x);
	surf.shift.y += lean * length(sum) * sin(2.0 * phase);
	surf.slope += 2.0 * mean_vector / energy * lean * length(sum) * cos(2.0 * phase);
	surf.shift *= scale;
	surf.shift.xz /= max(steepness * scale, 1.0);
	surf.slope *= scale;
	// Foam lingers behind the white water.
	float white = (1.0 - smoothstep(1.2, 1.6, phase)) * smoothstep(-2.6, 0.5, phase);
	surf.foam = smoothstep(0.85, 1.05, fullness) * max(white, 0.35) * smoothstep(0.05, 0.3, length(sum));
	return surf;
}
