/* Colours each texel by its index, and enlarges it to the screen, with grid lines if it is large.
 *
 * GLOW adds the glow. HELD draws the flash limiter's blocks instead, over all that is there.
 * HEXAGONS draws the texels as scene/hexagon.h lays them out. STATES lays the states' colours over
 * those of the indices. */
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

uint index_of(ivec2 texel) {
    return texelFetch(indices, ivec2(texel.x >> 2, texel.y), 0).r >> (texel.x & 3) * 8 & 255u;
}

vec3 colour_of(int index) {
    uvec3 bytes = texelFetch(palette, ivec2(index, 0), 0).rrr >> uvec3(0, 8, 16) & 255u;
    return vec3(ivec3(bytes)) / 255.0;
}

#ifdef STATES
uniform highp usampler2D states; /* a picture's `state_colours` */

/* A texel at -1 is not in the picture. Lines and the foreground lie over the states. */
vec3 texel_colour(ivec2 texel, int index) {
    uint own = texelFetch(states, max(texel, 0), 0).r;
    vec3 channels = vec3(ivec3(uvec3(own) >> uvec3(16, 8, 0) & 255u)) / 255.0;
    return own != 0u && texel.x >= 0 && index < INDEX_LINE ? channels : colour_of(index);
}
#else
#define texel_colour(texel, index) colour_of(index)
#endif

#ifdef HEXAGONS
uniform vec2 texels; /* the columns and rows that there are */
uniform vec2 gap;    /* between hexagons: how far it reaches into each, in pixels, and its index */

/* Gives the hexagon in a row that is nearest to a place, and the way from its middle. */
vec4 nearest_in(float row, vec2 at) {
    vec2 along = vec2(at.x + 0.5 * row, at.y);
    vec2 texel = vec2(floor(along.x), row);
    return vec4(texel, (along - texel - 0.5) * vec2(1.0, sqrt(0.75)));
}

vec3 hexagon_colour(vec2 at) {
    vec4 above = nearest_in(floor(at.y - 0.5), at);
    vec4 below = nearest_in(above.y + 1.0, at);
    vec4 own = dot(below.zw, below.zw) < dot(above.zw, above.zw) ? below : above;
    vec2 texel = clamp(own.xy, vec2(0.0), texels - 1.0);
    vec2 way = abs(own.zw);
    float depth = (0.5 - max(way.x, dot(way, vec2(0.5, sqrt(0.75))))) * scale.x;
    int index = texel == own.xy ? int(index_of(ivec2(texel))) : 0;
    vec3 inside = texel_colour(texel == own.xy ? ivec2(texel) : ivec2(-1), index);
    /* Both sides of an edge fade into the gap, which smooths it. */
    return mix(colour_of(int(gap.y)), inside, clamp(depth - gap.x + 1.0, 0.0, 1.0));
}
#endif

void main() {
    vec2 at = place * vec3(gl_FragCoord.xy, 1.0) / scale.x;
#ifdef HEXAGONS
    vec3 own = hexagon_colour(at);
    at.x += 0.5 * at.y - 0.25;
#else
    ivec2 texel = ivec2(at);
    uint index = index_of(texel);
    vec2 pixels_left = (1.0 - fract(at)) * scale.x;
    bool is_line = min(pixels_left.x, pixels_left.y) < scale.y;
    vec3 own = texel_colour(texel, is_line ? INDEX_LINE : int(index));
#endif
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
