// The side of a body that nothing holds in, seen from outside. Flags: FELT, METAL and EXCLUSIONS.

#include "common.glsl"

VARYING vec3 position;
// The outward direction, then the metres up to the surface and down to the bottom.
VARYING vec4 face;

SHARED(vec4[2], fluids);
// About how far a ray goes before it comes out of the body's other side.
SHARED(float, breadth);

#ifdef VERTEX
#include "swell.glsl"

layout(location = 0) in vec4 vertex;
layout(location = 1) in vec4 vertex_strengths;
layout(location = 2) in vec4 vertex_face;
uniform vec3 offset;

void main() {
    position = vertex.xyz + offset;
#ifdef FELT
    Surf surf = surf_at(position.xz, 0.0);
#endif
    for (int sea = 0; sea < 3; sea++) position.y += SEA_AT(position.xz, sea, surf).z * vertex_strengths[sea];
    face = vertex_face;
    gl_Position = clip_from_world * vec4(position, 1.0);
}

#else
#include "optics.glsl"
#include "exclusions.glsl"

out vec4 result;

void main() {
    vec2 screen = gl_FragCoord.xy * pixel;
    float ahead = 1.0 / gl_FragCoord.w, range = distance(position, eye), blur = 2.0 * pixel.y * range;
    vec3 toward = (position - eye) / range, outward = vec3(face.x, 0.0, face.y), fixed_at = position + anchor;
    vec4 fluid = fluids[0];
    vec2 tilt = 0.25 * still_ripples(vec2(fixed_at.x + fixed_at.z, fixed_at.y), blur).xy;
    vec3 normal = normalize(outward + vec3(-face.y * tilt.x, tilt.y, face.x * tilt.x));

    float gap = (scene_ahead(screen) - ahead) * range / ahead;
    vec2 bent = screen + tilt * 0.45 * min(gap, 2.5) / (ahead + 2.0);
    bent = scene_ahead(bent) > ahead ? bent : screen;
    vec4 seen = textureLod(scene, bent, 0.0);
    float way_out = min(breadth, (toward.y > 0.0 ? face.z : face.w) / max(abs(toward.y), 1e-3));
    float path = min(gap, way_out), is_wet = step(gap, way_out + 0.04), depth = max(face.z - toward.y * path, 0.0);

    vec3 color = decode(seen.rgb) * caustics(position + toward * path, depth, seen.a * is_wet, blur);
    color = through(color, fluid, 0.85 * fluid.rgb, path + 0.08 * fluid.a, depth * is_wet);
    color = outside(color, fluid, position, toward, normal, ahead, 0.02, 1.0);
    // Light catches the rim, which is what shows the shape of clear water.
    color = mix(color, skylight(normal) + 0.7 * sunlight, 0.35 * ramp(0.02 + blur, 0.0, face.z));
    result = vec4(encode(hazed(color, 0.45 * range)), 0.0);
    // Last, since derivatives are undefined after a discard.
    if (is_cut_away(position)) discard;
#ifdef EXCLUSIONS
    if (is_excluded(position)) discard;
#endif
}
#endif
