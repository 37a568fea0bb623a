// The features are those of surface.frag.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 extra;

uniform mat4 toClip;
uniform mat3 toEye;
uniform vec4 eye; // w is 0 when it is a direction, for an orthographic view
uniform mat4 toShadow;
uniform float shadowTexel; // in world units
uniform mat4 toStageShadow;
uniform float stageShadowTexel;
uniform vec3 toLight;
uniform vec4 face;      // the centre and the radius of what soft shadows spare
uniform vec4 veilPlane; // positive nearer than the back of the characters

invariant gl_Position;
out vec2 vUV;
out vec3 vNormal;
#if defined(SPHERE_MULTIPLY) || defined(SPHERE_ADD)
out vec2 vSphere;
#endif
#ifdef SPECULAR
out vec3 vToEye;
#endif
#ifdef VERTEX_COLOR
out vec4 vColor;
#endif
#if defined(SELF_SHADOW) || defined(SOFT_SHADOW)
out vec3 vShadow;
#endif
#ifdef STAGE_SHADOW
out vec3 vStageShadow;
#endif
#ifdef SOFT_SHADOW
out float vShaded;
#endif
#if defined(VEIL) || defined(BEHIND_VEIL)
out vec2 vVeil;
#endif

void main() {
    gl_Position = toClip * vec4(position, 1.0);
    vUV = uv;
    vNormal = normal;
#ifdef SPHERE_EXTRA_UV
    vSphere = extra.xy;
#elif defined(SPHERE_MULTIPLY) || defined(SPHERE_ADD)
    vSphere = 0.5 + vec2(0.5, -0.5) * (toEye * normal).xy;
#endif
#ifdef SPECULAR
    vToEye = eye.xyz - position * eye.w;
#endif
#ifdef VERTEX_COLOR
    vColor = extra;
#endif
#if defined(SELF_SHADOW) || defined(SOFT_SHADOW)
    // Looking up a point just off the surface keeps it from shading itself, however steep the light.
    vShadow = (toShadow * vec4(position + (2.0 * normal + toLight) * shadowTexel, 1.0)).xyz;
#endif
#ifdef STAGE_SHADOW
    vStageShadow = (toStageShadow * vec4(position + (2.0 * normal + toLight) * stageShadowTexel, 1.0)).xyz;
#endif
#ifdef SOFT_SHADOW
    vShaded = smoothstep(1.0, 1.4, distance(position, face.xyz) / face.w);
#endif
#if defined(VEIL) || defined(BEHIND_VEIL)
    const float floorTop = 0.1; // what lies on the floor stays under the ground shadow
    vVeil = vec2(dot(veilPlane, vec4(position, 1.0)), position.y - floorTop);
#endif
#ifdef VEIL
    // Only to save work: the fragments decide, so that both passes agree exactly.
    gl_ClipDistance[0] = vVeil.x + 1.0;
    gl_ClipDistance[1] = vVeil.y + 0.5 * floorTop;
#endif
}
