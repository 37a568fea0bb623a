// The overlays' shapes, in the picture's pixels.

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 local;
layout(location = 2) in vec4 shape;
layout(location = 3) in vec4 color;

uniform mat4 toClip;

out vec2 vLocal;
flat out vec4 vShape;
out vec4 vColor;

void main() {
    gl_Position = toClip * vec4(position, 0.0, 1.0);
    vLocal = local;
    vShape = shape;
    vColor = vec4(color.rgb, 1.0) * color.a;
}
