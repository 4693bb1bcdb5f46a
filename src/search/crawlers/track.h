/* Running a reaction on a track of its reagents. */
#ifndef VIV_SEARCH_CRAWLERS_TRACK_H
#define VIV_SEARCH_CRAWLERS_TRACK_H

#include <vivace/crawlers.h>

#include "analysis/motion.h"
#include "search/crawlers/shape.h"

/* A reaction as cells, in any frame. */
typedef struct viv_track {
    viv_cells active;
    struct {
        viv_cells cells;
        viv_motion motion;
    } reagents[2]; /* the second is empty unless they are not periodic together */
    int period;
    viv_isometry map; /* from one cycle to the next */
} viv_track;

void viv_track_free(viv_track *track);

/* Declares an empty one that is freed on leaving its scope. */
#define VIV_LOCAL_TRACK(name) __attribute__((cleanup(viv_track_free))) viv_track name = {0}

typedef viv_status viv_track_visitor(void *context, const viv_bitmap *cells, viv_error *error);

/* Visits the active pattern and each reagent, as they are at generation 0. */
viv_status viv_track_lay(const viv_track *track, int copies, const viv_limits *limits,
                         viv_track_visitor *visit, void *context, viv_error *error);
/* The options have their defaults filled in, as finding those out takes longer than a track. */
viv_status viv_track_run(const viv_track *track, int copies, const viv_universe_options *options,
                         int *cycles, viv_error *error);

#endif
