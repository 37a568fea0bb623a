// A soft shadow on a rectangle of the floor.

uniform sampler2DShadow shadowMap;
uniform mat3 toShadow; // from (u, v, 1)
uniform float radius;  // of the penumbra, in the map
uniform float density;

in vec2 vUV;
out vec4 fragment;

void main() {
    fragment = vec4(0.0, 0.0, 0.0, density * (1.0 - litSoftly(shadowMap, toShadow * vec3(vUV, 1.0), radius, 10)));
}
