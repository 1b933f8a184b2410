// The view and the light. Positions are relative to the render origin, and colours are linear.

uniform mat4 clip_from_world;
// From (x, y, 1) in clip space to the ray that goes one metre ahead.
uniform mat3 rays;
uniform vec3 eye;
// The render origin modulo 1024 m. Every pattern repeats within that, so moving the origin moves none.
uniform vec3 anchor;
// The water clock. Every rate is a whole number of cycles an hour.
uniform float time;
uniform vec2 pixel;
// Foam, then broad, middling and fine noise.
uniform sampler2D noise;

const float TAU = 6.28318531;
const vec3 SUNLIGHT = vec3(1.0, 0.92, 0.76) * 0.98;
const vec3 HORIZON = vec3(0.56, 0.72, 0.88);

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float ramp(float from, float to, float x) { return saturate((x - from) / (to - from)); }

// Bytes hold the square root of a colour whose highlights are rolled off: ready to show, and reversible.
vec3 encode(vec3 color) {
    vec3 over = max(color - 0.7, 0.0);
    return sqrt(clamp(color, 0.0, 0.7) + 0.3 * over / (over + 0.3));
}

vec3 decode(vec3 bytes) {
    vec3 color = bytes * bytes;
    vec3 over = max(color - 0.7, 0.0);
    return color - over + 0.3 * over / (0.32 - over);
}

vec3 skylight(vec3 normal) {
    return mix(vec3(0.30, 0.29, 0.26), vec3(0.33, 0.42, 0.56), 0.5 + 0.5 * normal.y);
}

vec3 hazed(vec3 color, float range) {
    return mix(color, HORIZON, 0.62 * range / (range + 1800.0));
}

// Metres ahead of the eye, from a depth buffer's value.
float metres_ahead(float depth) {
    return NEAR / max(1.0 - depth, 1e-7);
}

vec3 ray_at(vec2 screen) {
    return rays * vec3(2.0 * screen - 1.0, 1.0);
}

vec3 rotate(vec4 turn, vec3 v) {
    return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v);
}

// From 0 to 1, and unlike its neighbours'.
float dither(vec2 at) {
    return fract(52.9829189 * fract(dot(at, vec2(0.06711056, 0.00583715))));
}
