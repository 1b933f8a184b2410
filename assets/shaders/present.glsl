// Scales the finished picture to the viewport.

#include "screen.glsl"
#ifdef FRAGMENT
uniform sampler2D picture;

void main() {
    result = texture(picture, screen);
}
#endif
