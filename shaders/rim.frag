// The characters, lit along the side of their outline that faces the lamp.

uniform sampler2D baseMap;
uniform sampler2D wholeMap; // the same over the whole picture
uniform vec4 toWhole;       // scale and offset from a pixel
uniform vec2 toLamp;        // as long as the rim is wide
uniform vec2 beside;        // as long, at a right angle to that
uniform vec3 color;

out vec4 fragment;

void main() {
    vec4 figure = texelFetch(baseMap, ivec2(gl_FragCoord.xy), 0);
    vec2 at = gl_FragCoord.xy * toWhole.xy + toWhole.zw;
    float open = 1.0 - 0.3 * (textureLod(wholeMap, at + 0.6 * toLamp, 0.0).a + textureLod(wholeMap, at + 1.1 * toLamp, 0.0).a)
                     - 0.2 * (textureLod(wholeMap, at + 0.5 * (beside - 0.6 * toLamp), 0.0).a + textureLod(wholeMap, at - 0.5 * (beside + 0.6 * toLamp), 0.0).a);
    vec3 own = unpremultiplied(figure);
    // Black takes less of it than white, so that a model's drawn edge still shows.
    fragment = vec4(screen(own, min(color * open * (0.6 + 0.8 * own), 1.0)), 1.0) * figure.a;
}
