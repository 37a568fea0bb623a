// Blurs each place by as much as it is out of focus.

uniform sampler2D baseMap;
uniform sampler2D defocusMap;
uniform vec2 radius; // at its widest

in vec2 vUV;
out vec4 fragment;

void main() {
    const int taps = 16;
    float own = textureLod(defocusMap, vUV, 0.0).r;
    vec4 sum = 0.25 * textureLod(baseMap, vUV, 0.0);
    float weights = 0.25;
    for (int i = 0; i < taps; i++) {
        vec2 offset = own * spiral(i, taps), at = vUV + radius * offset;
        // A place counts only as far as its own blur reaches, so a sharp figure has no halo.
        float weight = min(textureLod(defocusMap, at, 0.0).r / max(length(offset), 1e-3), 1.0);
        sum += weight * weight * textureLod(baseMap, at, 0.0);
        weights += weight * weight;
    }
    fragment = sum / weights;
}
