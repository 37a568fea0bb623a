// Averages the samples of the models' layer. SAMPLES is their number in one texel.

#if SAMPLES > 1
uniform sampler2DMS baseMap;
#else
uniform sampler2D baseMap;
#endif

in vec2 vUV;
out vec4 fragment;

void main() {
#if SAMPLES > 1
    vec4 sum = vec4(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        sum += texelFetch(baseMap, ivec2(gl_FragCoord.xy), i);
    }
    fragment = sum / float(SAMPLES);
#else
    // On a grid twice as fine, one filtered read at the pixel's centre is the mean of its four texels.
    fragment = textureLod(baseMap, vec2(vUV.x, 1.0 - vUV.y), 0.0);
#endif
}
