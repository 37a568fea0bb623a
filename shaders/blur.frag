// One direction of a Gaussian blur. At a stride of 1.2 texels, three filtered reads weigh five texels 1 4 6 4 1.
// Features: DIFFUSION (the result is straight colour), GLOW (a wider halo is added).

uniform sampler2D baseMap;
uniform sampler2D glowMap;
uniform vec2 stride;

in vec2 vUV;
out vec4 fragment;

void main() {
    fragment = 0.375 * textureLod(baseMap, vUV, 0.0)
             + 0.3125 * (textureLod(baseMap, vUV - stride, 0.0) + textureLod(baseMap, vUV + stride, 0.0));
#ifdef DIFFUSION
    fragment.rgb = unpremultiplied(fragment);
#endif
#ifdef GLOW
    // The root keeps the faint end of a halo smooth in eight bits.
    fragment = sqrt(0.6 * fragment + 0.9 * textureLod(glowMap, vUV, 0.0));
#endif
}
