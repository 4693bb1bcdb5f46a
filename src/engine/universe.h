/* The inside of a universe, shared by the files that implement it. */
#ifndef VIV_ENGINE_UNIVERSE_H
#define VIV_ENGINE_UNIVERSE_H

#include "engine/engine.h"

struct viv_universe {
    viv_backend backend;
    viv_universe_options options; /* with the defaults filled in */
    viv_grid grid;
    int64_t origin_x, origin_y; /* where the engine's (0, 0) lies */
    uint64_t generation;
    viv_pattern *notes; /* no cells, only the header that snapshots get */
    viv_error notice;
    viv_pattern *far_view; /* a snapshot for viv_universe_shade, or NULL */

    /* The last timed slice of stepping, from which the next is sized. */
    uint64_t slice_generations;
    double slice_seconds;
};

/* Cells are about to be blitted, piece by piece, all over this area. */
viv_status viv_universe_reserve(viv_universe *universe, viv_rect area, viv_error *error);

/* Call it before the cells change. */
static inline void viv_universe_forget_view(viv_universe *universe) {
    viv_pattern_free(universe->far_view);
    universe->far_view = NULL;
}

#endif
