// Noise for the textures that are generated. Each repeats after `period` cells.

vec2 random(vec2 cell, float period) {
    // Not `mod`, whose inexact division lets mod(x, x) be x. Cells are whole numbers, so the half changes nothing else.
    vec2 wrapped = cell - period * floor((cell + 0.5) / period);
    uvec2 bits = uvec2(wrapped + 17.0 * period) * uvec2(1597334673u, 3812015801u);
    uint mixed = (bits.x ^ bits.y) * 1597334673u;
    mixed ^= mixed >> 15;
    return vec2((mixed * uvec2(2246822519u, 3266489917u)) >> 8) / 16777216.0;
}

// From about -0.7 to 0.7.
float gradient_noise(vec2 at, float period) {
    vec2 cell = floor(at), within = at - cell;
    vec2 ease = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    float sum = 0.0;
    for (int index = 0; index < 4; index++) {
        vec2 corner = vec2(index & 1, index >> 1), share = mix(1.0 - ease, ease, corner);
        sum += share.x * share.y * dot(2.0 * random(cell + corner, period) - 1.0, within - corner);
    }
    return 1.4 * sum;
}

float fractal_noise(vec2 at, float period, int octaves) {
    float sum = 0.0, scale = 1.0;
    for (int octave = 0; octave < octaves; octave++, scale *= 2.0) {
        sum += gradient_noise(at * scale + 0.37 * float(octave), period * scale) / scale;
    }
    return sum;
}

// The distances to the two nearest of some scattered points, which circle as `turns` grows.
vec2 nearest_points(vec2 at, float period, float turns) {
    vec2 cell = floor(at), nearest = vec2(8.0);
    for (int index = 0; index < 9; index++) {
        vec2 other = cell + vec2(index % 3, index / 3) - 1.0;
        vec2 swing = abs(2.0 * fract(random(other, period) + turns) - 1.0);
        float range = distance(at, other + 0.15 + 0.7 * swing * swing * (3.0 - 2.0 * swing));
        nearest = vec2(min(nearest.x, range), min(nearest.y, max(nearest.x, range)));
    }
    return nearest;
}
