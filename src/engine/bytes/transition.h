/* The next state of a cell, under a table or Super. */
#ifndef VIV_ENGINE_BYTES_TRANSITION_H
#define VIV_ENGINE_BYTES_TRANSITION_H

#include "engine/engine.h"

#include <stddef.h>

typedef struct viv_transition {
    const struct viv_rule_tree *tree; /* NULL unless the rule is a table */
    viv_truth truth;                  /* of the live cells */
    unsigned states;
    unsigned neighbours; /* a bit for each cell of the 3x3 block that the middle one sees */
    bool has_marks;
    unsigned cell_work; /* about nanoseconds */
} viv_transition;

viv_status viv_transition_of(viv_transition *transition, const viv_compiled_rule *rule,
                             viv_error *error);

/* For each bit i of `wanted`, puts the next state of cells[i] in next[i]. The rows above and below
 * are `stride` away. Gives the bits of the cells that change. */
uint64_t viv_next_states(const viv_transition *transition, const uint8_t *cells, ptrdiff_t stride,
                         uint64_t wanted, uint8_t *next);

#endif
