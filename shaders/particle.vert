// One particle for each instance, as a strip of SEGMENTS quads along its length.
// Features: PETAL or LEAF (a curled sheet), SNOW (faces the eye), STREAK (a ribbon along a curve, facing the eye).

layout(location = 0) in vec4 place;  // size in w
layout(location = 1) in vec4 along;  // opacity in w
layout(location = 2) in vec4 across; // variety in w

uniform mat4 toClip;
uniform mat3 fromEye;
uniform vec4 eye;        // a point, or with w = 0 the direction to it
uniform float pixelSize; // for each unit of clip w

out vec2 vUV; // across and along, from -1 to 1
out vec3 vNormal;
out vec3 vAcross;
out float vOpacity;
flat out float vVariety;

void main() {
#ifdef SNOW
    const float SEGMENTS = 1.0;
#else
    const float SEGMENTS = 6.0;
#endif
    vUV = vec2(float(gl_VertexID % 2), float(gl_VertexID / 2) / SEGMENTS) * 2.0 - 1.0;
    vVariety = across.w;
    vOpacity = along.w;
    vec3 toEye = normalize(eye.xyz - place.xyz * eye.w);
    vNormal = toEye;
    vAcross = fromEye[0];

    // What is thinner than a pixel and a half would flicker, so it is drawn that wide and fainter.
    float size = max(place.w, 1.5 * pixelSize * (toClip * vec4(place.xyz, 1.0)).w);
    vOpacity *= place.w / size;

#if defined(STREAK)
    // The parabola through its head, middle and end.
    float t = 0.5 + 0.5 * vUV.y;
    vec3 offset = 4.0 * t * (1.0 - t) * along.xyz + t * (2.0 * t - 1.0) * across.xyz;
    vec3 side = cross((4.0 - 8.0 * t) * along.xyz + (4.0 * t - 1.0) * across.xyz, toEye);
    offset += side * inversesqrt(max(dot(side, side), 1e-12)) * (size * vUV.x);
#elif defined(SNOW)
    vec2 turn = normalize(along.xz + vec2(1e-6, 0.0));
    vec3 offset = fromEye * vec3(mat2(turn.x, turn.y, -turn.y, turn.x) * vUV * (0.5 * size), 0.0);
#else
    // Curled along its length and a little twisted, so that it is never seen quite edge on.
    vec3 normal = normalize(cross(along.xyz, across.xyz));
    float curl = 0.18 + 0.25 * fract(7.0 * vVariety), twist = 0.6 * fract(13.0 * vVariety) - 0.3;
    float height = curl * (vUV.y * vUV.y - 0.4) + twist * vUV.x * vUV.y;
    vec3 offset = (along.xyz * vUV.y + across.xyz * (0.75 * vUV.x) + normal * (0.5 * place.w * height)) * (size / place.w);
    vAcross = normalize(across.xyz);
    vNormal = normal - normalize(along.xyz) * (2.0 * curl * vUV.y + twist * vUV.x);
#endif
    gl_Position = toClip * vec4(place.xyz + offset, 1.0);
}
