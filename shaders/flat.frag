// One colour. Features: CUTOUT (nothing where the texture is mostly clear).

uniform vec4 color;
#ifdef CUTOUT
uniform sampler2D baseMap;
in vec2 vUV;
#endif

out vec4 fragment;

void main() {
#ifdef CUTOUT
    if (texture(baseMap, vUV).a < 0.5) {
        discard;
    }
#endif
    fragment = color;
}
