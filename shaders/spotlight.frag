// Darkens all but a round pool on the floor.

uniform mat3 toFloor; // from (pixel, 1) to homogeneous coordinates in which the pool is the unit disc
uniform float darkness;

out vec4 fragment;

void main() {
    vec3 at = toFloor * vec3(gl_FragCoord.xy, 1.0);
    float outside = smoothstep(0.45, 1.25, length(at.xy) / max(at.z, 1e-12));
    fragment = vec4(0.0, 0.0, 0.0, darkness * outside);
}
