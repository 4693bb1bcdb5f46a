/* HashLife's base case for Generations and History. Compiled once for each instruction set.
 *
 * Each bit of the states of four leaves is a 64x64 window, with its rows interleaved as
 * engine/window.h says. The live cells are a window too, which the two-state circuit steps. */
#include "engine/bytes/leaves.h"
#include "engine/planes/gates.h"
#include "engine/window.h"

enum {
    WORDS = VIV_WINDOW_WORDS,
    SIDE = VIV_LEAF_SIDE
};

typedef viv_word window[WORDS];

VIV_FN void load_plane(window words, const void *const quadrants[4], size_t plane) {
    uint64_t rows[2 * SIDE];
    for (size_t half = 0; half < 2; half++) {
        const uint32_t *west = (const uint32_t *)quadrants[2 * half] + plane * SIDE;
        const uint32_t *east = (const uint32_t *)quadrants[2 * half + 1] + plane * SIDE;
        for (size_t y = 0; y < SIDE; y++) {
            rows[half * SIDE + y] = west[y] | (uint64_t)east[y] << SIDE;
        }
    }
    memcpy(words, rows, sizeof rows);
    viv_interleave_rows(words, WORDS, false);
}

VIV_FN void store_middle(window words, uint32_t middle[SIDE]) {
    uint64_t rows[2 * SIDE];
    viv_interleave_rows(words, WORDS, true);
    memcpy(rows, words, sizeof rows);
    for (int y = 0; y < SIDE; y++) {
        middle[y] = (uint32_t)(rows[y + SIDE / 2] >> SIDE / 2);
    }
}

/* `live` has a spare word before it and one after. */
VIV_FN void step_live_cells(const viv_leaf_form *form, viv_word *live) {
    if (form->loop == NULL) {
        viv_life_generation(live);
    } else {
        viv_word scratch[VIV_SCRATCH_WORDS];
        viv_loop_generation(live, form->loop, scratch);
    }
}

/* Gives all bits if `set`, and else none. */
VIV_FN viv_word all_if(bool set) {
    return set ? ~(viv_word){0} : (viv_word){0};
}

VIV_FN void advance_generations(const viv_leaf_form *form, window *bits, int planes,
                                int generations) {
    viv_word with_spares[1 + WORDS + 1];
    viv_word *live = with_spares + 1;
    viv_word unlike_last[VIV_MOST_LEAF_PLANES];
    for (int plane = 0; plane < planes; plane++) {
        unlike_last[plane] = all_if(((form->transition.states - 1) >> plane & 1) == 0);
    }
    for (int i = 0; i < WORDS; i++) {
        live[i] = bits[0][i];
        for (int plane = 1; plane < planes; plane++) {
            live[i] &= ~bits[plane][i];
        }
    }
    while (generations-- > 0) {
        step_live_cells(form, live);
        for (int i = 0; i < WORDS; i++) {
            viv_word dying = {0};
            viv_word is_last = bits[0][i] ^ unlike_last[0];
            for (int plane = 1; plane < planes; plane++) {
                dying |= bits[plane][i];
                is_last &= bits[plane][i] ^ unlike_last[plane];
            }
            live[i] &= ~dying;
            const viv_word ages = (bits[0][i] | dying) & ~(live[i] | is_last);
            viv_word carry = bits[0][i];
            bits[0][i] = (~carry & ages) | live[i];
            for (int plane = 1; plane < planes; plane++) {
                const viv_word old = bits[plane][i];
                bits[plane][i] = (old ^ carry) & ages;
                carry &= old;
            }
        }
    }
}

/* Gives the cells that have one of `cells` among their neighbours. */
VIV_FN void find_beside(window beside, const window cells, unsigned neighbours) {
    for (int i = 0; i < WORDS; i++) {
        const viv_word rows[3] = {i > 0 ? cells[i - 1] : viv_lanes_up(cells[WORDS - 1]), cells[i],
                                  i + 1 < WORDS ? cells[i + 1] : viv_lanes_down(cells[0])};
        beside[i] = (viv_word){0};
        for (int y = 0; y < 3; y++) {
            const unsigned seen = neighbours >> 3 * y;
            beside[i] |= (rows[y] << 1 & all_if(seen & 1)) | (rows[y] & all_if(seen & 2)) |
                         (rows[y] >> 1 & all_if(seen & 4));
        }
    }
}

/* Takes the live cells and state 6, and gives the planes of their course. */
VIV_FN void follow_live_cells(const viv_leaf_form *form, const void *const quadrants[4],
                              int generations, viv_state_leaf *course) {
    viv_word with_spares[1 + WORDS + 1];
    viv_word *live = with_spares + 1;
    window boundary;
    window beside_boundary;
    window ever;
    window always;
    uint32_t has_boundary = 0;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        for (int y = 0; y < SIDE; y++) {
            has_boundary |= ((const uint32_t *)quadrants[quadrant])[SIDE + y];
        }
    }
    if (has_boundary) {
        load_plane(boundary, quadrants, 1);
        find_beside(beside_boundary, boundary, form->transition.neighbours);
    }
    load_plane(live, quadrants, 0);
    memcpy(ever, live, sizeof ever);
    memcpy(always, live, sizeof always);
    while (generations-- > 0) {
        window before;
        if (has_boundary) {
            memcpy(before, live, sizeof before);
        }
        step_live_cells(form, live);
        for (int i = 0; i < WORDS && has_boundary; i++) {
            live[i] = viv_obey_boundary(before[i], live[i], boundary[i], beside_boundary[i]);
        }
        for (int i = 0; i < WORDS; i++) {
            ever[i] |= live[i];
            always[i] &= live[i];
        }
    }
    store_middle(live, course->planes[VIV_LIVE_AT_END]);
    store_middle(ever, course->planes[VIV_EVER_LIVE]);
    store_middle(always, course->planes[VIV_ALWAYS_LIVE]);
}

viv_base_case VIV_FOR_THIS_CPU(viv_advance_planes);
void VIV_FOR_THIS_CPU(viv_advance_planes)(const viv_leaf_form *form, const void *const quadrants[4],
                                          int generations, viv_state_leaf *middle) {
    if (form->transition.has_marks) {
        follow_live_cells(form, quadrants, generations, middle);
        return;
    }
    window bits[VIV_MOST_LEAF_PLANES];
    const int planes = form->planes;
    for (int plane = 0; plane < planes; plane++) {
        load_plane(bits[plane], quadrants, (size_t)plane);
    }
    /* The commonest counts get code of their own, without loops over planes. */
    if (planes == 2) {
        advance_generations(form, bits, 2, generations);
    } else if (planes == 3) {
        advance_generations(form, bits, 3, generations);
    } else if (planes > 3) {
        advance_generations(form, bits, planes, generations);
    }
    for (int plane = 0; plane < planes; plane++) {
        store_middle(bits[plane], middle->planes[plane]);
    }
}
