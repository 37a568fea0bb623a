// The background with the stage's rectangles, found per pixel. Their outlines are anti-aliased from
// the distance to each side, so no multisampling is needed, and coverages add up to 1 where they meet.
// Features: FLOOR, WALL, GRID.

struct Rectangle {
    mat3 toUV;    // from (pixel, 1) to homogeneous texture coordinates
    mat3x4 sides; // from (pixel, 1) to the distance inside each side, in pixels
};

uniform vec3 background;
uniform Rectangle ground;
uniform Rectangle wall;
uniform sampler2D floorMap;
uniform sampler2D wallMap;
uniform vec3 ink;
uniform float lineWidth; // pixels

out vec4 fragment;

float coverage(Rectangle r) {
    vec4 inside = clamp(r.sides * vec3(gl_FragCoord.xy, 1.0) + 0.5, 0.0, 1.0);
    return max(inside.x + inside.y - 1.0, 0.0) * max(inside.z + inside.w - 1.0, 0.0);
}

vec2 locate(Rectangle r) {
    vec3 at = r.toUV * vec3(gl_FragCoord.xy, 1.0);
    return clamp(at.xy / max(at.z, 1e-20), -4.0, 5.0);
}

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
    vec4 stage = vec4(0.0);
#ifdef FLOOR
    stage += texture(floorMap, locate(ground)) * coverage(ground);
#endif
#ifdef GRID
    stage += grid(locate(ground)) * coverage(ground);
#endif
#ifdef WALL
    stage += texture(wallMap, locate(wall)) * coverage(wall);
#endif
    fragment = vec4(stage.rgb + background * max(1.0 - stage.a, 0.0), 1.0);
}
