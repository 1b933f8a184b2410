// The waves that queries see, and the wind's finer waves on top of them.

// `wave_at` is a wave's vector, its phase at the render origin, and its amplitude. `lean_at` is its sideways motion over
// its wavenumber, and those are stored four to a vec4.
#ifdef WAVE_TEXTURE
// A row of the first, and a row of the second.
uniform sampler2D wave_texture;
vec4 wave_at(int index) { return texelFetch(wave_texture, ivec2(index, 0), 0); }
float lean_at(int index) { return texelFetch(wave_texture, ivec2(index >> 2, 1), 0)[index & 3]; }
#else
uniform vec4 waves[MAX_UNIFORM_WAVES];
uniform vec4 leans[MAX_UNIFORM_WAVES / 4];
vec4 wave_at(int index) { return waves[index]; }
float lean_at(int index) { return leans[index >> 2][index & 3]; }
#endif
// For the body and for those that it blends into: the first wave, the one past the last, the
// furthest that they move water sideways, and the step of the search that counts as none.
uniform vec4 seas[3];
// How many of the first two seas' waves, from the first on, are shaded in each pixel instead.
uniform vec2 shaded_counts;

// The way from a place to where the water over it rests, and that water's height, as far as they are known.
struct Search { vec2 to_rest; float height; };
struct Sums { vec2 miss, gradient; vec3 stretch; float height; };

Sums no_sums(Search search) {
    return Sums(search.to_rest, vec2(0.0), vec3(1.001, 1.001, 0.0), 0.0);
}

void add_wave(inout Sums sums, vec4 wave, float lean, vec2 rest) {
    float angle = TAU * fract((dot(wave.xy, rest) + wave.z) / TAU);
    float sine = sin(angle), cosine = cos(angle);
    sums.miss -= wave.xy * lean * sine;
    sums.stretch -= wave.xyx * lean * wave.xyy * cosine;
    sums.height += wave.w * cosine;
    sums.gradient -= wave.xy * wave.w * sine;
}

// One step of Newton's method, which goes no further than `sway` from the place. Gives the step's length.
float step_toward(inout Search search, Sums sums, float sway) {
    vec3 stretch = sums.stretch;
    vec2 stride = (stretch.z * sums.miss.yx - stretch.yx * sums.miss) / max(stretch.x * stretch.y - stretch.z * stretch.z, 1e-4);
    vec2 next = search.to_rest + stride;
    next *= min(1.0, sway / max(length(next), 1e-9));
    search = Search(next, sums.height + dot(sums.gradient, next - search.to_rest));
    return length(stride);
}

// Finds the water that is over `place`, as a query does. Gives the way to where it rests, and its height.
vec3 swell_at(vec2 place, vec4 sea) {
    Search search = Search(vec2(0.0), 0.0);
    for (int attempt = 0; attempt < 12 && sea.y > sea.x; attempt++) {
        Sums sums = no_sums(search);
        for (int index = int(sea.x); index < int(sea.y); index++) {
            add_wave(sums, wave_at(index), lean_at(index), place + search.to_rest);
        }
        if (step_toward(search, sums, sea.z) < sea.w) break;
    }
    return vec3(search.to_rest, search.height);
}

// One wave's shape, as `shaded_shape` gives it, if cells of `cell` metres can show it.
vec4 shape_of(vec4 wave, float lean, vec2 rest, float cell) {
    float wavenumber = length(wave.xy), crowding = lean * wavenumber * wavenumber;
    vec2 turn = sine_of_turns((dot(wave.xy, rest) + wave.z) / TAU + vec2(0.0, 0.25)) * saturate(1.5 - 0.5 * cell * wavenumber);
    return vec4(-wave.xy * wave.w * turn.x, crowding * turn.y, -crowding * turn.x);
}

// The shape of the waves that no pixel shades.
vec4 unshaded_shape(vec2 rest, vec4 sea, float shaded, float cell) {
    vec4 shape = vec4(0.0);
    for (int index = int(sea.x + shaded); index < int(sea.y); index++) {
        shape += shape_of(wave_at(index), lean_at(index), rest, cell);
    }
    return shape;
}

#ifdef FELT
#include "surf.glsl"
#define SEA_AT(place, sea, surf) (sea == surf_sea ? surf.swell : swell_at(place, seas[sea]))
#else
#define SEA_AT(place, sea, surf) swell_at(place, seas[sea])
#endif
