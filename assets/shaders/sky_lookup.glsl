uniform sampler2D sky;

// As bytes. Below the horizon it is the horizon's colour.
vec3 sky_toward(vec3 toward) {
    vec4 skies = textureLod(sky, 0.5 + 0.49 * toward.xz / max(1.0 + toward.y, length(toward.xz) + 1e-5), 0.0);
    return mix(skies.rgb, skies.a * vec3(0.866, 0.935, 1.0), gloom);
}
