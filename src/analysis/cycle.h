/* Cells that are periodic when they are alone, with all of their phases.
 *
 * Ash is mostly copies of a few shapes, so the analyser works each shape's cycle out only once. */
#ifndef VIV_ANALYSIS_CYCLE_H
#define VIV_ANALYSIS_CYCLE_H

#include "analysis/analyser.h"

typedef struct viv_cycle viv_cycle;

/* A cycle at a place. Its time counts from a generation at which it is in phase 0. */
typedef struct viv_body {
    viv_cycle *cycle;
    viv_point at;
} viv_body;

typedef VIV_LIST(viv_body) viv_bodies;

/* The first cell of phase 0 is at (0, 0). */
struct viv_cycle {
    const viv_analysis_setup *setup;
    viv_motion motion;
    viv_cells phases;        /* one after another */
    VIV_LIST(size_t) starts; /* of each phase among those, and then their end */
    /* Every cell that lives in some phase, as seen by one who moves with it at a steady speed.
     * Cycles of the same velocity can affect each other only if these come within two cells. */
    viv_cells envelope;
    viv_rect reach; /* the envelope's bounding box */

    /* census.c and locate.c fill these in when they first need them. */
    viv_bodies objects;
    char *apgcode;
    bool has_reference;
    uint64_t reference_phase;
};

/* Finds the body that these cells are. Its cycle is NULL if they die, if they are not back within
 * `longest` generations, or if the analyser's work would first pass `most_work`. */
viv_status viv_find_body(viv_analyser *analyser, const viv_cells *cells, uint64_t longest,
                         double most_work, viv_body *body, viv_error *error);
void viv_analyser_free(viv_analyser *analyser);

/* A view of the cycle's own list, for a phase below its period. */
static inline viv_cells viv_cycle_phase(const viv_cycle *cycle, uint64_t phase) {
    const size_t *start = cycle->starts.at + phase;
    return (viv_cells){.at = cycle->phases.at + start[0], .count = start[1] - start[0]};
}

/* The body's phase at a time, which may be negative. Its cells lie `shift` from those listed. */
viv_cells viv_body_at(viv_body body, int64_t time, viv_point *shift);
/* Appends the cells of the bodies at that time, in no order. */
viv_status viv_bodies_cells(const viv_bodies *bodies, int64_t time, viv_cells *cells,
                            viv_error *error);

static inline viv_rect viv_body_reach(viv_body body) {
    return viv_rect_moved(body.cycle->reach, body.at);
}

static inline bool viv_same_velocity(viv_motion a, viv_motion b) {
    return (viv_i128)a.dx * b.period == (viv_i128)b.dx * a.period &&
           (viv_i128)a.dy * b.period == (viv_i128)b.dy * a.period;
}

#endif
