/* Following a scenario on the plane, to list its recurrences. */
#ifndef VIV_SEARCH_CRAWLERS_FOLLOW_H
#define VIV_SEARCH_CRAWLERS_FOLLOW_H

#include "search/crawlers/hunt.h"
#include "search/crawlers/sheet.h"

typedef struct viv_recurrence {
    int phase, period;
    viv_isometry map; /* from the phase to where it is back, in the hunt's frame */
} viv_recurrence;

/* Whether they differ only in their phase. */
static inline bool viv_same_reaction(viv_recurrence a, viv_recurrence b) {
    return a.period == b.period && a.map.symmetry == b.map.symmetry &&
           a.map.shift.x == b.map.shift.x && a.map.shift.y == b.map.shift.y;
}

typedef struct viv_recurrences {
    viv_recurrence *at;
    size_t count, capacity;
} viv_recurrences;

/* Replaces the list with those in generations `first` to `last`, in order of generation. The two
 * sheets are room to work in. */
viv_status viv_follow(const viv_scenario *scenario, int first, int last, viv_sheet sheets[2],
                      viv_recurrences *recurrences, viv_error *error);

typedef struct viv_glimpse {
    int64_t words_stepped, words_matched, recurrences;
} viv_glimpse;

/* Estimates what viv_follow would do and find, from a few of its generations. */
viv_status viv_take_glimpse(const viv_scenario *scenario, int first, int last, viv_sheet sheets[2],
                            viv_glimpse *seen, viv_error *error);

/* Leaves in the first sheet all that is there beside the recurrence. */
viv_status viv_leftover(const viv_scenario *scenario, viv_recurrence recurrence,
                        viv_sheet sheets[2], viv_error *error);

#endif
