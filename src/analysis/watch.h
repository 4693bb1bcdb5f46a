/* Watching a universe until it is known to have settled. */
#ifndef VIV_ANALYSIS_WATCH_H
#define VIV_ANALYSIS_WATCH_H

#include "analysis/ash.h"

typedef struct viv_watch {
    viv_study study;
    viv_universe *universe;
    viv_analysis_options options;
    viv_grid grid;
    viv_pattern *start;
    viv_pattern *restless; /* the last snapshot at which it seemed not to have settled */
    double next_progress;
    int proofs; /* tried so far */

    /* What was found: one of these three, or none. */
    viv_motion cycle; /* of the whole universe */
    bool is_ash;
    uint64_t growth, growth_period;

    viv_ash ash;
    uint64_t settled_by; /* the generation of the cycle's first proof, or of `ash` */
} viv_watch;

viv_status viv_watch_until_settled(viv_watch *watch, viv_error *error);
/* Frees all but the universe. */
void viv_watch_free(viv_watch *watch);

/* Steps to a generation, reporting progress. Only a deadline stops it short. */
viv_status viv_watch_step_to(viv_watch *watch, uint64_t generation, double deadline,
                             viv_error *error);
/* False if there are too many cells to list within the memory budget. */
bool viv_watch_can_list(const viv_watch *watch, viv_count population);
/* The universe's present cells. */
viv_status viv_watch_cells(const viv_watch *watch, viv_cells *cells, viv_error *error);

#endif
