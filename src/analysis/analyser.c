#include "analysis/analyser.h"

#include "base/error.h"
#include "pattern/states.h"
#include "rule/rule.h"

enum {
    BYTES_OF_A_LISTED_CELL = 160,
    /* Tiles that have only marks are not stepped, but they are measured. */
    MARKED_TILES_FOR_A_LIVE_ONE = 64
};

static double cost_of(viv_rule rule) {
    switch (viv_rule_family(rule)) {
    case VIV_FAMILY_GENERATIONS:
    case VIV_FAMILY_HISTORY:
        return 2 * viv_count_planes(rule);
    case VIV_FAMILY_LARGER_THAN_LIFE:
        return 20;
    case VIV_FAMILY_TABLE:
    case VIV_FAMILY_SUPER:
        return 30;
    default:
        return 1;
    }
}

void viv_analyser_start(viv_analyser *analyser, viv_rule rule, uint64_t generation,
                        const viv_universe_options *engine) {
    viv_limits limits = viv_limits_resolve(&engine->limits);
    *analyser =
        (viv_analyser){.setup = viv_setup_for(rule, generation, limits),
                       .engine = {.cpu = engine->cpu, .threads = engine->threads, .limits = limits},
                       .account = viv_account_of(&limits),
                       .work_a_cell = 1,
                       .has_objects = viv_rule_is_two_state(rule),
                       .rule_cost = cost_of(rule)};
    analyser->header = (viv_header){.rule = rule, .generation = analyser->setup.starts_odd};
    analyser->cycles = viv_table_of(0, sizeof(void *), &analyser->account);
}

viv_status viv_keep_pattern(viv_pattern **place, const viv_pattern *pattern, viv_error *error) {
    viv_pattern *copy = NULL;
    VIV_TRY(viv_pattern_move(&copy, pattern, 0, 0, error));
    viv_pattern_free(*place);
    *place = copy;
    return VIV_OK;
}

viv_status viv_keep_snapshot(viv_pattern **place, viv_universe *universe, viv_error *error) {
    viv_pattern_free(*place);
    *place = NULL;
    return viv_universe_snapshot(universe, place, error);
}

viv_status viv_analyser_pattern(const viv_analyser *analyser, const viv_cells *cells,
                                viv_pattern **pattern, viv_error *error) {
    return viv_pattern_from_cells(pattern, cells->at, cells->count, &analyser->header,
                                  &analyser->setup.limits, error);
}

viv_status viv_analyser_open(const viv_analyser *analyser, const viv_pattern *pattern,
                             viv_engine engine, viv_universe **universe, viv_error *error) {
    VIV_LOCAL_PATTERN(bare);
    VIV_TRY(viv_pattern_derive(&bare, pattern, 0, 0, &analyser->header, error));
    viv_universe_options options = analyser->engine;
    options.engine = engine;
    return viv_universe_from_pattern(universe, bare, &options, error);
}

viv_status viv_analyser_weigh(viv_analyser *analyser, const viv_pattern *pattern,
                              viv_error *error) {
    /* Each engine cuts its snapshots into tiles in its own way. A union has the first's tiles. */
    const viv_cells corner = {.at = &(viv_point){0}, .count = 1};
    VIV_LOCAL_PATTERN(aligner);
    VIV_LOCAL_PATTERN(aligned);
    VIV_TRY(viv_analyser_pattern(analyser, &corner, &aligner, error));
    VIV_TRY(
        viv_pattern_combine(&aligned, aligner, pattern, VIV_UNION, &analyser->setup.limits, error));
    double live = (double)viv_pattern_tree(aligned)->root->tiles;
    double only_marked = viv_most_tiles_in_a_plane(aligned) - live;
    analyser->work_a_cell = (live + only_marked / MARKED_TILES_FOR_A_LIVE_ONE) *
                            VIV_WORK_OF_A_TILE / viv_population_of(aligned);
    return VIV_OK;
}

viv_status viv_analyser_step_to(viv_analyser *analyser, viv_universe *universe, uint64_t time,
                                double population, viv_error *error) {
    uint64_t generations = time - viv_analyser_time(analyser, universe);
    analyser->work +=
        (double)generations * (population * analyser->work_a_cell + VIV_WORK_OF_A_GENERATION);
    return viv_universe_step(universe, generations, VIV_NO_DEADLINE, error);
}

viv_status viv_analyser_check_room(const viv_analyser *analyser, double cells, viv_error *error) {
    return viv_account_check(&analyser->account, cells * BYTES_OF_A_LISTED_CELL,
                             "showing that it has settled", error);
}

viv_status viv_analyser_list(viv_analyser *analyser, const viv_pattern *pattern, viv_cells *cells,
                             viv_error *error) {
    VIV_TRY(viv_analyser_check_room(analyser, viv_population_of(pattern), error));
    analyser->work += viv_population_of(pattern) * VIV_WORK_OF_A_LISTED_CELL;
    return viv_cells_of_pattern(cells, pattern, &analyser->setup.limits, error);
}

viv_status viv_comparable_copy(viv_pattern **copy, const viv_pattern *pattern, viv_point shift,
                               viv_error *error) {
    viv_header header = {.rule =
                             viv_rule_with_marks(viv_pattern_header(pattern)->rule, VIV_NO_MARKS)};
    return viv_pattern_derive(copy, pattern, shift.x, shift.y, &header, error);
}

viv_status viv_is_moved_copy(const viv_analyser *analyser, const viv_pattern *first,
                             const viv_pattern *second, bool *is_copy, viv_point *shift,
                             viv_error *error) {
    viv_rect from = viv_pattern_bounds(first);
    viv_rect to = viv_pattern_bounds(second);
    *shift = viv_point_subtract(viv_corner_of(to), viv_corner_of(from));
    *is_copy = false;
    bool may_move = viv_rule_marks(analyser->header.rule) == VIV_NO_MARKS;
    if (from.width != to.width || from.height != to.height ||
        (!may_move && (shift->x != 0 || shift->y != 0))) {
        return VIV_OK;
    }
    VIV_LOCAL_PATTERN(moved);
    VIV_LOCAL_PATTERN(found);
    VIV_TRY(viv_comparable_copy(&moved, first, *shift, error));
    VIV_TRY(viv_comparable_copy(&found, second, (viv_point){0}, error));
    return viv_pattern_equal(is_copy, moved, found, &analyser->setup.limits, error);
}
