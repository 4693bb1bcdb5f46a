/* The active pattern: its first generations, and the shapes in which it may come back. */
#ifndef VIV_SEARCH_CRAWLERS_ACTIVE_H
#define VIV_SEARCH_CRAWLERS_ACTIVE_H

#include "search/crawlers/variants.h"

typedef struct viv_phase {
    viv_cells cells; /* where they lie when generation 0 has its corner at (0, 0) */
    viv_rect bounds;
    char *rle;
} viv_phase;

/* One phase, turned: a shape to look for. */
typedef struct viv_goal {
    viv_cells cells, border; /* the cells have their top-left corner at (0, 0) */
    viv_rect bounds;
    int phase;
    unsigned symmetries; /* a bit for each that gives this shape */
} viv_goal;

typedef struct viv_active {
    viv_phase phases[VIV_HUNT_MAX_PHASES];
    viv_goal goals[VIV_HUNT_MAX_PHASES * VIV_SYMMETRY_COUNT]; /* in order of phase */
    int phase_count, goal_count;
} viv_active;

/* There are fewer phases than asked for if it dies, stands still or repeats by then. */
viv_status viv_active_fill(viv_active *active, const viv_study *study, const viv_pattern *pattern,
                           const viv_hunt_options *options, viv_error *error);
void viv_active_free(viv_active *active);

#endif
