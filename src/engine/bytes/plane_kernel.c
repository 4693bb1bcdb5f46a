/* HashLife's base case for Generations and History. Compiled once for each instruction set.
 *
 * Each bit of the states of four leaves is a 64x64 window, with its rows interleaved as
 * engine/window.h says. The live cells are a window too, which the two-state circuit steps. */
#include "engine/bytes/leaves.h"
#include "engine/window.h"

enum {
    WORDS = VIV_WINDOW_WORDS,
    SIDE = VIV_PLANE_LEAF_SIDE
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

/* The marks at the end follow from which cells were ever live, and which were always live. */
VIV_FN void advance_history(const viv_leaf_form *form, window bits[3], int generations) {
    viv_word with_spares[1 + WORDS + 1];
    viv_word *live = with_spares + 1;
    window boundary;
    window beside_boundary;
    window ever;
    window always;
    viv_word high_states = {0};
    for (int i = 0; i < WORDS; i++) {
        boundary[i] = bits[2][i] & bits[1][i];
        ever[i] = always[i] = live[i] = bits[0][i];
        high_states |= bits[2][i] & (bits[1][i] | bits[0][i]);
    }
    /* Without states 5 and 6, the envelope is all that there is to follow. */
    const bool is_plain = memcmp(&high_states, &(viv_word){0}, sizeof high_states) == 0;
    if (!is_plain) {
        find_beside(beside_boundary, boundary, form->transition.neighbours);
    }
    while (generations-- > 0) {
        window barred;
        for (int i = 0; i < WORDS && !is_plain; i++) {
            barred[i] = boundary[i] | (beside_boundary[i] & live[i]);
        }
        step_live_cells(form, live);
        for (int i = 0; i < WORDS && !is_plain; i++) {
            live[i] &= ~barred[i];
            always[i] &= live[i];
        }
        for (int i = 0; i < WORDS; i++) {
            ever[i] |= live[i];
        }
    }
    for (int i = 0; i < WORDS; i++) {
        const viv_word marked = (bits[1][i] & bits[0][i]) | (bits[2][i] & ~bits[1][i]);
        const viv_word still_first = bits[2][i] & always[i];
        const viv_word envelope = (ever[i] | bits[1][i]) & ~marked & ~live[i];
        bits[0][i] = live[i];
        bits[1][i] = envelope | (marked & live[i] & ~still_first);
        bits[2][i] = boundary[i] | still_first | (marked & ~live[i]);
    }
}

viv_base_case VIV_FOR_THIS_CPU(viv_advance_planes);
void VIV_FOR_THIS_CPU(viv_advance_planes)(const viv_leaf_form *form, const void *const quadrants[4],
                                          int generations, viv_state_leaf *middle) {
    window bits[VIV_MOST_LEAF_PLANES];
    const int planes = form->planes;
    for (int plane = 0; plane < planes; plane++) {
        load_plane(bits[plane], quadrants, (size_t)plane);
    }
    /* The commonest counts get code of their own, without loops over planes. */
    if (planes == 3 && form->transition.has_marks) {
        advance_history(form, bits, generations);
    } else if (planes == 2) {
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
