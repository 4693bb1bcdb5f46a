/* One soup on its field, between the rounds that the streams step. */
#ifndef VIV_SEARCH_SETTLE_SOUP_H
#define VIV_SEARCH_SETTLE_SOUP_H

#include "search/settle/ash.h"
#include "search/settle/fleet.h"
#include "search/settle/stream.h"

enum {
    VIV_CHECKPOINTS = 3
};

typedef enum viv_soup_state {
    VIV_SOUP_RUNS,
    VIV_SOUP_SEEMS_SETTLED,
    VIV_SOUP_IS_TOO_BUSY, /* it has grown to more chaos than the streams hold */
    VIV_SOUP_NEEDS_THE_PLANE
} viv_soup_state;

/* Start with all zero. */
typedef struct viv_soup_run {
    viv_field field;
    viv_soup_state state;
    bool has_cells, started_small;
    bool is_busy; /* it has grown to a good part of what would be too busy */
    int margin;
    viv_point origin;   /* the place of the field's corner on the plane */
    viv_field_box used; /* holds every cell that has lived on the field */
    uint64_t round, last_stepped, last_round;

    /* A cycle is suspected when two rounds make the same changes as those before a checkpoint. */
    uint64_t last_signature;
    uint64_t checkpoints[VIV_CHECKPOINTS];
    uint64_t cycle; /* in rounds, if one is suspected now, and otherwise 0 */
    uint64_t calm_since,
        calm_until; /* the field has cycled from one of these rounds to the other */

    viv_activity activity;
    viv_soup_fleet fleet;
} viv_soup_run;

void viv_soup_start(viv_soup_run *run, viv_memo *memo, const viv_bitmap *cells, unsigned symmetries,
                    uint64_t generations);
/* Finds the areas of the next round, or else leaves the state of running. */
viv_status viv_soup_plan(viv_soup_run *run, viv_error *error);
/* Takes the round's results from the soup's bands. If they overflowed, it is to be planned again.
 */
void viv_soup_finish_round(viv_soup_run *run, const viv_stream_kernel *kernel,
                           const viv_stream_pair *streams, size_t first_band, size_t end_band);
/* For a soup that seems settled. If the proof holds, the ash has its objects. */
viv_status viv_soup_prove(viv_soup_run *run, viv_ash *ash, viv_remains *remains, viv_error *error);

#endif
