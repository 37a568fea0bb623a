// MMD's shading, on stored values with no sRGB conversion.
// Features: TEXTURE, SPHERE_MULTIPLY or SPHERE_ADD (with SPHERE_EXTRA_UV), TOON, PLAIN, SPECULAR, SELF_SHADOW,
// VERTEX_COLOR, TINT (a material morph acts on the textures), BLEND (alpha may be below 1).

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
#ifdef SELF_SHADOW
in vec3 vShadow;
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

float sunlight() {
#ifdef SELF_SHADOW
    vec3 at = vec3(vShadow.xy, min(vShadow.z, 1.0));
    vec2 texel = 1.0 / vec2(textureSize(shadowMap, 0));
    return 0.25 * (texture(shadowMap, at + vec3(texel * vec2(-0.4, -0.9), 0.0))
                 + texture(shadowMap, at + vec3(texel * vec2(0.9, -0.4), 0.0))
                 + texture(shadowMap, at + vec3(texel * vec2(0.4, 0.9), 0.0))
                 + texture(shadowMap, at + vec3(texel * vec2(-0.9, 0.4), 0.0)));
#else
    return 1.0;
#endif
}

void main() {
    vec3 normal = unit(vNormal);
    float facing = dot(normal, toLight);
    float lit = sunlight();

#ifdef VERTEX_COLOR
    vec4 color = vec4(vColor.rgb, vColor.a * diffuse.a);
#else
    vec4 color = diffuse;
#endif
#ifdef PLAIN
    color.rgb *= max(facing, 0.0) * lit;
#endif
    color.rgb = clamp(ambient + color.rgb * lightColor, 0.0, 1.0);

#ifdef TEXTURE
    color *= straight(texture(baseMap, vUV), baseTint);
#endif
#ifdef SPHERE_MULTIPLY
    color *= straight(texture(sphereMap, vSphere), sphereTint);
#endif
#ifdef SPHERE_ADD
    vec4 sphere = straight(texture(sphereMap, vSphere), sphereTint);
    color = vec4(color.rgb + sphere.rgb, color.a * sphere.a);
#endif

#if defined(TOON) && defined(SELF_SHADOW)
    color.rgb *= mix(tinted(toonShade, toonTint), vec3(1.0), min(lit, clamp(facing * 3.0, 0.0, 1.0)));
#elif defined(TOON)
    color.rgb *= tinted(textureLod(toonMap, vec2(0.5, 0.5 - 0.5 * facing), 0.0).rgb, toonTint);
#endif
#ifdef SPECULAR
    float glint = max(dot(normal, unit(unit(vToEye) + toLight)), 1e-6);
    color.rgb += specular.rgb * lightColor * (pow(glint, specular.w) * lit);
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
