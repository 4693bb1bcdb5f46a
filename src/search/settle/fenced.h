/* Settling a pattern of B3/S23 on a field, unless it crosses a fence.
 *
 * Whether it is seen to cross depends on where the windows lie and when ships are lifted. The
 * scores of catalysts depend on that, and stores hold them, so these runs keep to windows.h and
 * fenced_ships.h. Soups take the faster way of soup.h. */
#ifndef VIV_SEARCH_SETTLE_FENCED_H
#define VIV_SEARCH_SETTLE_FENCED_H

#include "search/settle/ash.h"
#include "search/settle/fenced_ships.h"

/* Start with all zero but `round`. */
typedef struct viv_fenced_run {
    viv_windows field;
    viv_windows_round *round;
    bool has_cells;
    viv_lifted_ships lifted;
} viv_fenced_run;

/* Fills in `settled`, `has_spread` and `generation`. If it has settled, the ash has its objects. */
viv_status viv_settle_fenced(viv_fenced_run *run, viv_ash *ash, const viv_bitmap *cells,
                             uint64_t limit, const viv_rect *fence, viv_remains *remains,
                             viv_error *error);

#endif
