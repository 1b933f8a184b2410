// The view and the light. Positions are relative to the render origin, and colours are linear.

// Declares a uniform that fragments read. It must stand where both stages see it. llvmpipe takes as long
// over one number of a uniform as over ten multiplications, so there the vertex stage hands it on instead.
#if !defined(LLVMPIPE) || TIER > 0
#define SHARED(type, name) uniform type name
#elif defined(VERTEX)
#define SHARED(type, name) uniform type name; flat out type name##_handed; type name##_unused = (name##_handed = name)
#else
#define SHARED(type, name) flat in type name##_handed; type name = name##_handed
#endif

uniform mat4 clip_from_world;
// From (x, y, 1) in clip space to the ray that goes one metre ahead.
SHARED(mat3, rays);
SHARED(vec3, eye);
// The render origin modulo 1024 m. Every pattern repeats within that, so moving the origin moves none.
SHARED(vec3, anchor);
// The water clock. Every rate is a whole number of cycles an hour.
SHARED(float, time);
SHARED(vec2, pixel);
// From 0 under a clear sky to 1 in a gale, and the light that goes with it.
SHARED(float, gloom);
SHARED(vec3, sunlight);
SHARED(vec3, horizon);
// The corner of the map of wakes, and one over its side.
SHARED(vec3, wake_area);
// With the flag CUT, whatever has a greater Z than this is cut away.
uniform float cut;
// Foam, then broad, middling and fine noise.
uniform sampler2D noise;

const float TAU = 6.28318531;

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
    return mix(color, horizon, 0.62 * range / (range + 1800.0));
}

// Metres ahead of the eye, from a depth buffer's value.
float metres_ahead(float depth) {
    return NEAR / max(1.0 - depth, 1e-7);
}

bool is_cut_away(vec3 position) {
#if defined(CUT) && !defined(UNCUT) && !defined(GHOST)
    return position.z > cut;
#else
    return false;
#endif
}

vec3 ray_at(vec2 screen) {
    return rays * vec3(2.0 * screen - 1.0, 1.0);
}

// A vector in the axes of `rays`. For a point from the eye, that is its clip position and its metres ahead.
vec3 seen_as(vec3 v) {
    return v * rays / vec3(dot(rays[0], rays[0]), dot(rays[1], rays[1]), 1.0);
}

vec2 screen_of(vec3 seen) {
    return 0.5 + 0.5 * seen.xy / max(seen.z, 1e-3);
}

vec3 rotate(vec4 turn, vec3 v) {
    return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v);
}

// Near enough to sin(TAU * turns) for shading, and far cheaper without a GPU.
vec2 sine_of_turns(vec2 turns) {
    vec2 x = 1.0 - 2.0 * fract(turns);
    x = 4.0 * x * (1.0 - abs(x));
    return x * (0.775 + 0.225 * abs(x));
}

// From 0 to 1, and unlike its neighbours'.
float dither(vec2 at) {
    return fract(52.9829189 * fract(dot(at, vec2(0.06711056, 0.00583715))));
}
