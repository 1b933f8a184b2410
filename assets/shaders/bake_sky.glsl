// The sky and its clouds, in the projection that `sky_toward` reads. Alpha is the brightness of an overcast sky.

#include "screen.glsl"
#include "common.glsl"
#ifdef FRAGMENT
#include "random.glsl"

float cloud(vec2 at) {
    return fractal_noise(at + 40.0, 256.0, 5) + 0.55 * gradient_noise(0.31 * at + 13.0, 256.0) - 0.2;
}

void main() {
    vec2 disc = (2.0 * screen - 1.0) / 0.98;
    disc /= max(length(disc), 1.0);
    vec3 toward = vec3(2.0 * disc.x, 1.0 - dot(disc, disc), 2.0 * disc.y) / (1.0 + dot(disc, disc));
    float up = max(toward.y, 0.0), sunward = max(dot(toward, SUN), 0.0);

    vec3 color = mix(vec3(0.055, 0.20, 0.60), vec3(0.20, 0.46, 0.86), exp(-2.6 * up));
    color = mix(color, horizon, exp(-9.0 * up));
    color += sunlight * (0.10 * pow(sunward, 5.0) + 0.3 * pow(sunward, 70.0));

    vec2 at = 1.5 * toward.xz / (up + 0.2);
    float density = cloud(at);
    float cover = smoothstep(0.0, 0.3, density) * smoothstep(0.015, 0.14, up);
    // Thick cloud is in shade, and more so where there is more cloud toward the sun and the zenith.
    float beyond = cloud(at + 0.1 * SUN.xz - 0.07 * toward.xz);
    float lit = saturate(0.85 + 1.7 * (density - beyond) - 0.7 * density);
    vec3 clouds = mix(vec3(0.52, 0.61, 0.76), vec3(1.15, 1.1, 1.04), lit);
    float bank = cloud(0.6 * at + 0.3 * density), bank_beyond = cloud(0.6 * at + 0.3 * beyond + 0.08 * SUN.xz);
    float overcast = 0.115 - 0.11 * bank + 0.22 * (bank - bank_beyond) + (0.15 + 0.6 * smoothstep(0.0, 0.6, -bank)) * pow(sunward, 5.0);
    overcast = mix(max(overcast, 0.05), 0.42, exp(-10.0 * up));
    result = vec4(encode(mix(color, mix(clouds, horizon, exp(-9.0 * up)), 0.95 * cover)), encode(vec3(1.14 * overcast)).g);
}
#endif
