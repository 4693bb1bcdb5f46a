/* The inside of a universe, shared by the files that implement it. */
#ifndef VIV_ENGINE_UNIVERSE_H
#define VIV_ENGINE_UNIVERSE_H

#include "engine/engine.h"

struct viv_universe {
    viv_backend backend;
    viv_universe_options options; /* with the defaults filled in */
    viv_limits limits;
    viv_grid grid;
    int64_t origin_x, origin_y; /* where the engine's (0, 0) lies */
    uint64_t generation;
    viv_pattern *notes; /* no cells, only the header that snapshots get */
    viv_error notice;

    /* The last timed slice of stepping, from which the next is sized. */
    uint64_t slice_generations;
    double slice_seconds;
};

#endif
