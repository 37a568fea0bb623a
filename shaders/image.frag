// A stretched image.

uniform sampler2D baseMap;

in vec2 vUV;
out vec4 fragment;

void main() {
    fragment = texture(baseMap, vUV);
}
