// What several fragment shaders use.

// spiral returns point i of some that cover the unit disc evenly.
vec2 spiral(int i, int count) {
    float angle = 2.399963 * float(i);
    return sqrt((float(i) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}

// litSoftly returns the lit share of a disc in a shadow map.
float litSoftly(sampler2DShadow map, vec3 at, float radius, int taps) {
    float sum = 0.0;
    for (int i = 0; i < taps; i++) {
        sum += textureLod(map, vec3(at.xy + radius * spiral(i, taps), min(at.z, 1.0)), 0.0);
    }
    return sum / float(taps);
}

vec3 screen(vec3 a, vec3 b) {
    return a + b - a * b;
}

vec3 unpremultiplied(vec4 color) {
    return color.rgb / max(color.a, 1e-4);
}
