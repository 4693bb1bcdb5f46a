#include "engine/ltl/ltl.h"

#include "engine/ltl/cells.h"
#include "engine/ltl/step.h"

static uint64_t bytes_held(const void *engine) {
    return ((const viv_ltl *)engine)->map.account.used;
}

static uint64_t work(const void *engine) {
    return ((const viv_ltl *)engine)->work;
}

#define STEPPER(which, its_name)                                                                   \
    {                                                                                              \
        .kind = (which), .name = (its_name),                                                       \
        .grids = 1U << VIV_GRID_PLANE | 1U << VIV_GRID_TORUS | 1U << VIV_GRID_BOX,                 \
        .families = 1U << VIV_FAMILY_LARGER_THAN_LIFE, .state_bytes = sizeof(viv_ltl),             \
        .start = viv_ltl_start, .close = viv_ltl_close, .reserve = viv_ltl_reserve,                \
        .step = viv_ltl_step, .bytes = bytes_held, .work = work, .load = viv_ltl_load,             \
        .save = viv_ltl_save, .read = viv_ltl_read, .blit = viv_ltl_blit,                          \
        .read_states = viv_ltl_read_states, .blit_states = viv_ltl_blit_states,                    \
        .measure = viv_ltl_measure                                                                 \
    }

const viv_engine_table viv_ltl_sparse_engine = STEPPER(VIV_ENGINE_SPARSE, "sparse");
const viv_engine_table viv_ltl_dense_engine = STEPPER(VIV_ENGINE_DENSE, "dense");
