/* A plan says how to work out a rule's counts, and what to do with them.
 *
 * A cell's count is that of the cell above it, plus what enters the neighbourhood and less what
 * leaves it. For most shapes those cells lie on a few lines, and the sum along a line is the
 * difference of two running sums. Sums may overflow, since only their differences matter. */
#ifndef VIV_ENGINE_LTL_PLAN_H
#define VIV_ENGINE_LTL_PLAN_H

#include "base/list.h"
#include "rule/larger_than_life.h"

enum {
    VIV_LTL_TILE = 64,       /* cells on a tile's side */
    VIV_LTL_CHUNK_TILES = 8, /* tiles on a chunk's side */
    VIV_LTL_CHUNK = VIV_LTL_TILE * VIV_LTL_CHUNK_TILES,
    VIV_LTL_GROUP = 8 /* rows that are stepped together */
};

/* A thread's scratch has a layer for each of these that the plan uses. The first has what each cell
 * counts for, and the others its running sums in one direction. */
typedef enum viv_ltl_layer {
    VIV_LTL_CELLS,
    VIV_LTL_RIGHT,
    VIV_LTL_DOWN,
    VIV_LTL_DOWN_RIGHT,
    VIV_LTL_DOWN_LEFT,
    VIV_LTL_LAYERS
} viv_ltl_layer;

static inline int viv_ltl_step_x(viv_ltl_layer layer) {
    return (layer == VIV_LTL_RIGHT || layer == VIV_LTL_DOWN_RIGHT) - (layer == VIV_LTL_DOWN_LEFT);
}

/* Offsets are in bytes, from a cell's place in the first layer. A line's sum is the value at `last`
 * less that at `before`. If the two are equal it is one cell, and is the value at `last`. */
typedef struct viv_ltl_line {
    int32_t last, before, weight;
} viv_ltl_line;

typedef struct viv_ltl_term {
    int32_t offset, weight;
} viv_ltl_term;

typedef VIV_LIST(viv_ltl_line) viv_ltl_lines;

/* A cell is in state 1 next if its count is in one of the intervals, or if inverted in none. */
typedef struct viv_ltl_test {
    viv_ltl_counts counts;
    bool is_inverted;
} viv_ltl_test;

typedef struct viv_ltl_plan {
    viv_ltl_rule rule;
    /* Each job is one tile, whose cells within range of its sides may come out wrong. */
    bool is_for_squares;
    int planes;        /* of a cell's state */
    int sum_bytes;     /* of a value in a layer */
    int count_bytes;   /* the same, or twice as many */
    int band;          /* the most rows in a job; a multiple of a tile */
    int left, top;     /* the scratch has so many cells before a job's first */
    int spare_columns; /* of 64 cells, which it has more than the job */
    unsigned layers;   /* a bit for each that is used */
    ptrdiff_t stride;  /* bytes from row to row */
    ptrdiff_t starts[VIV_LTL_LAYERS];
    size_t scratch_bytes;
    viv_ltl_lines whole;           /* these add up to a count */
    VIV_LIST(viv_ltl_term) change; /* these add up to its change from the row above */
    size_t added, subtracted;      /* so many terms come first, with weights of 1 and then -1 */
    bool alternates;
    viv_ltl_test tests[2][2]; /* by the generation's parity, then for states 0 and 1 */
} viv_ltl_plan;

/* Gives the work of stepping so many rows of 64 cells, in about nanoseconds. */
static inline uint64_t viv_ltl_work_of_rows(const viv_ltl_plan *plan, uint64_t rows) {
    return rows * (uint64_t)plan->count_bytes * (20 + plan->change.count) / 3;
}

/* The plan starts as zeros, and must be freed even after a failure. */
viv_status viv_ltl_make_plan(viv_ltl_plan *plan, const viv_compiled_rule *rule, bool is_for_squares,
                             viv_error *error);
void viv_ltl_free_plan(viv_ltl_plan *plan);

#endif
