/* A pass runs GENERATIONS generations, which is 1 to 4, from four texel fetches.
 *
 * A fragment's window is the 2x2 texels that start at its own, held as 16 rows of one word each.
 * Every generation spoils one more cell all round the window, so the texel that is left starts
 * GENERATIONS cells down and to the right:
 *
 *     +-------+-------+
 *     | +-----|-+     |
 *     +-|-----+-|-----+      The whole picture so drifts up and to the left. pad.glsl
 *     | +-----|-+     |      has moved it the other way beforehand.
 *     +-------+-------+
 *
 * The host defines GENERATIONS, IS_BOX, IS_LIFE and ALTERNATES. FIRST and SECOND name the circuits
 * for the pass's first two generations; B3/S23 needs neither. PLANES is 1 for two states, and
 * planes.glsl has the code for more. */

uint rows[16];
/* These have a bit for each of the window's columns and rows that lies inside a box. */
uint columns_inside;
uint rows_inside;

#if PLANES > 1
void fetch_other_planes(ivec2 texel);
void advance_planes(int generation);
void write_planes();
#else
#define fetch_other_planes(texel)
#define advance_planes advance
#define write_planes() result = pack_texel(0)
#endif

void unpack_rows(int first, uint left, uint right) {
    rows[first] = (left & 0xffffu) | (right << 16);
    rows[first + 1] = (left >> 16) | (right & 0xffff0000u);
}

void fetch_rows(highp usampler2D plane, int first, ivec2 texel) {
    uvec4 left = texelFetch(plane, texel, 0);
    uvec4 right = texelFetch(plane, texel + ivec2(1, 0), 0);
    unpack_rows(first, left.x, right.x);
    unpack_rows(first + 2, left.y, right.y);
    unpack_rows(first + 4, left.z, right.z);
    unpack_rows(first + 6, left.w, right.w);
}

void fetch_window(highp usampler2D plane, ivec2 texel) {
    fetch_rows(plane, 0, texel);
    fetch_rows(plane, TEXEL.y, texel + ivec2(0, 1));
}

uint pack_rows(int first) {
    return ((rows[first] >> GENERATIONS) & 0xffffu) |
           ((rows[first + 1] << (16 - GENERATIONS)) & 0xffff0000u);
}

uvec4 pack_texel(int first) {
    return uvec4(pack_rows(first), pack_rows(first + 2), pack_rows(first + 4),
                 pack_rows(first + 6));
}

viv_sum sum_of(uint row) {
    return viv_add3(row, row << 1, row >> 1);
}

uint inside_grid(int window_row, uint row) {
#if IS_BOX
    return row & ((rows_inside & (1u << window_row)) != 0u ? columns_inside : 0u);
#else
    return row;
#endif
}

/* A cell's west neighbour is one bit lower. */
#define CELLS(row) row << 1, row, row >> 1

#if !IS_LIFE
/* Gives the ones, carry, twos and fours of three rows. */
uvec4 add_sums(viv_sum outer, viv_sum a, viv_sum b) {
    viv_sum low = viv_add3(outer.ones, a.ones, b.ones);
    viv_sum high = viv_add3(outer.twos, a.twos, b.twos);
    return uvec4(low.ones, low.twos, high.ones, high.twos);
}

/* The wires are in the order of src/circuit/circuit.h. */
#define SUMS a.ones, b.ones, c.ones, a.twos, b.twos, c.twos, total.x, total.y, total.z, total.w
#define WIRES CELLS(three.x), CELLS(three.y), CELLS(three.z), SUMS, 0u

/* Steps the middle one of three rows, whose sums are `a`, `b` and `c`. */
uint next_row(int generation, uvec3 three, viv_sum a, viv_sum b, viv_sum c, uvec4 total) {
#if ALTERNATES
    return generation % 2 == 1 ? FIRST(WIRES) : SECOND(WIRES);
#else
    return FIRST(WIRES);
#endif
}
#endif

/* Afterwards rows[i] is the window's row i + generation. */
void advance(int generation) {
    viv_sum above = sum_of(rows[0]);
    viv_sum upper = sum_of(rows[1]);
    for (int i = 0; i < TEXEL.y + 2 * (GENERATIONS - generation); i += 2) {
        viv_sum lower = sum_of(rows[i + 2]);
        viv_sum below = sum_of(rows[i + 3]);
#if IS_LIFE
        viv_life_shared pair = viv_life_pair(upper, lower);
        uint first = viv_life_next(pair, above, rows[i + 1]);
        uint second = viv_life_next(pair, below, rows[i + 2]);
#else
        /* Both rows add the same two sums first, so the compiler does that once. */
        uint first = next_row(generation, uvec3(rows[i], rows[i + 1], rows[i + 2]), above, upper,
                              lower, add_sums(above, upper, lower));
        uint second = next_row(generation, uvec3(rows[i + 1], rows[i + 2], rows[i + 3]), upper,
                               lower, below, add_sums(below, upper, lower));
#endif
        rows[i] = inside_grid(generation + i, first);
        rows[i + 1] = inside_grid(generation + i + 1, second);
        above = lower;
        upper = below;
    }
}

/* The test is always true. It keeps the generations apart for the compiler, since llvmpipe's can
 * take minutes over four of some large circuits in a row. */
void advance_again(int generation) {
    if (IS_LIFE == 1 || grid_size.x > -generation) {
        advance_planes(generation);
    }
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec2 corner = origin + texel * TEXEL;
    columns_inside = bits_between(-corner.x, grid_size.x - corner.x);
    rows_inside = bits_between(-corner.y, grid_size.y - corner.y);
    fetch_other_planes(texel);
    fetch_window(cells, texel);

    /* This is not a loop, since compilers keep `rows` in registers only if all is unrolled. */
    advance_planes(1);
#if GENERATIONS >= 2
    advance_again(2);
#endif
#if GENERATIONS >= 3
    advance_again(3);
#endif
#if GENERATIONS >= 4
    advance_again(4);
#endif
    write_planes();
}
