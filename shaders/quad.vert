// A strip of four vertices with no buffer: the parallelogram at a corner with two sides, in clip space.

uniform vec4 corner;
uniform vec4 across;
uniform vec4 down;

out vec2 vUV;

void main() {
    vUV = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = corner + vUV.x * across + vUV.y * down;
}
