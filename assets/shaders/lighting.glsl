// Sun, sky and shadow on a solid surface.

// Two cascades side by side. The far one is the near one scaled and shifted.
uniform sampler2DShadow shadows;
SHARED(mat4, near_shadow_from_world);
SHARED(vec4, far_shadow_from_near);
// One texel of a cascade: as a part of its side, and in metres in the near one.
SHARED(vec2, shadow_texel);

float sunlit(vec3 position, vec3 normal) {
    vec3 near = (near_shadow_from_world * vec4(position, 1.0)).xyz;
    float is_far = step(0.96, max(abs(near.x), abs(near.y)));
    // Stepping off the surface by a texel or two keeps it from shading itself.
    near += mat3(near_shadow_from_world) * (normal + 0.5 * SUN)
        * shadow_texel.y * mix(1.5, 1.5 / far_shadow_from_near.w, is_far);
    vec3 at = mix(near, near * far_shadow_from_near.w + far_shadow_from_near.xyz, is_far);
    float outside = ramp(0.85, 0.98, max(abs(at.x), abs(at.y))) * is_far;
    at = 0.5 + 0.5 * clamp(at, -0.995, 0.995);
    at.x = 0.5 * (at.x + is_far);
#if TIER == 0
    float light = texture(shadows, at);
#else
    vec3 reach = vec3(0.5, 1.0, 0.0) * shadow_texel.x;
    float light = 0.25 * (texture(shadows, at + reach * vec3(0.9, 0.3, 0.0)) + texture(shadows, at + reach * vec3(-0.3, 0.9, 0.0))
        + texture(shadows, at - reach * vec3(0.9, 0.3, 0.0)) + texture(shadows, at - reach * vec3(-0.3, 0.9, 0.0)));
#endif
    return max(light, outside);
}

// As bytes. Alpha is how much sun falls there, which is where water will put caustics.
vec4 shade(vec3 albedo, vec3 position, vec3 normal, float gloss) {
    vec3 to_eye = eye - position;
    float range = length(to_eye);
    to_eye /= range;
    float sun = saturate(dot(normal, SUN)) * sunlit(position, normal);
    // Light from the side away from the sun keeps shaded faces apart.
    float fill = 0.13 * saturate(dot(normal, vec3(-0.3, 0.1, -0.95)));
    vec3 color = albedo * (skylight(normal) + sunlight * (sun + fill));
    float highlight = square(0.03 / (1.03 - dot(normal, normalize(to_eye + SUN))));
    color += gloss * (sunlight * sun * 0.5 * highlight + horizon * 0.22 * square(square(1.0 - abs(dot(normal, to_eye)))));
    return vec4(encode(hazed(color, range)), sun * (0.6 + 0.7 * normal.y) * (1.0 - 0.7 * gloom));
}

#ifdef FRAGMENT
// The factor on a colour for a metre grid: lines, and a faint chequer that outlasts them with distance.
float metre_grid(vec2 at, float strength) {
    vec2 blur = fwidth(at) + 1e-5;
    vec2 to_line = abs(fract(at + 0.5) - 0.5);
    vec2 lines = clamp((0.014 - to_line) / blur + 0.5, 0.0, 1.0) * clamp(0.05 / blur, 0.0, 1.0);
    vec2 sides = clamp((abs(fract(0.5 * at + 0.25) - 0.5) - 0.25) * 4.0 / blur, -1.0, 1.0) * clamp(1.5 - 2.0 * blur, 0.0, 1.0);
    return 1.0 - strength * (max(lines.x, lines.y) * ramp(0.5, 0.1, max(blur.x, blur.y)) + 0.13 * sides.x * sides.y);
}
#endif
