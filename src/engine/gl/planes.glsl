/* The part of a pass that is for Generations and History. It goes after step.glsl.
 *
 * Each plane has a texture and a window. Only the first window's rows move up as the generations go
 * by. The others pass through `rows` to be unpacked and packed.
 *
 * The planes are those of ../planes/encoding.h, but History's are just the first
 * two, and those of states 5 and 6 if there are any such cells.
 *
 * A draw writes up to four planes, so a pass with more takes several draws.
 *
 * The host defines IS_HISTORY, NEIGHBOURHOOD and FIRST_COUNT. */

uniform highp usampler2D other_planes[PLANES - 1];
uniform int draw;

layout(location = 1) out uvec4 second_result;
#if PLANES > 2
layout(location = 2) out uvec4 third_result;
#endif
#if PLANES > 3
layout(location = 3) out uvec4 fourth_result;
#endif

struct window {
    uint rows[16];
};
window windows[PLANES];

#define ROW(plane, window_row) windows[plane].rows[window_row]

const int OCCUPIED = 1;
const int FIRST_COUNTER = 2;
const int START = 2;
const int BOUNDARY = 3;

/* Only a constant can pick a sampler, and it must be in range even where it is never reached. */
#define FETCH(plane)                                                                               \
    if (plane < PLANES) {                                                                          \
        fetch_window(other_planes[min(plane, PLANES - 1) - 1], texel);                             \
        windows[min(plane, PLANES - 1)].rows = rows;                                               \
    }

void fetch_other_planes(ivec2 texel) {
    FETCH(1);
    FETCH(2);
    FETCH(3);
    FETCH(4);
    FETCH(5);
    FETCH(6);
    FETCH(7);
    FETCH(8);
    FETCH(9);
}

#if IS_HISTORY

uint step_other_planes(int window_row, uint before, uint next) {
#if PLANES > 2
    uint above = ROW(BOUNDARY, window_row - 1);
    uint boundary = ROW(BOUNDARY, window_row);
    uint below = ROW(BOUNDARY, window_row + 1);
    uint beside =
        viv_any_neighbour(NEIGHBOURHOOD, uint[9](CELLS(above), CELLS(boundary), CELLS(below)));
    next = viv_obey_boundary(before, next, boundary, beside);
    ROW(START, window_row) &= next;
#endif
    ROW(OCCUPIED, window_row) |= next;
    return next;
}

#else

uint step_other_planes(int window_row, uint before, uint next) {
    viv_ageing ageing = viv_start_ageing(before, next, ROW(OCCUPIED, window_row));
    for (int plane = FIRST_COUNTER; plane < PLANES; plane++) {
        uint first = VIV_SPLAT((FIRST_COUNT >> (plane - FIRST_COUNTER)) & 1);
        ageing = viv_age_bit(ageing, ROW(plane, window_row), first);
        ROW(plane, window_row) = ageing.next_bit;
    }
    ROW(OCCUPIED, window_row) = viv_still_occupied(ageing, ROW(OCCUPIED, window_row));
    return ageing.next_active;
}

#endif

void step_two_rows(int generation, int i) {
    if (i < TEXEL.y + 2 * (GENERATIONS - generation)) {
        rows[i] = step_other_planes(generation + i, ROW(0, i + 1), rows[i]);
        rows[i + 1] = step_other_planes(generation + i + 1, ROW(0, i + 2), rows[i + 1]);
    }
}

/* With many planes Mesa would not unroll a loop here, and would keep the windows in memory. */
void advance_planes(int generation) {
    windows[0].rows = rows;
    advance(generation);
    step_two_rows(generation, 0);
    step_two_rows(generation, 2);
    step_two_rows(generation, 4);
    step_two_rows(generation, 6);
    step_two_rows(generation, 8);
    step_two_rows(generation, 10);
    step_two_rows(generation, 12);
}

uvec4 texel_of(int plane) {
    rows = windows[min(plane, PLANES - 1)].rows;
    return pack_texel(plane == 0 ? 0 : GENERATIONS);
}

/* Gives what this draw writes to one of its four textures. */
uvec4 drawn(int place) {
    return PLANES > place + 8 && draw == 2   ? texel_of(place + 8)
           : PLANES > place + 4 && draw == 1 ? texel_of(place + 4)
                                             : texel_of(place);
}

void write_planes() {
    windows[0].rows = rows;
    result = drawn(0);
    second_result = drawn(1);
#if PLANES > 2
    third_result = drawn(2);
#endif
#if PLANES > 3
    fourth_result = drawn(3);
#endif
}
