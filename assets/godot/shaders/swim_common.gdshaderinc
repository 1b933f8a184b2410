// What several of the add-on's shaders need.

// The Compatibility renderer gives and takes colours in sRGB, and the others in linear light.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
#define LINEAR(color) pow(max(color, vec3(0.0)), vec3(2.2))
#define SHOWN(color) pow(max(color, vec3(0.0)), vec3(1.0 / 2.2))
#define CLIP_DEPTH(depth) (depth * 2.0 - 1.0)
#else
#define LINEAR(color) (color)
#define SHOWN(color) (color)
#define CLIP_DEPTH(depth) (depth)
#endif

// Where the line of sight through this place on the screen starts, in the view's axes. A side view starts far ahead.
vec3 near_point(vec2 uv, mat4 view_from_clip) {
	vec4 point = view_from_clip * vec4(uv * 2.0 - 1.0, 1.0, 1.0);
	return point.xyz / point.w;
}

float hash(vec2 cell) {
	vec3 mixed = fract(cell.xyx * vec3(0.1031, 0.1030, 0.0973));
	mixed += dot(mixed, mixed.yzx + 33.33);
	return fract((mixed.x + mixed.y) * mixed.z);
}

// Value noise from -0.5 to 0.5, followed by its gradient.
vec3 noise(vec2 at) {
	vec2 cell = floor(at);
	vec2 within = at - cell;
	vec2 eased = within * within * (3.0 - 2.0 * within);
	float first = hash(cell);
	vec2 edges = vec2(hash(cell + vec2(1.0, 0.0)), hash(cell + vec2(0.0, 1.0))) - first;
	float twist = hash(cell + 1.0) - first - edges.x - edges.y;
	float value = first + dot(edges, eased) + twist * eased.x * eased.y;
	return vec3(value - 0.5, (edges + twist * eased.yx) * 6.0 * within * (1.0 - within));
}

// The factor on a colour for a grid of one metre, which fades with distance.
float metre_grid(vec2 at, float strength) {
	vec2 blur = fwidth(at) + 1e-5;
	vec2 lines = clamp((0.014 - abs(fract(at + 0.5) - 0.5)) / blur + 0.5, 0.0, 1.0) * min(0.05 / blur, 1.0);
	float chequer = mod(floor(at.x) + floor(at.y), 2.0) - 0.5;
	float nearness = 1.0 - smoothstep(0.1, 0.5, max(blur.x, blur.y));
	return 1.0 - strength * nearness * (max(lines.x, lines.y) + 0.26 * chequer);
}

// The two coordinates of a point that lie across a face with this normal.
vec2 across(vec3 point, vec3 normal) {
	vec3 facing = abs(normal);
	if (facing.y >= max(facing.x, facing.z)) {
		return point.xz;
	}
	return facing.x > facing.z ? point.zy : point.xy;
}
