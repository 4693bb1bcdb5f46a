/* A @TABLE section as it was written, before its variables and symmetries are expanded. */
#ifndef VIV_RULE_TABLE_TRANSITIONS_H
#define VIV_RULE_TABLE_TRANSITIONS_H

#include "rule/table/builder.h"
#include "rule/table/lines.h"

typedef struct viv_variable {
    viv_span name; /* empty for a plain state */
    uint32_t count;
    uint8_t values[VIV_MOST_STATES]; /* in the order given, each once */
} viv_variable;

typedef struct viv_transition {
    /* These number variables: the centre's, each neighbour's, and then the output's. */
    uint32_t terms[VIV_BLOCK_CELLS + 1];
    /* These variables come more than once. The first changes fastest as they are expanded. */
    uint32_t bound[(VIV_BLOCK_CELLS + 1) / 2];
    uint32_t bound_count;
} viv_transition;

/* The neighbours form a ring, which starts in the north if there is one. */
typedef struct viv_ring_symmetry {
    const char *name;
    uint32_t turns; /* how many ways the ring is turned, or 0 for every order of the neighbours */
    bool reflects;
} viv_ring_symmetry;

typedef struct viv_transitions {
    uint32_t states, inputs;
    const uint32_t *cells; /* of each input */
    const viv_ring_symmetry *symmetry;
    VIV_LIST(viv_variable) variables; /* the first `states` of them are the plain states */
    VIV_LIST(viv_transition) list;
} viv_transitions;

/* Gives the number of arrangements in which a transition is tried. Permutations count as one. */
static inline uint32_t viv_arrangement_count(const viv_ring_symmetry *symmetry) {
    return symmetry->turns == 0 ? 1 : symmetry->turns << symmetry->reflects;
}

/* Fills an empty builder with the tree in which the first transition that matches wins. */
viv_status viv_compile_transitions(const viv_transitions *table, viv_rule_tree_builder *builder,
                                   viv_error *error);

#endif
