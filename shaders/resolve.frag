// Averages the samples of the models' layer: SAMPLES of them in one texel or, with SLANT, four texels.

#if SAMPLES > 1
uniform sampler2DMS baseMap;
#else
uniform sampler2DRect baseMap;
#endif
uniform vec2 origin; // of the layer, in the picture

out vec4 fragment;

void main() {
    vec2 pixel = floor(gl_FragCoord.xy) - origin;
#if SAMPLES > 1
    vec4 sum = vec4(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        sum += texelFetch(baseMap, ivec2(pixel), i);
    }
    fragment = sum / float(SAMPLES);
#elif defined(SLANT)
    // One filtered read where the four meet is their mean.
    fragment = texture(baseMap, vec2(2.0 * pixel.x + pixel.y, 2.0 * pixel.y) + 1.0);
#else
    fragment = texture(baseMap, pixel + 0.5);
#endif
}
