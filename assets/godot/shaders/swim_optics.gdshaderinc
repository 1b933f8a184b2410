// How water changes the light that passes through it.

#include "swim_common.gdshaderinc"

uniform vec4 color : source_color;
uniform float visibility = 18.0;
uniform sampler2D screen : hint_screen_texture, filter_linear;
uniform sampler2D depths : hint_depth_texture, filter_nearest;

// The opaque point that is drawn at this place on the screen, in the view's axes.
vec3 seen_at(vec2 uv, mat4 view_from_clip) {
	vec4 point = view_from_clip * vec4(uv * 2.0 - 1.0, CLIP_DEPTH(textureLod(depths, uv, 0.0).r), 1.0);
	return point.xyz / point.w;
}

// The share of each colour that crosses this many metres. The water's own colour lasts longest.
vec3 transmitted(float metres) {
	vec3 own = LINEAR(color.rgb);
	vec3 hue = sqrt(own / max(max(own.r, own.g), max(own.b, 1e-4)));
	return exp(-metres / visibility * (2.2 + 5.0 * (1.0 - hue)));
}

// The factor on the light at a point this deep, where ripples gather the sun into moving lines.
float caustics(vec3 point, float depth) {
	vec2 at = 1.6 * point.xz + point.y * vec2(0.8, 0.6);
	at += 0.35 * noise(0.7 * at + 0.2 * TIME).yz;
	float apart = noise(at + TIME * vec2(0.3, 0.2)).x - noise(1.3 * at.yx - TIME * vec2(0.25, 0.35)).x;
	float lines = pow(1.0 - min(2.5 * abs(apart), 1.0), 5.0);
	return 1.0 + (1.1 * lines - 0.15) * smoothstep(0.0, 0.5, depth) * exp(-0.18 * depth);
}

// The light that the water itself sends to an eye in it, which looks this much upward.
vec3 glow(float upward) {
	return LINEAR(color.rgb) * vec3(0.9, 0.9, 1.1) * (0.9 + 0.7 * upward);
}
