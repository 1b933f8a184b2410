uniform sampler2D sky;

// As bytes. Below the horizon it is the horizon's colour.
vec4 sky_toward(vec3 toward) {
    return textureLod(sky, 0.5 + 0.49 * toward.xz / max(1.0 + toward.y, length(toward.xz) + 1e-5), 0.0);
}
