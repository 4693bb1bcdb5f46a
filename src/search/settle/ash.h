/* Proving that a field has settled: each cluster is periodic alone, and no two can touch. */
#ifndef VIV_SEARCH_SETTLE_ASH_H
#define VIV_SEARCH_SETTLE_ASH_H

#include "search/settle/box.h"
#include "search/settle/memo.h"

enum {
    VIV_MOST_CLUSTERS = 4096
};

typedef struct viv_ash {
    viv_memo *memo;
    viv_objects objects;
    size_t count;
    viv_placed clusters[VIV_MOST_CLUSTERS];
    viv_field_box reaches[VIV_MOST_CLUSTERS]; /* private to ash.c */
} viv_ash;

/* Takes the cells off the field as clusters, and leaves it empty if the proof holds. `cycle` is the
 * period that the field seems to have. If it is 0, only common oscillators in one piece are found.
 */
viv_status viv_ash_take(viv_ash *ash, viv_field *field, viv_rect used, uint64_t cycle, bool *proved,
                        viv_error *error);
/* Appends a cluster's objects. `origin` is the place of the field's corner on the plane. */
viv_status viv_ash_list(viv_ash *ash, viv_placed placed, viv_point origin, viv_error *error);

#endif
