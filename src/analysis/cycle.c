#include "analysis/cycle.h"

#include "base/error.h"

#include <stdlib.h>

static void free_cycle(viv_cycle *cycle) {
    viv_cells_free(&cycle->phases);
    viv_cells_free(&cycle->envelope);
    VIV_FREE_LIST(&cycle->starts);
    VIV_FREE_LIST(&cycle->objects);
    free(cycle->apgcode);
    free(cycle);
}

void viv_analyser_free(viv_analyser *analyser) {
    size_t cursor = 0;
    for (viv_cycle **cycle; (cycle = viv_table_next(&analyser->cycles, &cursor)) != NULL;) {
        free_cycle(*cycle);
    }
    viv_table_free(&analyser->cycles);
}

/* Keeps each phase until the first comes back. Leaves the period at 0 if it does not. */
static viv_status run(viv_analyser *analyser, const viv_cells *first, uint64_t longest,
                      double most_work, viv_cycle *cycle, viv_error *error) {
    VIV_LOCAL_CELLS(next);
    VIV_TRY(viv_cells_add_all(&next, first, (viv_point){0}, error));
    VIV_TRY(VIV_APPEND(&cycle->starts, 0, error));
    const uint64_t unit = viv_period_unit(cycle->setup);
    for (uint64_t generation = 1; generation <= longest && analyser->work <= most_work;
         generation++) {
        VIV_TRY(viv_check_cancel(analyser->setup.limits.cancel, error));
        VIV_TRY(viv_cells_add_all(&cycle->phases, &next, (viv_point){0}, error));
        VIV_TRY(VIV_APPEND(&cycle->starts, cycle->phases.count, error));
        viv_cells phase = viv_cycle_phase(cycle, generation - 1);
        analyser->work += (double)phase.count * VIV_WORK_OF_A_LISTED_CELL;
        VIV_TRY(viv_cells_step(&next, &phase, viv_rule_at(cycle->setup, (int64_t)generation - 1),
                               error));
        if (generation % unit != 0) {
            continue;
        }
        viv_point shift;
        if (viv_cells_match(first, &next, &shift)) {
            cycle->motion = (viv_motion){generation, shift.x, shift.y};
            break;
        }
        /* Cells that have fallen into another cycle never come back. */
        viv_cells earlier = viv_cycle_phase(cycle, generation / 2 / unit * unit);
        if (viv_cells_match(&earlier, &next, &shift)) {
            break;
        }
    }
    return VIV_OK;
}

/* The envelope of the phases from `first` to before `end`. Halving keeps each merge short. */
static viv_status find_envelope(const viv_cycle *cycle, uint64_t first, uint64_t end,
                                const viv_cancel *cancel, viv_cells *envelope, viv_error *error) {
    viv_motion motion = cycle->motion;
    if (end - first == 1) {
        viv_cells phase = viv_cycle_phase(cycle, first);
        viv_point back = {-(int64_t)viv_divide_down((viv_i128)motion.dx * first, motion.period),
                          -(int64_t)viv_divide_down((viv_i128)motion.dy * first, motion.period)};
        return viv_cells_add_all(envelope, &phase, back, error);
    }
    VIV_LOCAL_CELLS(early);
    VIV_LOCAL_CELLS(late);
    VIV_TRY(viv_check_cancel(cancel, error));
    VIV_TRY(find_envelope(cycle, first, (first + end) / 2, cancel, &early, error));
    VIV_TRY(find_envelope(cycle, (first + end) / 2, end, cancel, &late, error));
    return viv_cells_union(envelope, &early, &late, error);
}

static viv_status add_cycle(viv_analyser *analyser, const viv_cells *cells, uint64_t longest,
                            double most_work, viv_cycle **added, viv_error *error) {
    viv_cycle *cycle = calloc(1, sizeof *cycle);
    if (cycle == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    cycle->setup = &analyser->setup;
    cycle->phases.account = cycle->envelope.account = &analyser->account;
    cycle->starts.account = cycle->objects.account = &analyser->account;
    viv_status status = run(analyser, cells, longest, most_work, cycle, error);
    if (status == VIV_OK && cycle->motion.period != 0) {
        status = find_envelope(cycle, 0, cycle->motion.period, analyser->setup.limits.cancel,
                               &cycle->envelope, error);
        cycle->reach = viv_cells_bounds(&cycle->envelope);
    }
    if (status == VIV_OK && cycle->motion.period != 0) {
        status = viv_table_add(&analyser->cycles, (const uint64_t *)cells->at, 2 * cells->count,
                               &cycle, error);
    }
    if (status != VIV_OK || cycle->motion.period == 0) {
        free_cycle(cycle);
        return status;
    }
    *added = cycle;
    return VIV_OK;
}

viv_status viv_find_body(viv_analyser *analyser, const viv_cells *cells, uint64_t longest,
                         double most_work, viv_body *body, viv_error *error) {
    VIV_LOCAL_CELLS(shape);
    *body = (viv_body){.at = cells->at[0]};
    VIV_TRY(viv_cells_add_all(&shape, cells, (viv_point){-body->at.x, -body->at.y}, error));
    viv_cycle **known = viv_table_lookup(&analyser->cycles, (uint64_t *)shape.at, 2 * shape.count);
    if (known != NULL) {
        body->cycle = *known;
        return VIV_OK;
    }
    return add_cycle(analyser, &shape, longest, most_work, &body->cycle, error);
}

viv_cells viv_body_at(viv_body body, int64_t time, viv_point *shift) {
    viv_motion motion = body.cycle->motion;
    int64_t phase = viv_modulo(time, (int64_t)motion.period);
    int64_t periods = (time - phase) / (int64_t)motion.period;
    *shift = (viv_point){body.at.x + periods * motion.dx, body.at.y + periods * motion.dy};
    return viv_cycle_phase(body.cycle, (uint64_t)phase);
}

viv_status viv_bodies_cells(const viv_bodies *bodies, int64_t time, viv_cells *cells,
                            viv_error *error) {
    for (size_t i = 0; i < bodies->count; i++) {
        viv_point shift;
        viv_cells phase = viv_body_at(bodies->at[i], time, &shift);
        VIV_TRY(viv_cells_add_all(cells, &phase, shift, error));
    }
    return VIV_OK;
}
