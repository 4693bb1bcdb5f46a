/* Choosing the form of a rule's leaves, and the base case for bytes. */
#include "engine/bytes/leaves.h"

#include "base/cpu.h"

#include <string.h>

#define DECLARE(cpu, suffix)                                                                       \
    viv_base_case viv_advance_planes_##suffix;                                                     \
    viv_life_course viv_follow_life_##suffix;
VIV_EACH_CPU(DECLARE)
#define ENTRY(cpu, suffix) [cpu] = {viv_advance_planes_##suffix, viv_follow_life_##suffix},
static const struct {
    viv_base_case *advance;
    viv_life_course *follow_life;
} PLANE_KERNELS[VIV_CPU_COUNT] = {VIV_EACH_CPU(ENTRY)};

enum {
    BYTE_SIDE = VIV_BYTE_LEAF_SIDE,
    SQUARE_SIDE = 2 * BYTE_SIDE
};

/* These have a bit for each of the middle 4x4 and 6x6 cells of an 8x8 square. */
static const uint64_t MIDDLES[2] = {UINT64_C(0x00003c3c3c3c0000), UINT64_C(0x007e7e7e7e7e7e00)};

static void advance_bytes(const viv_leaf_form *form, const void *const quadrants[4],
                          int generations, viv_state_leaf *middle) {
    /* The spare rows keep the pointers to a first cell's neighbours inside the array. */
    uint8_t squares[2][2 + SQUARE_SIDE][SQUARE_SIDE];
    uint8_t *cells = squares[0][2];
    uint8_t *next = squares[1][2];
    for (size_t i = 0; i < 4; i++) {
        for (size_t y = 0; y < BYTE_SIDE; y++) {
            memcpy(cells + (i / 2 * BYTE_SIDE + y) * SQUARE_SIDE + i % 2 * BYTE_SIDE,
                   (const uint8_t *)quadrants[i] + y * BYTE_SIDE, BYTE_SIDE);
        }
    }
    while (generations-- > 0) {
        viv_next_states(&form->transition, cells, SQUARE_SIDE, MIDDLES[generations], next);
        uint8_t *old = cells;
        cells = next;
        next = old;
    }
    for (size_t y = 0; y < BYTE_SIDE; y++) {
        memcpy(middle->cells[y], cells + (y + BYTE_SIDE / 2) * SQUARE_SIDE + BYTE_SIDE / 2,
               BYTE_SIDE);
    }
}

static void advance_larger_than_life(const viv_leaf_form *form, const void *const quadrants[4],
                                     int generations, viv_state_leaf *middle) {
    viv_ltl_advance_square(form->squares, quadrants, form->planes, generations,
                           (uint32_t *)middle->planes);
}

viv_status viv_leaf_form_of(viv_leaf_form *form, const viv_engine_setup *setup, viv_error *error) {
    const viv_compiled_rule *rule = &setup->rule;
    VIV_TRY(viv_transition_of(&form->transition, rule, error));
    if (rule->family == VIV_FAMILY_TABLE || rule->family == VIV_FAMILY_SUPER) {
        form->level = VIV_BYTE_LEAF_LEVEL;
        form->advance = advance_bytes;
        form->work = 40 + 50 * form->transition.cell_work;
        return VIV_OK;
    }
    form->level = VIV_LEAF_LEVEL;
    form->planes = 32 - __builtin_clz((unsigned)rule->states - 1);
    if (rule->family == VIV_FAMILY_LARGER_THAN_LIFE) {
        VIV_TRY(viv_ltl_squares_new(&form->squares, setup, error));
        while (1 << form->lag < rule->range) {
            form->lag++;
        }
        form->advance = advance_larger_than_life;
        form->work = 100 * (unsigned)form->planes +
                     viv_ltl_square_work(form->squares) * (VIV_LTL_SQUARE_MARGIN >> form->lag);
        return VIV_OK;
    }
    form->advance = PLANE_KERNELS[setup->options.cpu].advance;
    form->follow_life = PLANE_KERNELS[setup->options.cpu].follow_life;
    form->work = form->transition.has_marks ? 500 : 400 + 200 * (unsigned)form->planes;
    const viv_loop *loops[2];
    VIV_TRY(viv_find_loops(setup, VIV_SHIFTED_WORDS, false, loops, error));
    form->loop = loops[0];
    return VIV_OK;
}
