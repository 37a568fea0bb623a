// A rounded box, filled or hollow, or a glyph when its radius is negative.

uniform sampler2D baseMap;
uniform float sharpness; // fragments across one pixel of the picture

in vec2 vLocal;
flat in vec4 vShape;
in vec4 vColor;

out vec4 fragment;

void main() {
    float coverage;
    if (vShape.z < 0.0) {
        coverage = texelFetch(baseMap, ivec2(vLocal), 0).r;
    } else {
        vec2 beyond = abs(vLocal) - vShape.xy;
        float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - vShape.z;
        if (vShape.w > 0.0) {
            outside = abs(outside) - vShape.w;
        }
        coverage = clamp(0.5 - outside * sharpness, 0.0, 1.0);
    }
    fragment = vColor * coverage;
}
