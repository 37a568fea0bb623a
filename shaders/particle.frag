// The art of the particles, as formulas, so that it stays sharp at any range. Features: see particle.vert.

uniform vec3 color;
uniform vec3 toLight;
uniform vec3 lightColor;

in vec2 vUV;
in vec3 vNormal;
in vec3 vAcross;
in float vOpacity;
flat in float vVariety;

out vec4 fragment;

// cover is how much of a pixel lies where depth is above 0.
float cover(float depth) {
    return clamp(0.5 + depth / max(fwidth(depth), 1e-5), 0.0, 1.0);
}

// line is 1 within width of a line, and fades out when that is less than a pixel.
float line(float distance, float width) {
    float pixel = fwidth(vUV.x) + fwidth(vUV.y);
    return (1.0 - smoothstep(0.0, width + pixel, abs(distance))) * width / (width + 0.5 * pixel);
}

// sheet lights something thin: the light comes through it, and deepens its colour where it only grazes.
vec3 sheet(vec3 tone, float cup) {
    float facing = abs(dot(normalize(vNormal - vAcross * cup), toLight));
    return mix(tone * mix(tone, vec3(1.0), 0.45) * 0.94, tone, smoothstep(0.1, 0.6, facing));
}

void main() {
    float x = abs(vUV.x), t = 0.5 + 0.5 * vUV.y;
#if defined(PETAL)
    // A drop that is widest beyond its middle, with the notch of a cherry petal in its tip.
    float width = 0.97 * sqrt(max(sin(3.1416 * pow(clamp(t * 1.02, 0.0, 1.0), 1.45)), 0.0)) * (0.8 + 0.2 * t);
    float depth = min(width - x - 0.02, (0.8 + 0.06 * vVariety + 0.62 * x - t) * 1.6);
    float alpha = cover(depth);
    vec3 tone = mix(color * color, mix(color, vec3(1.0), 0.25 + 0.5 * vVariety), smoothstep(0.0, 0.62, t));
    float ray = vUV.x / (0.12 + t);
    tone = mix(tone, color * color, 0.3 * (1.0 - t) * line((fract(ray * 2.2 + 0.5) - 0.5) * (0.12 + t) / 2.2, 0.03));
    tone = sheet(mix(color * mix(color, vec3(1.0), 0.5), tone, smoothstep(0.0, 0.12, depth)), 0.7 * vUV.x);
#elif defined(LEAF)
    // A pointed, toothed blade on a stalk, with veins that slant toward the tip.
    float blade = clamp((t - 0.14) / 0.85, 0.0, 1.0), veins = fract(6.0 * (t - 0.3 * x));
    float width = 0.8 * sin(3.1416 * pow(blade, 0.72)) * (1.0 - 0.25 * blade) * (0.94 + 0.06 * abs(2.0 * fract(14.0 * t) - 1.0));
    float depth = max(width - x - 0.005, min(0.035 - x, min(t - 0.01, 0.5 - t)));
    float alpha = cover(depth);
    float ripe = vVariety - 0.5 + 0.35 * (x + t - 0.8);
    vec3 tone = clamp(color * vec3(1.0 - 0.2 * abs(ripe), 1.0 - 1.0 * ripe, 1.0 - 0.4 * ripe), 0.0, 1.0);
    tone *= 1.0 - 0.3 * max(line(x, 0.04), 0.6 * line((veins - 0.5) / 3.0, 0.025)) - 0.18 * (1.0 - smoothstep(0.0, 0.08, depth));
    tone = sheet(tone, 0.45 * sign(vUV.x));
#elif defined(SNOW)
    // A soft dot, in which six feathered arms show at close range.
    float radius = length(vUV), angle = abs(mod(atan(vUV.y, vUV.x + 1e-9), 1.0472) - 0.5236);
    vec2 arm = radius * vec2(cos(angle), sin(angle));
    float twigs = min(0.045 - abs(fract((arm.x - 0.6 * arm.y) * 4.0 + vVariety) - 0.5) / 4.0, (0.3 + 0.12 * vVariety) * (0.95 - arm.x) - arm.y);
    float crystal = cover(min(max(max(0.05 - arm.y, twigs), 0.2 - arm.x), 0.95 - radius));
    float close = 1.0 - smoothstep(0.07, 0.16, length(dFdx(vUV)));
    float alpha = mix(1.0 - smoothstep(0.35, 0.85, radius), max(crystal, 0.3 * (1.0 - smoothstep(0.1, 0.9, radius))), close);
    vec3 tone = color * mix(vec3(1.0), vec3(0.8, 0.87, 0.97), smoothstep(0.3, 0.9, radius)); // the rim shows on white
#else
    // A line that swells behind its head and thins toward its end, with a darker rim that shows on white.
    float width = sqrt(max(sin(3.1416 * pow(max(t, 0.0), 0.6)), 0.0)) * (1.0 - 0.4 * t);
    float alpha = (1.0 - smoothstep(0.5 * width, width + 1e-4, x)) * (1.0 - 0.5 * t);
    vec3 tone = color * mix(vec3(1.0), vec3(0.5, 0.68, 0.9), smoothstep(0.25, 0.75, x / (width + 1e-4)));
#endif
    alpha *= vOpacity;
    if (alpha < 0.02) {
        discard;
    }
    // MMD's light of 0.6 shows a colour as it is.
    fragment = vec4(clamp(tone * (0.4 + lightColor), 0.0, 1.0), 1.0) * alpha;
}
