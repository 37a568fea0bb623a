// Posed geometry without shading.
// Features: EDGE (pushed out along the normal), ABOVE_FLOOR (cut at y = 0), CUTOUT (see flat.frag).

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 4) in float edgeScale;

uniform mat4 toClip;
uniform float edgeWidth; // world units for each unit of clip w, which makes it steady on screen

invariant gl_Position;
#ifdef CUTOUT
out vec2 vUV;
#endif

void main() {
    vec4 clip = toClip * vec4(position, 1.0);
#ifdef EDGE
    clip += toClip * vec4(normal * (edgeWidth * edgeScale * max(clip.w, 0.0)), 0.0);
    // An edge of no width lies exactly on the back of a two-sided surface, and must lose to it.
    if (normal * edgeScale == vec3(0.0)) {
        clip.z += 1e-5 * clip.w;
    }
#endif
#ifdef ABOVE_FLOOR
    gl_ClipDistance[0] = position.y + 1e-3;
#endif
#ifdef CUTOUT
    vUV = uv;
#endif
    gl_Position = clip;
}
