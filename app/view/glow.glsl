/* With GATHER this gives the mean colour of each square of texels. Without, it blurs those.
 * STATES lays the states' colours over those of the indices. */
precision highp float;
precision highp int;

out vec4 colour;

#ifdef GATHER
uniform highp usampler2D indices;
uniform highp usampler2D palette;
uniform highp usampler2D states;
uniform int side; /* 1, 2 or 4, so that a square's row lies in one word of indices */

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * side;
    int last_row = textureSize(indices, 0).y - 1;
    uvec3 sum = uvec3(0);
    for (int y = 0; y < side; y++) {
        uint four = texelFetch(indices, ivec2(first.x >> 2, min(first.y + y, last_row)), 0).r;
        for (int x = 0; x < side; x++) {
            /* The foreground has no glow of its own, which would wash out a face. */
            int index = int(four >> ((first.x & 3) + x) * 8 & uint(INDEX_FOREGROUND - 1));
            index = index == INDEX_OUTSIDE ? 0 : index;
            uvec3 channels = texelFetch(palette, ivec2(index, 0), 0).rrr >> uvec3(0, 8, 16);
#ifdef STATES
            ivec2 texel = min(first + ivec2(x, y), textureSize(states, 0) - 1);
            uint own = texelFetch(states, texel, 0).r;
            channels = own != 0u ? uvec3(own) >> uvec3(16, 8, 0) : channels;
#endif
            sum += channels & 255u;
        }
    }
    colour = vec4(vec3(ivec3(sum)) / float(255 * side * side), 1.0);
}
#else
uniform lowp sampler2D gathered;
uniform float slant; /* This undoes the lean of hexagons, so that their glow is round. */

/* Three samples between texels make the binomial filter of five. */
vec4 blurred_row(float down) {
    vec2 size = vec2(textureSize(gathered, 0));
    vec2 middle = gl_FragCoord.xy + vec2(slant * down, down);
    return (5.0 * texture(gathered, (middle - vec2(1.2, 0.0)) / size) +
            6.0 * texture(gathered, middle / size) +
            5.0 * texture(gathered, (middle + vec2(1.2, 0.0)) / size)) / 16.0;
}

void main() {
    colour = (5.0 * blurred_row(-1.2) + 6.0 * blurred_row(0.0) + 5.0 * blurred_row(1.2)) / 16.0;
}
#endif
