VARYING float height;
#ifdef VERTEX
layout(location = 0) in vec4 corner;
void main() { gl_Position = corner; height = corner.y * 0.5 + 0.5; }
#else
out vec4 result;
void main() { result = vec4(mix(vec3(0.1, 0.4, 0.5), vec3(0.6, 0.8, 1.0), height), 1.0); }
#endif
