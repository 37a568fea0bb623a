// MMD's shading, on stored values with no sRGB conversion.
// Features: TEXTURE, SPHERE_MULTIPLY or SPHERE_ADD (with SPHERE_EXTRA_UV), TOON, PLAIN, SPECULAR, SELF_SHADOW,
// VERTEX_COLOR, TINT (a material morph acts on the textures), BLEND (alpha may be below 1),
// ACCESSORY (with PLAIN), STAGE_SHADOW, SOFT_SHADOW, GLOW, and for scenery with BLEND either VEIL (only what may be
// seen through in front of a character) or BEHIND_VEIL (all the rest).

// What a material morph does to a texture.
struct Tint {
    vec3 scale;
    vec3 bias;
};

uniform vec3 ambient;
uniform vec4 diffuse;
uniform vec4 specular; // shininess in w
uniform vec3 toLight;
uniform vec3 lightColor;
uniform float opacity;
uniform sampler2D baseMap;
uniform sampler2D sphereMap;
uniform sampler2D toonMap;
uniform sampler2DShadow shadowMap;
uniform sampler2DShadow stageShadowMap;
uniform vec2 softShadow; // the penumbra's radius in the map, and the strength
uniform vec3 glow;
uniform float veilLight;
uniform vec3 toonShade;
uniform Tint baseTint;
uniform Tint sphereTint;
uniform Tint toonTint;

in vec2 vUV;
in vec3 vNormal;
#if defined(SPHERE_MULTIPLY) || defined(SPHERE_ADD)
in vec2 vSphere;
#endif
#ifdef SPECULAR
in vec3 vToEye;
#endif
#ifdef VERTEX_COLOR
in vec4 vColor;
#endif
#if defined(SELF_SHADOW) || defined(SOFT_SHADOW)
in vec3 vShadow;
#endif
#ifdef STAGE_SHADOW
in vec3 vStageShadow;
#endif
#ifdef SOFT_SHADOW
in float vShaded;
#endif
#if defined(VEIL) || defined(BEHIND_VEIL)
in vec2 vVeil;
#endif

out vec4 fragment;

vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-20));
}

vec3 tinted(vec3 color, Tint tint) {
#ifdef TINT
    return color * tint.scale + tint.bias;
#else
    return color;
#endif
}

// Maps are stored premultiplied, so that filtering never bleeds the colour of invisible texels.
vec4 straight(vec4 texel, Tint tint) {
#ifdef BLEND
    texel.rgb /= max(texel.a, 1e-4);
#endif
    return vec4(tinted(texel.rgb, tint), texel.a);
}

float litIn(sampler2DShadow map, vec3 at) {
    at.z = min(at.z, 1.0);
    vec2 texel = 1.0 / vec2(textureSize(map, 0));
    return 0.25 * (texture(map, at + vec3(texel * vec2(-0.4, -0.9), 0.0))
                 + texture(map, at + vec3(texel * vec2(0.9, -0.4), 0.0))
                 + texture(map, at + vec3(texel * vec2(0.4, 0.9), 0.0))
                 + texture(map, at + vec3(texel * vec2(-0.9, 0.4), 0.0)));
}

float sunlight(float facing) {
    float lit = 1.0;
#ifdef SOFT_SHADOW
    lit = litSoftly(shadowMap, vShadow, softShadow.x, 6) * smoothstep(-0.15, 0.25, facing);
    lit = mix(1.0, lit, softShadow.y * vShaded);
#elif defined(SELF_SHADOW)
    lit = litIn(shadowMap, vShadow);
#endif
#ifdef STAGE_SHADOW
    vec2 fromCentre = abs(vStageShadow.xy - 0.5);
    lit = min(lit, max(litIn(stageShadowMap, vStageShadow), smoothstep(0.4, 0.5, max(fromCentre.x, fromCentre.y))));
#endif
    return lit;
}

void main() {
    vec3 normal = unit(vNormal);
    float facing = dot(normal, toLight);
    float lit = sunlight(facing);

#ifdef VERTEX_COLOR
    vec4 color = vec4(vColor.rgb, vColor.a * diffuse.a);
#else
    vec4 color = diffuse;
#endif
#ifdef ACCESSORY
    // Its ambient colour is how it looks turned away from MMD's usual light, of 0.6.
    color.rgb = clamp(ambient + color.rgb * (lightColor - 0.6 + max(facing, 0.0) * lit), 0.0, 1.0);
#else
#ifdef PLAIN
    color.rgb *= max(facing, 0.0) * lit;
#endif
    color.rgb = clamp(ambient + color.rgb * lightColor, 0.0, 1.0);
#endif

    vec4 texel = vec4(1.0);
#ifdef TEXTURE
    texel = straight(texture(baseMap, vUV), baseTint);
    color *= texel;
#endif
#ifdef SPHERE_MULTIPLY
    color *= straight(texture(sphereMap, vSphere), sphereTint);
#endif
#ifdef SPHERE_ADD
    vec4 sphere = straight(texture(sphereMap, vSphere), sphereTint);
    color = vec4(color.rgb + sphere.rgb, color.a * sphere.a);
#endif

#if defined(SOFT_SHADOW) && !defined(PLAIN)
    vec3 ramp = vec3(1.0);
    vec3 shade = vec3(0.92, 0.9, 0.95);
#ifdef TOON
    ramp = tinted(textureLod(toonMap, vec2(0.5, 0.5 - 0.5 * facing), 0.0).rgb, toonTint);
    shade = min(tinted(toonShade, toonTint), vec3(0.95));
#endif
    // Some of the surface's own hue keeps a shadow from turning it grey.
    shade *= 0.9 * mix(vec3(1.0), color.rgb / max(max(color.r, color.g), max(color.b, 1e-3)), 0.5);
    color.rgb *= min(ramp, mix(shade, vec3(1.0), lit));
#elif defined(TOON) && defined(SELF_SHADOW)
    color.rgb *= mix(tinted(toonShade, toonTint), vec3(1.0), min(lit, clamp(facing * 3.0, 0.0, 1.0)));
#elif defined(TOON)
    color.rgb *= tinted(textureLod(toonMap, vec2(0.5, 0.5 - 0.5 * facing), 0.0).rgb, toonTint);
#endif
#ifdef SPECULAR
    float glint = max(dot(normal, unit(unit(vToEye) + toLight)), 1e-6);
    color.rgb += specular.rgb * lightColor * (pow(glint, specular.w) * lit);
#endif
#ifdef GLOW
    color.rgb += glow * texel.rgb;
#endif

#if defined(VEIL) || defined(BEHIND_VEIL)
    bool veil = min(vVeil.x, vVeil.y) > 0.0 && color.a * opacity < 1.0 - 0.5 / 255.0;
#ifdef VEIL
    color = vec4(color.rgb * veilLight, veil ? color.a : 0.0);
#else
    color.a = veil ? 0.0 : color.a;
#endif
#endif
#ifdef BLEND
    if (color.a < 0.5 / 255.0) {
        discard;
    }
    fragment = vec4(clamp(color.rgb, 0.0, 1.0), 1.0) * (min(color.a, 1.0) * opacity);
#else
    fragment = vec4(color.rgb, 1.0);
#endif
}
