// The light that a glowing material gives off, for surface.vert. Features: TEXTURE.

uniform vec4 color;
uniform sampler2D baseMap;

in vec2 vUV;
out vec4 fragment;

void main() {
    fragment = color;
#ifdef TEXTURE
    fragment *= texture(baseMap, vUV);
#endif
}
