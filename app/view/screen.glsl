/* Colours each texel by its index, and enlarges it to the screen, with grid lines if it is large.
 *
 * GLOW adds the glow. HELD draws the flash limiter's blocks instead, over all that is there. */
precision highp float;
precision highp int;

uniform highp usampler2D indices;
uniform highp usampler2D palette;
uniform mat3x2 place; /* from a pixel of the target to one from the texels' top-left corner */
uniform vec2 scale;   /* pixels a texel, and the width of the grid's lines */
uniform lowp sampler2D blurred;
uniform vec2 blurred_size; /* in texels */
uniform vec4 glow;         /* the background, and the glow's strength */
uniform lowp sampler2D held; /* bottom row first, with an alpha of 0 in those blocks */
out vec4 colour;

void main() {
    vec2 at = place * vec3(gl_FragCoord.xy, 1.0) / scale.x;
    ivec2 texel = ivec2(at);
    uint index = texelFetch(indices, ivec2(texel.x >> 2, texel.y), 0).r >> (texel.x & 3) * 8 & 255u;
    vec2 pixels_left = (1.0 - fract(at)) * scale.x;
    bool is_line = min(pixels_left.x, pixels_left.y) < scale.y;
    int shown = is_line ? INDEX_LINE : int(index);
    uvec3 bytes = texelFetch(palette, ivec2(shown, 0), 0).rrr >> uvec3(0, 8, 16) & 255u;
    vec3 own = vec3(ivec3(bytes)) / 255.0;
#ifdef GLOW
    /* A channel goes a share of its way to the end, so that bright cells keep their hue. */
    vec3 light = (texture(blurred, at / blurred_size).rgb - glow.rgb) * glow.a;
    vec3 room = mix(own, 1.0 - own, step(0.0, light));
    own += light * room * room;
#endif
#ifdef HELD
    vec4 kept = texelFetch(held, ivec2(texel.x, textureSize(held, 0).y - 1 - texel.y), 0);
    if (kept.a > 0.5 || is_line) {
        discard;
    }
    own = kept.rgb;
#endif
    colour = vec4(own, 1.0);
}
