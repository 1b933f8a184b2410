// The waves that queries see, and the wind's finer waves on top of them.

// The wave vector, the phase at the render origin, and the amplitude.
uniform vec4 waves[MOST_WAVES];
// Four to a vec4: each wave's sideways motion over its wavenumber.
uniform vec4 leans[MOST_WAVES / 4];
// For the body and for those that it blends into: the first wave, the one past the last, the
// furthest that they move water sideways, and the step of the search that counts as none.
uniform vec4 seas[3];
// How many of the first two seas' waves, from the first on, are shaded in each pixel instead.
uniform vec2 shaded_counts;

// Finds the water that is over `place` by Newton's method, as a query does.
// Gives the way from `place` to where that water rests, and its height.
vec3 swell_at(vec2 place, vec4 sea) {
    vec2 to_rest = vec2(0.0);
    float height = 0.0;
    for (int attempt = 0; attempt < 12 && sea.y > sea.x; attempt++) {
        vec2 miss = to_rest, gradient = vec2(0.0);
        vec3 stretch = vec3(1.001, 1.001, 0.0);
        height = 0.0;
        for (int index = int(sea.x); index < int(sea.y); index++) {
            vec4 wave = waves[index];
            vec2 lean = wave.xy * leans[index >> 2][index & 3];
            float angle = TAU * fract((dot(wave.xy, place + to_rest) + wave.z) / TAU);
            float sine = sin(angle), cosine = cos(angle);
            miss -= lean * sine;
            stretch -= lean.xyx * wave.xyy * cosine;
            height += wave.w * cosine;
            gradient -= wave.xy * wave.w * sine;
        }
        vec2 stride = (stretch.z * miss.yx - stretch.yx * miss) / max(stretch.x * stretch.y - stretch.z * stretch.z, 1e-4);
        vec2 next = to_rest + stride;
        next *= min(1.0, sea.z / max(length(next), 1e-9));
        height += dot(gradient, next - to_rest);
        to_rest = next;
        if (length(stride) < sea.w) break;
    }
    return vec3(to_rest, height);
}

// The shape, as `shaded_shape` gives it, of the other waves that cells of `cell` metres can show.
vec4 unshaded_shape(vec2 rest, vec4 sea, float shaded, float cell) {
    vec4 shape = vec4(0.0);
    for (int index = int(sea.x + shaded); index < int(sea.y); index++) {
        vec4 wave = waves[index];
        float wavenumber = length(wave.xy), crowding = leans[index >> 2][index & 3] * wavenumber * wavenumber;
        vec2 turn = sine_of_turns((dot(wave.xy, rest) + wave.z) / TAU + vec2(0.0, 0.25)) * saturate(1.5 - 0.5 * cell * wavenumber);
        shape += vec4(-wave.xy * wave.w * turn.x, crowding * turn.y, -crowding * turn.x);
    }
    return shape;
}
