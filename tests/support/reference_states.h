/* Rules with more states, one cell at a time. */
#ifndef VIV_TESTS_REFERENCE_STATES_H
#define VIV_TESTS_REFERENCE_STATES_H

#include <vivace/vivace.h>

/* Gives the next state of `cell`. Its neighbours are cell[dy * stride + dx], to the rule's range.
 */
typedef uint8_t reference_next_state(const void *context, const uint8_t *cell, ptrdiff_t stride,
                                     uint64_t generation);

/* With no function, the rule must have two states, or be a Generations, History or Super rule. */
typedef struct reference_rule {
    viv_rule rule;
    reference_next_state *next_state;
    const void *context;
} reference_rule;

/* The cells are the whole grid. An endless side stops at theirs, with state 0 beyond. */
void reference_step_states(viv_states *cells, const reference_rule *rule, viv_grid grid,
                           uint64_t start, uint64_t generations);
/* Gives state 0 outside the area. */
uint8_t reference_state(const viv_states *cells, int64_t x, int64_t y);
void reference_blit_states(viv_states *target, const viv_states *source, viv_blit_mode mode);
/* The caller frees the bitmap. */
viv_bitmap reference_live_cells(const viv_states *cells, viv_rule rule);

#endif
