// Waves that feel the floor, by the rule in `breaking.rs`. FELT is how many there are, at most.

// For each: its wave vector here, its lag in radians, and the factor on its height. WebGL has no arrays of attributes.
layout(location = 3) in vec4 felt_0;
layout(location = 4) in vec4 felt_1;
layout(location = 5) in vec4 felt_2;
layout(location = 6) in vec4 felt_3;
layout(location = 7) in vec4 felt_4;
layout(location = 8) in vec4 felt_5;
layout(location = 9) in vec4 felt_6;
layout(location = 10) in vec4 felt_7;
// Four to a vec4: the least depth that each has crossed.
layout(location = 11) in vec4 shallowest_0;
layout(location = 12) in vec4 shallowest_1;
layout(location = 13) in vec4 floor_depth;
// In deep water, as `waves` has them. Then the steepness of each, and 1 if no pixel shades it.
uniform vec4 felt_waves[FELT];
uniform vec4 felt_forms[FELT];
// The sum of the chop's amplitudes and of its steepness, and the tide.
uniform vec4 chop;
// Which of the `seas` shoals, and its entry there, which holds only its chop.
uniform int surf_sea;
uniform vec4 chop_sea;

struct Surf {
    // As `swell_at` and `unshaded_shape` give them.
    vec3 swell;
    vec4 shape;
    float chop_scale;
    // The waves as one, as a phasor that is 1 long where they break; and its wavenumber.
    vec3 whole;
};

float felt_depth(float charted) {
    return max(charted + chop.z, SWASH_DEPTH);
}

Surf surf_at(vec2 place, float cell) {
    vec4 felt_here[8] = vec4[8](felt_0, felt_1, felt_2, felt_3, felt_4, felt_5, felt_6, felt_7);
    vec4 shallowest[2] = vec4[2](shallowest_0, shallowest_1);
    float limit = BREAKER * felt_depth(floor_depth.x);
    float chop_scale = min(felt_here[0].w, 1.0) * min(CHOP_SHARE * limit / max(chop.x, 1e-9), 1.0);
    limit -= chop.x * chop_scale;

    // Each has its phase at `place`, and its sideways motion over its wavenumber.
    vec4 here[FELT];
    float lean[FELT], energy = 1e-12, steepness = 0.0;
    vec2 whole = vec2(0.0), vector = vec2(0.0);
    for (int index = 0; index < FELT; index++) {
        vec4 deep = felt_waves[index], field = felt_here[index];
        float amplitude = min(deep.w * field.w, REFORMED * felt_depth(shallowest[index >> 2][index & 3]));
        float angle = TAU * fract((dot(deep.xy, place) + deep.z + field.z) / TAU), wavenumber = max(length(field.xy), 1e-9);
        float sideways = amplitude * max(wavenumber / max(length(deep.xy), 1e-9), 1.0) * felt_forms[index].x;
        here[index] = vec4(field.xy, angle, amplitude);
        lean[index] = sideways / wavenumber;
        steepness += sideways * wavenumber;
        whole += amplitude * vec2(cos(angle), sin(angle));
        vector += field.xy * amplitude * amplitude;
        energy += amplitude * amplitude;
    }
    vector /= energy;
    float fullness = length(whole) / limit, leaning = LEAN * smoothstep(0.5, 1.0, fullness);
    float scale = min(1.0 / max(fullness * (1.0 + 2.0 * leaning * leaning / (1.0 + 1.2 * leaning)), 1e-9), 1.0);
    float unfolding = 1.0 / max(steepness * scale + chop.y * chop_scale, 1.0), sway = chop_sea.z;
    vec4 face = vec4(2.0 * vector, 2.0 * atan(whole.y, whole.x + 1e-12) - TAU / 4.0, leaning * scale * length(whole));
    for (int index = 0; index < FELT; index++) {
        here[index].w *= scale;
        lean[index] *= scale * unfolding;
        sway += lean[index] * length(here[index].xy);
    }

    Search search = Search(vec2(0.0), 0.0);
    for (int attempt = 0; attempt < 10; attempt++) {
        Sums sums = no_sums(search);
        for (int index = int(chop_sea.x); index < int(chop_sea.y); index++) {
            vec4 wave = waves[index] * vec4(1.0, 1.0, 1.0, chop_scale);
            add_wave(sums, wave, leans[index >> 2][index & 3] * chop_scale * unfolding, place + search.to_rest);
        }
        for (int index = 0; index < FELT; index++) add_wave(sums, here[index], lean[index], search.to_rest);
        add_wave(sums, face, 0.0, search.to_rest);
        if (step_toward(search, sums, sway) < min(chop_sea.w, 0.05)) break;
    }

    vec4 shape = shape_of(face, 0.0, search.to_rest, 0.5 * cell);
    for (int index = 0; index < FELT; index++) {
        shape += felt_forms[index].y * shape_of(here[index], lean[index], search.to_rest, 0.25 * cell);
    }
    return Surf(vec3(search.to_rest, search.height), shape, chop_scale, vec3(whole / limit, length(vector)));
}
