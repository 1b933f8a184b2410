// The vertex stage of a pass over a whole target, at the far plane.

VARYING vec2 screen;

#ifdef VERTEX
layout(location = 0) in vec4 corner;

void main() {
    screen = 0.5 + 0.5 * corner.xy;
    gl_Position = vec4(corner.xy, 1.0, 1.0);
}
#else
out vec4 result;
#endif
