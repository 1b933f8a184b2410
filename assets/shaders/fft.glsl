// The inverse FFT of a wind sea, with its cascades stacked in one texture. A texel is two complex
// numbers, which end as four real ones: height, crowding, and slope along X and Z.
// Flags: EVOLVE for the spectrum at one time, BUTTERFLY for one Stockham step, neither to copy a cascade out.

#include "screen.glsl"
#ifdef FRAGMENT
uniform sampler2D source;
// The wave vector, and the whole turns that the wave makes in an hour.
uniform sampler2D wave_vectors;
uniform int whole_seconds;
uniform float part_second;
// The length of the transforms that this step completes, and 0 or 1 for along X or Z.
uniform int span;
uniform int axis;
uniform int cascade;

vec2 times(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

vec2 turned_by(float turns) {
    return vec2(cos(6.28318531 * turns), sin(6.28318531 * turns));
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
#if defined(EVOLVE)
    // The amplitudes of the waves that travel along the wave vector and against it.
    vec4 amplitudes = texelFetch(source, texel, 0);
    vec3 wave = texelFetch(wave_vectors, texel, 0).xyz;
    // Whole seconds are folded in integers, which keeps the phase exact late in the hour.
    vec2 turn = turned_by(fract((float((int(wave.z) * whole_seconds) % 3600) + wave.z * part_second) / 3600.0));
    vec2 height = 0.5 * (times(amplitudes.xy, turn * vec2(1.0, -1.0)) + times(amplitudes.zw * vec2(1.0, -1.0), turn));
    result = vec4(times(height, vec2(1.0, length(wave.xy))), times(height, vec2(-wave.y, wave.x)));
#elif defined(BUTTERFLY)
    ivec2 along = ivec2(1 - axis, axis);
    int index = (axis == 0 ? texel.x : texel.y) & (FFT_SIDE - 1);
    ivec2 even = texel + along * (((index & -span) >> 1) + (index & (span / 2 - 1)) - index);
    vec4 odd = texelFetch(source, even + along * (FFT_SIDE / 2), 0);
    vec2 twiddle = turned_by(float(index & (span - 1)) / float(span));
    result = texelFetch(source, even, 0) + vec4(times(odd.xy, twiddle), times(odd.zw, twiddle));
#else
    result = texelFetch(source, texel + ivec2(0, cascade * FFT_SIDE), 0);
#endif
}
#endif
