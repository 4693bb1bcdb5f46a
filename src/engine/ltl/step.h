/* Stepping the cells that are within range of a change. */
#ifndef VIV_ENGINE_LTL_STEP_H
#define VIV_ENGINE_LTL_STEP_H

#include "base/memory.h"
#include "base/pool.h"
#include "engine/engine.h"
#include "engine/ltl/kernel.h"

typedef struct viv_ltl {
    viv_ltl_map map; /* it is first, so that the calls in cells.h can take the engine */
    viv_ltl_plan plan;
    viv_ltl_kernel *kernel;
    bool is_odd;
    uint64_t work;
    size_t tiles_kept; /* when empty ones were last freed */
    viv_ltl_chunk *first_awake;
    VIV_LIST(viv_ltl_job) jobs;
    int threads;
    viv_pool *pool;
    VIV_LIST(viv_block) scratches; /* one for each thread that has had work */
} viv_ltl;

/* The engine starts as zeros, and must be closed even after a failure. */
viv_status viv_ltl_start(void *engine, const viv_engine_setup *setup, viv_error *error);
void viv_ltl_close(void *engine);
viv_status viv_ltl_step(void *engine, uint64_t *generations, viv_error *error);

#endif
