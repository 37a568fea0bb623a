// Finishes a picture. Its alpha never changes.
// Features: FOCUS, DIFFUSION, GLOW, GRADE (colour and fade), WASH (haze and vignette),
// BLEND (the picture may be transparent).

uniform sampler2D baseMap;
uniform sampler2D defocusMap;
uniform sampler2D bokehMap;
uniform sampler2D diffusionMap;
uniform sampler2D glowMap;
uniform vec4 toWhole; // scale and offset from a pixel to the whole picture, which the last three maps cover
uniform float focus;  // how soon the blurred picture takes over
uniform float diffusion;
uniform float glow;
uniform vec3 gain;
uniform vec3 warmth;
uniform float contrast;
uniform float saturation;
uniform vec4 fade;    // premultiplied
uniform vec3 haze;
uniform vec2 lamp;    // where the haze comes from
uniform float vignette;

out vec4 fragment;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 at = gl_FragCoord.xy * toWhole.xy + toWhole.zw;
    vec4 stored = texelFetch(baseMap, pixel, 0);
#ifdef BLEND
    vec3 c = unpremultiplied(stored);
#else
    vec3 c = stored.rgb;
#endif
#ifdef FOCUS
    vec4 blurred = textureLod(bokehMap, at, 0.0);
    c = mix(c, unpremultiplied(blurred), min(focus * texelFetch(defocusMap, pixel, 0).r, 1.0) * min(4.0 * blurred.a, 1.0));
#endif
#ifdef DIFFUSION
    c = mix(c, max(c, screen(c * c, textureLod(diffusionMap, at, 0.0).rgb)), diffusion);
#endif
#ifdef GLOW
    vec3 halo = textureLod(glowMap, at, 0.0).rgb;
    c = min(c + glow * halo * halo, 1.0);
#endif
#ifdef WASH
    vec2 fromLamp = at - lamp, fromCentre = at - 0.5;
    float near = max(1.0 - 0.85 * length(fromLamp), 0.0);
    c = screen(c, haze * near * near) * (1.0 - vignette * smoothstep(0.04, 0.6, dot(fromCentre, fromCentre)));
#endif
#ifdef GRADE
    c = min(c * gain, 1.0);
    c += warmth * c * (1.0 - c); // the middle tones take most of a cast, so that white stays bright
    c = mix(c, c * c * (3.0 - 2.0 * c), contrast);
    c = clamp(mix(vec3(dot(c, vec3(0.3, 0.59, 0.11))), c, saturation), 0.0, 1.0);
    c = c * (1.0 - fade.a) + fade.rgb;
#endif
    fragment = vec4(c, 1.0) * stored.a;
}
