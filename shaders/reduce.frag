// Averages SAMPLES x SAMPLES filtered reads over each texel of a smaller picture.
// Features: DIFFUSION (of the squared colour), FOCUS (of what is out of focus, if there is any).

uniform sampler2D baseMap;
uniform sampler2D defocusMap;
uniform vec2 texel; // of the smaller picture

in vec2 vUV;
out vec4 fragment;

void main() {
    vec4 sum = vec4(0.0);
    float weights = 0.0;
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        vec2 at = vUV + texel * ((vec2(i % SAMPLES, i / SAMPLES) + 0.5) / float(SAMPLES) - 0.5);
        vec4 color = textureLod(baseMap, at, 0.0);
        float weight = 1.0;
#ifdef DIFFUSION
        color.rgb *= unpremultiplied(color);
#endif
#ifdef FOCUS
        weight = textureLod(defocusMap, at, 0.0).r + 1e-3;
#endif
        sum += weight * color;
        weights += weight;
    }
    fragment = sum / weights;
#ifdef FOCUS
    // What is sharp becomes transparent, so that filtering never draws its colour into the blur.
    fragment *= min(8.0 * weights / float(SAMPLES * SAMPLES), 1.0);
#endif
}
