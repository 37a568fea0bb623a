// How far out of focus each pixel is, from 0 to 1.
// Features: LAYER (the models' depth counts, with SAMPLES or SLANT as in resolve.frag).

#if SAMPLES > 1
uniform sampler2DMS baseMap;
#else
uniform sampler2DRect baseMap;
#endif
uniform vec2 origin;     // of the layer, in the picture
uniform vec4 toDistance; // from stored depth d to the distance (x d + y) / (z d + w)
uniform mat3 toFloor;    // from (pixel, 1) to homogeneous coordinates on the floor
uniform vec3 floorDistance; // from those
uniform float farthest;
uniform float focus;

out vec4 fragment;

// The nearest sample keeps the outline of a sharp figure whole.
float nearestDepth() {
    float depth = 1.0;
#ifdef LAYER
    ivec2 pixel = ivec2(floor(gl_FragCoord.xy) - origin);
#if SAMPLES > 1
    for (int i = 0; i < SAMPLES; i++) {
        depth = min(depth, texelFetch(baseMap, pixel, i).r);
    }
#elif defined(SLANT)
    for (int i = 0; i < 4; i++) {
        depth = min(depth, texelFetch(baseMap, ivec2(2 * pixel.x + pixel.y + (i & 1), 2 * pixel.y + (i >> 1))).r);
    }
#else
    depth = texelFetch(baseMap, pixel).r;
#endif
#endif
    return depth;
}

void main() {
    vec3 at = toFloor * vec3(gl_FragCoord.xy, 1.0);
    float away = at.z > 1e-12 ? min(dot(floorDistance, at / at.z), farthest) : farthest;
    float depth = nearestDepth();
    if (depth < 1.0) {
        away = (toDistance.x * depth + toDistance.y) / (toDistance.z * depth + toDistance.w);
    }
    const float sharpRange = 0.08; // holds a whole figure that fills the picture
    fragment = vec4((abs(1.0 - focus / max(away, 1e-6)) - sharpRange) / (1.0 - sharpRange));
}
