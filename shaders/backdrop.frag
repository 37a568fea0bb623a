// A rectangle of the stage, found per pixel. Its outline is anti-aliased from the distance to each side,
// so no multisampling is needed. Features: GRID (lines in place of an image).

uniform mat3 toUV;    // from (pixel, 1) to homogeneous texture coordinates
uniform mat3x4 sides; // from (pixel, 1) to the distance inside each side, in pixels
uniform sampler2D baseMap;
uniform vec3 ink;
uniform float lineWidth; // pixels

out vec4 fragment;

vec4 grid(vec2 uv) {
    const float cells = 24.0;
    vec2 at = (uv - 0.5) * cells;
    vec2 perPixel = max(vec2(length(vec2(dFdx(at.x), dFdy(at.x))), length(vec2(dFdx(at.y), dFdy(at.y)))), 1e-9);
    vec2 line = clamp(0.5 * lineWidth + 0.5 - abs(at - round(at)) / perPixel, 0.0, 1.0);
    // Lines that crowd together melt into their average instead of shimmering.
    vec2 share = perPixel * lineWidth;
    line = mix(line, min(share, 0.3), smoothstep(0.2, 0.5, share));
    line *= mix(vec2(0.36), vec2(0.18), step(0.5, abs(at)));
    return vec4(ink, 1.0) * max(line.x, line.y) * (1.0 - smoothstep(0.15, 0.5, length(uv - 0.5)));
}

void main() {
    vec3 pixel = vec3(gl_FragCoord.xy, 1.0);
    vec4 inside = clamp(sides * pixel + 0.5, 0.0, 1.0);
    float coverage = max(inside.x + inside.y - 1.0, 0.0) * max(inside.z + inside.w - 1.0, 0.0);
    vec3 at = toUV * pixel;
    vec2 uv = clamp(at.xy / max(at.z, 1e-20), -4.0, 5.0);
#ifdef GRID
    fragment = grid(uv) * coverage;
#else
    fragment = texture(baseMap, uv) * coverage;
#endif
}
