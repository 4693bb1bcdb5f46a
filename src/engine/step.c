/* Stepping in timed slices, so that no engine needs to watch the clock or the cancel token. */
#include "engine/universe.h"

static const double LONGEST_SLICE_SECONDS = 0.2;
enum {
    FASTEST_GROWTH = 16,
    /* Engines do several generations in a pass over memory; this is a multiple of them all. */
    WHOLE_PASSES = 16
};

static uint64_t next_slice(const viv_universe *universe, uint64_t remaining, double seconds) {
    double last = (double)universe->slice_generations;
    double growth = seconds < FASTEST_GROWTH * universe->slice_seconds
                        ? seconds / universe->slice_seconds
                        : FASTEST_GROWTH;
    double fitting = last * growth;
    if (fitting >= (double)remaining) {
        return remaining;
    }
    uint64_t slice = fitting > 1 ? (uint64_t)fitting : 1;
    return slice > WHOLE_PASSES ? slice - slice % WHOLE_PASSES : slice;
}

uint64_t viv_universe_work(const viv_universe *universe) {
    const viv_backend *backend = &universe->backend;
    return backend->table->work != NULL ? backend->table->work(backend->engine) : 0;
}

viv_status viv_universe_step(viv_universe *universe, uint64_t generations, double deadline,
                             viv_error *error) {
    return viv_universe_step_for(universe, generations, UINT64_MAX, deadline, error);
}

viv_status viv_universe_step_for(viv_universe *universe, uint64_t generations, uint64_t work,
                                 double deadline, viv_error *error) {
    if (generations > VIV_MAX_GENERATION - universe->generation) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "generations end at 2^62");
    }
    if (generations > 0) {
        viv_universe_forget_cached(universe);
    }
    const viv_backend *backend = &universe->backend;
    const viv_engine_table *table = backend->table;
    if (table->step_for != NULL || table->step_until != NULL) {
        viv_status status =
            table->step_for != NULL
                ? table->step_for(backend->engine, &generations, work, deadline, error)
                : table->step_until(backend->engine, &generations, deadline, error);
        universe->generation += generations;
        return status;
    }
    bool timed = deadline != VIV_NO_DEADLINE;
    double now = viv_now();
    const uint64_t work_before = viv_universe_work(universe);
    while (generations > 0 && viv_universe_work(universe) - work_before < work) {
        VIV_TRY(viv_check_cancel(universe->options.limits.cancel, error));
        bool soon = timed && deadline - now < LONGEST_SLICE_SECONDS;
        uint64_t slice =
            next_slice(universe, generations, soon ? deadline - now : LONGEST_SLICE_SECONDS);
        VIV_TRY(backend->table->step(backend->engine, &slice, error));
        universe->generation += slice;
        generations -= slice;

        double before = now;
        now = viv_now();
        universe->slice_generations = slice;
        universe->slice_seconds = now - before;
        if (timed && now >= deadline) {
            break;
        }
    }
    return VIV_OK;
}
