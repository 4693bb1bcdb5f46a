/* Colours each texel by its index, and enlarges it to the screen, with grid lines if it is
 * large. */
precision highp float;
precision highp int;

uniform highp usampler2D indices;
uniform highp usampler2D palette;
uniform mat3x2 place; /* from a pixel of the target to one from the texels' top-left corner */
uniform vec2 scale;  /* pixels a texel, and the width of the grid's lines */
out vec4 colour;

void main() {
    vec2 at = place * vec3(gl_FragCoord.xy, 1.0) / scale.x;
    ivec2 texel = ivec2(at);
    uint index = texelFetch(indices, ivec2(texel.x >> 2, texel.y), 0).r >> (texel.x & 3) * 8 & 255u;
    vec2 pixels_left = (1.0 - fract(at)) * scale.x;
    int shown = min(pixels_left.x, pixels_left.y) < scale.y ? INDEX_LINE : int(index);
    uvec3 bytes = texelFetch(palette, ivec2(shown, 0), 0).rrr >> uvec3(0, 8, 16) & 255u;
    colour = vec4(vec3(ivec3(bytes)) / 255.0, 1.0);
}
