// One spreading ring of ripples and its patch of foam, added into the map of wakes.

VARYING vec2 from_center;
flat VARYING vec4 ring;

#ifdef VERTEX
layout(location = 0) in vec4 corner;
// The centre in the map's clip space, the map's clip units a metre, and the metres that the ring reaches.
layout(location = 4) in vec4 place;
// The ring's radius and its slope, then the foam's radius and its amount.
layout(location = 5) in vec4 shape;

void main() {
    from_center = corner.xy * place.w;
    ring = shape;
    gl_Position = vec4(place.xy + from_center * place.z, 0.0, 1.0);
}
#else
out vec4 result;

void main() {
    float range = length(from_center) + 1e-4, past = range - ring.x;
    // Shorter, slower ripples trail behind the front.
    float envelope = max(1.0 - past * past * (past > 0.0 ? 8.0 : 1.6), 0.0);
    float slope = ring.y * envelope * envelope * sin(past * (13.0 - 3.0 * past));
    float foam = max(1.0 - range * range / (ring.z * ring.z), 0.0);
    result = vec4(from_center / range * slope, ring.w * foam * foam, 0.0);
}
#endif
