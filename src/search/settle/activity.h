/* Where a field is changing, and the areas that a round must step for that.
 *
 * All else repeats every two generations. An area is a box of changes and a margin, and the cells
 * around it are held as they are. That is exact if no change comes within 2 of its edge before the
 * round's last two generations, and if no two areas overlap. A margin of 8 makes sure of that, but
 * a narrower one nearly always does, so it is tried first. */
#ifndef VIV_SEARCH_SETTLE_ACTIVITY_H
#define VIV_SEARCH_SETTLE_ACTIVITY_H

#include "search/settle/box.h"
#include "search/settle/field.h"

enum {
    VIV_RING = 2, /* the cells around an area that two generations read */
    VIV_LIKELY_MARGIN = 5,
    VIV_SAFE_MARGIN = VIV_ROUND,
    VIV_MOST_REGIONS = 256,
    VIV_AXIS = VIV_FIELD_SIDE / 2 /* the first row or column that a fold keeps */
};

/* A symmetric soup is folded: only a half or a quarter of it is stepped. A block's depth of its
 * image is kept beyond each axis, which is all that a round can feel. */
typedef struct viv_fold {
    /* The first column and row that are kept: VIV_AXIS, or far off the field. */
    int left, top;
    bool turns;     /* the top half is the bottom one turned, and not mirrored */
    viv_point sums; /* of a cell's coordinate and its image's */
} viv_fold;

typedef struct viv_active_region {
    viv_field_box changes;
    viv_field_box area; /* with its ring, it is a whole number of blocks high */
} viv_active_region;

typedef struct viv_activity {
    viv_fold fold;
    uint64_t signature; /* a hash of the changes */
    size_t count;
    viv_active_region regions[VIV_MOST_REGIONS];
} viv_activity;

static inline void viv_activity_add(viv_activity *activity, viv_field_box changes) {
    if (activity->count == VIV_MOST_REGIONS) {
        changes = viv_field_box_join(changes, activity->regions[--activity->count].changes);
    }
    activity->regions[activity->count++].changes = changes;
}

/* Gives each region its area, and merges those that overlap. An area that reaches an axis ends
 * there. */
void viv_activity_merge(viv_activity *activity, int margin);

#endif
