// Averages the samples of the models' layer. SAMPLES is their number.

#if SAMPLES > 1
uniform sampler2DMS baseMap;
#else
uniform sampler2D baseMap;
#endif

out vec4 fragment;

void main() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        sum += texelFetch(baseMap, ivec2(gl_FragCoord.xy), i);
    }
    fragment = sum / float(SAMPLES);
}
