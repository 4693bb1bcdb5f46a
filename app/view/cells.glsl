/* Colours each texel. rgb is its colour. Alpha is its memory, in 255ths: 128 and up is a live
 * cell's age, and below that is what is left of a dead one's trail, both counted in frames.
 *
 * One of BITS, SHADES and ENGINE is defined, and says where the cells are. y runs down. */
precision highp float;
precision highp int;

uniform highp usampler2D cells;
uniform highp usampler2D ghost;
uniform lowp sampler2D before;
uniform ivec2 shift; /* from a texel to where it was in the last frame */
uniform ivec2 size;
uniform ivec4 grid;   /* its texels: left, top, right and bottom, the last two past the end */
uniform ivec3 corner; /* the engine's cell at the first texel, and the level */
uniform bool has_ghost, remembers, aged, plain, photo;
uniform float veil;
out vec4 colour;

const float NEWBORN = 128.0, OLDEST = 48.0, TRAIL = 14.0;
const vec3 NIGHT = vec3(0.035, 0.043, 0.078), DUSK = vec3(0.12, 0.22, 0.80);

float bit_at(highp usampler2D bits, ivec2 at) {
    return float((texelFetch(bits, ivec2(at.x >> 5, at.y), 0).r >> (at.x & 31)) & 1u);
}

float live_share(ivec2 at) {
#if defined(BITS)
    return bit_at(cells, at);
#elif defined(SHADES)
    return float(texelFetch(cells, at, 0).r) / 255.0;
#else
    /* Up to 8 by 8 of the cells under the texel. */
    int side = 1 << min(corner.z, 3);
    int spread = max(corner.z - 3, 0);
    ivec2 first = corner.xy + (at << corner.z);
    float count = 0.0;
    for (int i = 0; i < side * side; i++) {
        count += float(viv_cell(cells, first + (ivec2(i % side, i / side) << spread)));
    }
    return count / float(side * side);
#endif
}

float next_memory(bool alive, ivec2 at) {
    ivec2 was_at = at + shift;
    if (!remembers || any(lessThan(was_at, ivec2(0))) || any(greaterThanEqual(was_at, size))) {
        return alive ? NEWBORN + OLDEST : 0.0;
    }
    float was = round(texelFetch(before, was_at, 0).a * 255.0);
    float tick = aged ? 1.0 : 0.0;
    if (alive) {
        return was >= NEWBORN ? min(was + tick, NEWBORN + OLDEST) : NEWBORN;
    }
    return was >= NEWBORN ? TRAIL * tick : max(was - tick, 0.0); /* erasing leaves no trail */
}

/* From white heat through amber and rose to a calm blue. */
vec3 by_age(float age) {
    vec3 tint = mix(vec3(1.0, 0.95, 0.78), vec3(1.0, 0.68, 0.26), min(age, 1.0));
    tint = mix(tint, vec3(0.98, 0.36, 0.50), clamp((age - 1.0) / 3.0, 0.0, 1.0));
    tint = mix(tint, vec3(0.58, 0.44, 0.98), clamp((age - 4.0) / 12.0, 0.0, 1.0));
    return mix(tint, vec3(0.27, 0.70, 0.94), clamp((age - 16.0) / (OLDEST - 16.0), 0.0, 1.0));
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    float share = live_share(at);
    float memory = next_memory(share > 0.0, at);
    float fading = memory / TRAIL;
    vec3 ground = plain ? vec3(0.0) : NIGHT;
    vec3 ember = mix(vec3(0.06, 0.06, 0.22), vec3(0.30, 0.08, 0.24), fading * fading);
    vec3 dead = plain ? ground : ground + fading * ember;
    /* Ash is about 3% alive, and a lone glider far less, yet both must show. */
    float brightness = 0.25 + 0.75 * sqrt(sqrt(share));
    vec3 live = mix(ground, plain ? vec3(1.0) : by_age(memory - NEWBORN), brightness);
    vec3 tint = share > 0.0 ? live : dead;
    if (any(lessThan(at, grid.xy)) || any(greaterThanEqual(at, grid.zw))) {
        tint = plain ? vec3(0.12) : vec3(0.085, 0.095, 0.14);
    }
    if (has_ghost) {
        vec3 glow = mix(vec3(0.45, 1.0, 0.65), vec3(1.0), min(2.0 * veil, 1.0));
        tint = share > 0.0 ? mix(tint, plain ? ground : DUSK, veil) : tint;
        tint = mix(tint, glow, 0.85 * bit_at(ghost, at));
    }
    colour = photo ? vec4(vec3(share), 0.0) : vec4(tint, memory / 255.0);
}
