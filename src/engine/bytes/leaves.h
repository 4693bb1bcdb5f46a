/* What HashLife's leaves hold, and its base case. A leaf of zeros is empty. */
#ifndef VIV_ENGINE_BYTES_LEAVES_H
#define VIV_ENGINE_BYTES_LEAVES_H

#include "engine/bytes/transition.h"
#include "engine/hash/base_case.h"
#include "engine/ltl/square.h"
#include "pattern/tree.h"

enum {
    VIV_BYTE_LEAF_LEVEL = 2,
    VIV_BYTE_LEAF_SIDE = 1 << VIV_BYTE_LEAF_LEVEL,
    VIV_MOST_LEAF_PLANES = 8
};

/* A leaf is as much of this as its rule needs. */
typedef union viv_state_leaf {
    /* Under a table or Super, it has 4x4 states. */
    uint8_t cells[VIV_BYTE_LEAF_SIDE][VIV_BYTE_LEAF_SIDE];
    /* Under other rules, it has 32x32. Bit x of planes[i][y] is bit i of a state. */
    uint32_t planes[VIV_MOST_LEAF_PLANES][VIV_LEAF_SIDE];
} viv_state_leaf;

/* History's base case takes two planes, the live cells and state 6, and gives these three. They are
 * the "course" of the live cells, from which the marks follow. */
enum {
    VIV_LIVE_AT_END,
    VIV_EVER_LIVE,
    VIV_ALWAYS_LIVE,
    VIV_COURSE_PLANES
};

/* This is quicker under B3/S23 with no state 6. It fills the planes of a course for each tile. */
typedef void viv_life_course(const viv_hash_tile *tiles, int count, int generations,
                             viv_hash_leaf *const *courses);

typedef struct viv_leaf_form viv_leaf_form;

/* Gives the middle of four leaves after 0 to half a leaf's side in generations. */
typedef void viv_base_case(const viv_leaf_form *form, const void *const quadrants[4],
                           int generations, viv_state_leaf *middle);

struct viv_leaf_form {
    int level;
    int lag;    /* a base case is halved so many times, for a rule with a longer range */
    int planes; /* 0 for a byte a cell */
    viv_base_case *advance;
    viv_life_course *follow_life;
    unsigned work; /* of a base case */
    viv_transition transition;
    const viv_loop *loop;     /* steps the live cells of bit planes, unless the rule is B3/S23 */
    viv_ltl_squares *squares; /* step Larger than Life */
};

viv_status viv_leaf_form_of(viv_leaf_form *form, const viv_engine_setup *setup, viv_error *error);

/* Its planes are then also those of a pattern. */
static inline bool viv_form_is_history(const viv_leaf_form *form) {
    return form->planes != 0 && form->transition.has_marks;
}

#endif
