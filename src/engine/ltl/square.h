/* Stepping one square of 64x64 cells, which is HashLife's base case. */
#ifndef VIV_ENGINE_LTL_SQUARE_H
#define VIV_ENGINE_LTL_SQUARE_H

#include "engine/engine.h"

enum {
    /* The middle of a square is this far from its sides. */
    VIV_LTL_SQUARE_MARGIN = 16
};

/* This holds a square for each thread. */
typedef struct viv_ltl_squares viv_ltl_squares;

/* Other rules than Larger than Life pass too. */
static inline bool viv_ltl_can_hash(const viv_compiled_rule *rule) {
    return rule->family != VIV_FAMILY_LARGER_THAN_LIFE ||
           (rule->range <= VIV_LTL_SQUARE_MARGIN && !rule->alternates);
}

/* They must be freed even after a failure. */
viv_status viv_ltl_squares_new(viv_ltl_squares **squares, const viv_engine_setup *setup,
                               viv_error *error);
void viv_ltl_squares_free(viv_ltl_squares *squares);
/* Each quadrant, and the middle, has 32 rows of 32 bits for each of the `bits` of a state. The
 * generations times the range must fit the margin. Threads may call this side by side. */
void viv_ltl_advance_square(viv_ltl_squares *squares, const void *const quadrants[4], int bits,
                            int generations, uint32_t *middle);
/* Gives the work of one generation, in about nanoseconds. */
unsigned viv_ltl_square_work(const viv_ltl_squares *squares);

#endif
