#include "analysis/describe.h"

#include "analysis/bodies.h"
#include "analysis/census.h"
#include "analysis/properties.h"
#include "base/error.h"

#include <stdlib.h>

/* The population times the period, at an effort of 1. */
static const double MOST_LISTED = 1 << 24;

static const char TOO_LARGE[] =
    "its population times its period passes the limit on details, which more effort raises";
static const char AT_THE_EDGE[] = "it reaches the edge of its grid, so it has no details";

static viv_status describe_whole(viv_analyser *analyser, viv_body whole, viv_analysis *analysis,
                                 viv_error *error) {
    viv_cycle *cycle = whole.cycle;
    viv_cells cells = viv_cycle_phase(cycle, 0);
    if (cycle->apgcode == NULL) {
        VIV_TRY(viv_apgcode(&analyser->setup, &cells, cycle->motion, &cycle->apgcode, error));
    }
    if (cycle->apgcode[0] == 'x' && (analysis->apgcode = strdup(cycle->apgcode)) == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    VIV_TRY(viv_find_properties(analyser, whole, &analysis->properties, error));
    analysis->has_properties = true;
    return VIV_OK;
}

static double most_work_for_details(const viv_watch *watch) {
    return watch->analyser.work +
           4 * watch->options.effort * MOST_LISTED * VIV_WORK_OF_A_LISTED_CELL;
}

/* Finds the bodies of a pattern that was proved by coming back whole. `whole` may have no cycle. */
static viv_status find_ash(viv_watch *watch, const viv_pattern *now, viv_body whole, bool *found,
                           viv_error *error) {
    viv_analyser *analyser = &watch->analyser;
    viv_bodies *ash = &watch->ash;
    watch->ash_generation = viv_generation_of(now);
    ash->count = 0;
    if (whole.cycle == NULL) {
        /* Most large oscillators are many small ones, which need only be run once each. */
        viv_motion joint;
        VIV_TRY(viv_find_bodies(analyser, now, most_work_for_details(watch), ash, found, error));
        *found = *found && viv_joint_motion(ash, &joint) &&
                 viv_same_velocity(joint, watch->recurrence.motion);
        return VIV_OK;
    }
    if (viv_moves(whole.cycle->motion)) {
        *found = true;
        return VIV_APPEND(ash, whole, error);
    }
    VIV_LOCAL_CELLS(cells);
    VIV_LOCAL_CELLS(links);
    VIV_TRY(viv_analyser_list(analyser, now, &cells, error));
    VIV_TRY(viv_cells_add_all(&links, &whole.cycle->envelope, whole.at, error));
    return viv_find_linked_bodies(analyser, &cells, &links, whole.cycle->motion.period,
                                  most_work_for_details(watch), ash, found, error);
}

static bool ash_touches_edges(const viv_watch *watch) {
    bool touches = false;
    for (size_t i = 0; i < watch->ash.count; i++) {
        touches |= viv_touches_edges(watch->run.grid, viv_body_reach(watch->ash.at[i]));
    }
    return touches;
}

/* Lists are made at time 0 of the analyser, or an even time after it. So this may give the cells of
 * the next generation, but leaves the universe as it is. */
static viv_status snapshot_for_lists(viv_run *run, viv_pattern **cells, viv_error *error) {
    VIV_LOCAL_PATTERN(now);
    if (viv_run_age(run) % viv_period_unit(&run->analyser->setup) == 0) {
        return viv_universe_snapshot(run->universe, cells, error);
    }
    VIV_TRY(viv_universe_snapshot(run->universe, &now, error));
    VIV_TRY(viv_universe_step(run->universe, 1, VIV_NO_DEADLINE, error));
    viv_status status = viv_universe_snapshot(run->universe, cells, error);
    VIV_TRY(viv_universe_load(run->universe, now, error));
    return status;
}

/* Objects are found on the plane. So on another grid there are none unless they keep off its edges,
 * or fly across them as they would on the plane. */
viv_status viv_describe(viv_watch *watch, viv_analysis *analysis, viv_error *error) {
    VIV_LOCAL_PATTERN(now);
    VIV_LOCAL_CELLS(cells);
    viv_analyser *analyser = &watch->analyser;
    VIV_TRY(snapshot_for_lists(&watch->run, &now, error));
    if (viv_touches_edges(watch->run.grid, viv_pattern_bounds(now))) {
        analysis->limit = AT_THE_EDGE;
        return VIV_OK;
    }
    bool has_ash = watch->outcome == VIV_IS_ASH;
    bool is_periodic =
        analysis->kind >= VIV_KIND_STILL_LIFE && analysis->kind <= VIV_KIND_SPACESHIP;
    double most_listed = watch->options.effort * MOST_LISTED;
    bool is_bounded = watch->run.grid.kind != VIV_GRID_PLANE && !has_ash;
    uint64_t period = is_bounded ? watch->recurrence.motion.period : analysis->motion.period;
    double listed = viv_population_of(now) * (double)period;
    viv_body whole = {0};
    if ((is_periodic || is_bounded) && listed > 0 && listed <= most_listed) {
        VIV_TRY(viv_analyser_list(analyser, now, &cells, error));
        VIV_TRY(
            viv_find_body(analyser, &cells, period, most_work_for_details(watch), &whole, error));
        viv_cells_free(&cells);
        if (is_bounded && (whole.cycle == NULL ||
                           !viv_same_velocity(whole.cycle->motion, watch->recurrence.motion))) {
            analysis->limit = AT_THE_EDGE;
            return VIV_OK;
        }
    }
    bool is_giant_ship = analysis->kind == VIV_KIND_SPACESHIP && listed > most_listed;
    if (!has_ash && !is_giant_ship && viv_population_of(now) <= most_listed) {
        VIV_TRY(find_ash(watch, now, whole, &has_ash, error));
    }
    if (has_ash && ash_touches_edges(watch)) {
        analysis->limit = AT_THE_EDGE;
        return VIV_OK;
    }
    if (!has_ash) {
        analysis->limit = TOO_LARGE;
        return VIV_OK;
    }
    analysis->limit = is_periodic && whole.cycle == NULL ? TOO_LARGE : NULL;
    VIV_TRY(is_periodic && whole.cycle != NULL ? describe_whole(analyser, whole, analysis, error)
                                               : VIV_OK);
    VIV_TRY(viv_take_census(analyser, &watch->ash, analysis, error));
    uint64_t generation = viv_run_generation(&watch->run);
    return watch->options.locate_objects
               ? viv_locate_objects(&watch->ash,
                                    (int64_t)generation - (int64_t)watch->ash_generation,
                                    generation, analysis, error)
               : VIV_OK;
}
