/* What the files of this folder share. */
#ifndef VIV_ALGEBRA_PARTS_H
#define VIV_ALGEBRA_PARTS_H

#include <vivace/advance.h>
#include <vivace/algebra.h>
#include <vivace/states.h>

#include "base/error.h"
#include "pattern/isometry.h"
#include "pattern/local.h"

static inline void viv_free_local_universe(viv_universe **universe) {
    viv_universe_free(*universe);
}

/* Declares a null pointer, whose universe is freed on leaving its scope. */
#define VIV_LOCAL_UNIVERSE(name)                                                                   \
    __attribute__((cleanup(viv_free_local_universe))) viv_universe *name = NULL

static inline bool viv_has_live_cells(const viv_pattern *pattern) {
    return !viv_rect_is_empty(viv_pattern_bounds(pattern));
}

/* Tells whether empty space is alive in the pattern's generation. */
bool viv_has_live_background(const viv_pattern *pattern);
/* Gives the same cells on the plane, under this rule. */
viv_status viv_on_plane(viv_pattern **made, const viv_pattern *pattern, viv_rule rule,
                        viv_error *error);
/* Applies the map to a pattern on the plane. */
viv_status viv_map_pattern(viv_pattern **mapped, const viv_pattern *pattern, viv_isometry map,
                           const viv_limits *limits, viv_error *error);
/* Combines `*pattern` with the other, in place. If it is NULL, it becomes a copy of the other. */
viv_status viv_combine_into(viv_pattern **pattern, viv_operation operation,
                            const viv_pattern *other, const viv_limits *limits, viv_error *error);
/* The period is 0 if the pattern is not seen to have one. It fails past VIV_MAX_PHASES. */
viv_status viv_find_phases(viv_motion *motion, const viv_pattern *pattern, const viv_limits *limits,
                           viv_error *error);
/* Gives the pattern in this phase. Call it for each in turn from 0, with a NULL universe at first.
 */
viv_status viv_next_phase(viv_pattern **made, viv_universe **universe, const viv_pattern *pattern,
                          uint64_t phase, const viv_limits *limits, viv_error *error);

#endif
