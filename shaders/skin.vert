// Poses every vertex once; transform feedback keeps the result for all passes.
// Features: SPHERICAL (SDEF), DUAL_QUATERNION (QDEF).

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in ivec4 bones;
layout(location = 3) in vec4 weights;
layout(location = 4) in uint skinning;
#ifdef SPHERICAL
layout(location = 5) in vec3 centre;
layout(location = 6) in vec3 anchor0;
layout(location = 7) in vec3 anchor1;
#endif

// Two texels a bone, 512 bones a row: the rotation and the translation from rest to world space.
uniform float size; // scales the result
uniform sampler2D palette;

out vec3 worldPosition;
out vec3 worldNormal;

struct Motion {
    vec4 turn;
    vec3 shift;
};

Motion fetchBone(int bone) {
    ivec2 at = ivec2((bone & 511) * 2, bone >> 9);
    return Motion(texelFetch(palette, at, 0), texelFetch(palette, at + ivec2(1, 0), 0).xyz);
}

vec3 rotate(vec4 q, vec3 v) {
    vec3 t = 2.0 * cross(q.xyz, v);
    return v + q.w * t + cross(q.xyz, t);
}

vec3 move(Motion m, vec3 point) {
    return rotate(m.turn, point) + m.shift;
}

// q and -q are one rotation; blending needs them on the same side.
float side(vec4 a, vec4 b) {
    return dot(a, b) < 0.0 ? -1.0 : 1.0;
}

vec4 slerp(vec4 a, vec4 b, float t) {
    b *= side(a, b);
    float angle = max(acos(min(dot(a, b), 1.0)), 0.02);
    return normalize(a * sin((1.0 - t) * angle) + b * sin(t * angle));
}

vec4 dualPart(Motion m) {
    return 0.5 * vec4(m.turn.w * m.shift + cross(m.shift, m.turn.xyz), -dot(m.shift, m.turn.xyz));
}

void main() {
    Motion a = fetchBone(bones.x);
    Motion b = fetchBone(bones.y);
    Motion c = fetchBone(bones.z);
    Motion d = fetchBone(bones.w);
    // The first bone takes the remainder, which is everything in a model without bones.
    vec4 w = vec4(1.0 - weights.y - weights.z - weights.w, weights.yzw);

    vec3 p = w.x * move(a, position) + w.y * move(b, position) + w.z * move(c, position) + w.w * move(d, position);
    vec3 n = w.x * rotate(a.turn, normal) + w.y * rotate(b.turn, normal) + w.z * rotate(c.turn, normal) + w.w * rotate(d.turn, normal);
#ifdef SPHERICAL
    if (skinning == 1u) {
        vec4 turn = slerp(a.turn, b.turn, w.y);
        p = rotate(turn, position - centre) + w.x * move(a, anchor0) + w.y * move(b, anchor1);
        n = rotate(turn, normal);
    }
#endif
#ifdef DUAL_QUATERNION
    if (skinning == 2u) {
        w *= vec4(1.0, side(a.turn, b.turn), side(a.turn, c.turn), side(a.turn, d.turn));
        vec4 real = w.x * a.turn + w.y * b.turn + w.z * c.turn + w.w * d.turn;
        vec4 dual = w.x * dualPart(a) + w.y * dualPart(b) + w.z * dualPart(c) + w.w * dualPart(d);
        float scale = inversesqrt(max(dot(real, real), 1e-12));
        real *= scale;
        dual *= scale;
        p = rotate(real, position) + 2.0 * (real.w * dual.xyz - dual.w * real.xyz + cross(real.xyz, dual.xyz));
        n = rotate(real, normal);
    }
#endif
    worldPosition = p * size;
    worldNormal = n * inversesqrt(max(dot(n, n), 1e-20));
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
}
