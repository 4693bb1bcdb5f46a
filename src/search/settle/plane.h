/* Settling what a field cannot, on the sparse engine and by src/analysis. */
#ifndef VIV_SEARCH_SETTLE_PLANE_H
#define VIV_SEARCH_SETTLE_PLANE_H

#include "search/settle/ash.h"

/* Only B3/S23 is known not to, so only there is a large reaction followed to its end. */
static inline bool viv_may_explode(viv_rule rule) {
    return !viv_rule_equal(rule, viv_rule_life());
}

/* Replaces the remains and the ash's objects. */
viv_status viv_settle_on_plane(viv_ash *ash, viv_cpu cpu, const viv_bitmap *cells, uint64_t limit,
                               viv_remains *remains, viv_error *error);

#endif
