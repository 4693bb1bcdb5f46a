#include "analysis/recurrence.h"

#include "analysis/cycle.h"
#include "base/error.h"
#include "base/random.h"
#include "rule/rule.h"

enum {
    WORK_OF_A_COMPARISON = 10000, /* besides that for its cells */
    LONGEST_SHIP_ON_A_TORUS = 4096,
    MOST_CELLS_OF_A_SHIP_ON_A_SEAM = 4096,
    WORK_FOR_A_SHIP_ON_A_SEAM = 20000000
};

void viv_recurrence_free(viv_recurrence *recurrence) {
    for (int i = 0; i < VIV_ANCHORS; i++) {
        viv_pattern_free(recurrence->anchors[i].cells);
    }
    viv_pattern_free(recurrence->in_cycle);
    viv_pattern_free(recurrence->before_cycle);
}

static uint64_t mix(uint64_t number, int64_t first, int64_t second) {
    return viv_random_at(viv_random_at(number, (uint64_t)first), (uint64_t)second);
}

/* Gives a number that is the same for whatever viv_is_moved_copy takes for a copy. Under a table
 * such as WireWorld the population and the size may never change, so there it is a hash. */
static viv_status find_outline(viv_run *run, const viv_measure *measure, uint64_t *outline,
                               viv_error *error) {
    const viv_rule *rule = &run->analyser->header.rule;
    const viv_rect bounds = measure->bounds;
    if (viv_rule_family(*rule) != VIV_FAMILY_TABLE) {
        *outline = mix(measure->population.low, bounds.width, bounds.height);
        *outline =
            viv_rule_marks(*rule) != VIV_NO_MARKS ? mix(*outline, bounds.x, bounds.y) : *outline;
        return VIV_OK;
    }
    VIV_LOCAL_PATTERN(now);
    run->analyser->work += WORK_OF_A_COMPARISON + viv_run_work_a_generation(run);
    VIV_TRY(viv_universe_snapshot(run->universe, &now, error));
    return viv_pattern_hash(outline, now, &run->analyser->setup.limits, error);
}

/* Whether two distances along a side lead to the same place. Only a plain seam is allowed for. */
static bool lead_to_one_place(viv_grid grid, int64_t side, int64_t a, int64_t b) {
    return a == b || (side != 0 && !viv_grid_has_shift(grid) && (a - b) % side == 0);
}

/* Along a finite side, any cells may come back moved by chance. They count as a spaceship only if
 * they do the same with room to fly, and then `motion` gets the distance that they fly there. */
static viv_status flies_unwrapped(const viv_run *run, const viv_pattern *cells, viv_motion *motion,
                                  bool *flies, viv_error *error) {
    viv_rect bounds = viv_pattern_bounds(cells);
    viv_grid grid = run->grid;
    viv_header header = run->analyser->header;
    const int64_t range = viv_rule_range(header.rule);
    *flies = false;
    if (!viv_wraps_round(grid) || motion->period > (uint64_t)(LONGEST_SHIP_ON_A_TORUS / range)) {
        return VIV_OK;
    }
    viv_motion across = viv_motion_across(grid, *motion);
    int64_t room = (2 * (int64_t)motion->period + 4) * range;
    header.grid = grid;
    header.grid.width = across.dx != 0 ? bounds.width + room : grid.width;
    header.grid.height = across.dy != 0 ? bounds.height + room : grid.height;
    header.grid.kind = viv_grid_has_shift(grid) ? VIV_GRID_TORUS : grid.kind;
    VIV_LOCAL_PATTERN(centred);
    VIV_LOCAL_PATTERN(later);
    VIV_LOCAL_UNIVERSE(universe);
    viv_point shift;
    VIV_TRY(viv_pattern_derive(&centred, cells, -bounds.x - bounds.width / 2,
                               -bounds.y - bounds.height / 2, &header, error));
    VIV_TRY(viv_universe_from_pattern(&universe, centred, &run->analyser->engine, error));
    VIV_TRY(viv_analyser_step_to(run->analyser, universe, motion->period, run->population, error));
    VIV_TRY(viv_universe_snapshot(universe, &later, error));
    VIV_TRY(viv_is_moved_copy(run->analyser, centred, later, flies, &shift, error));
    *flies &= lead_to_one_place(grid, grid.width, shift.x, motion->dx) &&
              lead_to_one_place(grid, grid.height, shift.y, motion->dy);
    *motion = (viv_motion){motion->period, shift.x, shift.y};
    return VIV_OK;
}

/* The universe is at a generation of the cycle. */
static viv_status find_least_period(viv_run *run, const viv_pattern *now, viv_motion whole,
                                    viv_motion *least, viv_error *error) {
    VIV_LOCAL_PATTERN(later);
    *least = (viv_motion){0};
    for (bool is_back = false; !is_back && viv_next_divisor(&run->analyser->setup, whole, least) &&
                               least->period < whole.period;) {
        viv_measure measure;
        VIV_TRY(
            viv_run_step_to(run, viv_generation_of(now) + least->period, VIV_NO_DEADLINE, error));
        VIV_TRY(viv_run_measure(run, &measure, error));
        if (measure.population.low == viv_pattern_population(now).low) {
            VIV_TRY(viv_keep_snapshot(&later, run->universe, error));
            VIV_TRY(viv_run_has_moved(run, now, later, *least, &is_back, error));
        }
    }
    return VIV_OK;
}

/* Moves the cells above the widest gap between rows down across the seam, and then swaps the axes.
 * After two calls, an object that lay across the seams is in one piece. The grid's shift must be on
 * the first seam. */
static viv_status join_across_the_seam(viv_cells *cells, viv_grid *grid, viv_error *error) {
    VIV_LOCAL_CELLS(joined);
    size_t after_gap = 0;
    int64_t widest = cells->at[0].y + grid->height - cells->at[cells->count - 1].y;
    for (size_t i = 1; i < cells->count && viv_grid_has_height(*grid); i++) {
        int64_t gap = cells->at[i].y - cells->at[i - 1].y;
        after_gap = gap > widest ? i : after_gap;
        widest = viv_max(gap, widest);
    }
    bool is_shifted = viv_grid_has_shift(*grid) && !grid->sideways;
    for (size_t i = 0; i < cells->count; i++) {
        viv_point cell = cells->at[i];
        cell.y += i < after_gap ? grid->height : 0;
        if (is_shifted) {
            cell.x = viv_modulo(cell.x - (i < after_gap ? grid->shift : 0), grid->width);
        }
        VIV_TRY(viv_cells_add(&joined, (viv_point){cell.y, cell.x}, error));
    }
    viv_cells_sort(&joined);
    viv_cells_swap(cells, &joined);
    *grid = viv_grid_transform(*grid, VIV_SWAP_XY);
    return VIV_OK;
}

/* Lists the cells as they would lie on the plane, if they are one object. */
static viv_status list_unwrapped(viv_run *run, const viv_pattern *pattern, viv_cells *cells,
                                 viv_error *error) {
    VIV_LOCAL_CELLS(upright);
    viv_isometry map = {viv_upright_symmetry(run->grid)};
    viv_grid grid = viv_grid_transform(run->grid, map.symmetry);
    VIV_TRY(viv_analyser_list(run->analyser, pattern, cells, error));
    VIV_TRY(viv_cells_map(&upright, cells, map, error));
    VIV_TRY(join_across_the_seam(&upright, &grid, error));
    VIV_TRY(join_across_the_seam(&upright, &grid, error));
    return viv_cells_map(cells, &upright, map, error);
}

/* A ship that lies across a seam has no box to be matched by, so it may first be seen to come back
 * after a whole lap. This then gives its own motion. */
static viv_status find_ship_on_a_seam(viv_run *run, const viv_pattern *now, viv_motion *motion,
                                      viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    VIV_LOCAL_PATTERN(later);
    viv_analyser *analyser = run->analyser;
    viv_body body;
    bool flies = false;
    VIV_TRY(list_unwrapped(run, now, &cells, error));
    VIV_TRY(viv_find_body(analyser, &cells, motion->period / 2,
                          analyser->work + WORK_FOR_A_SHIP_ON_A_SEAM, &body, error));
    if (body.cycle == NULL || !viv_moves(body.cycle->motion)) {
        return VIV_OK;
    }
    viv_motion own = body.cycle->motion;
    VIV_TRY(viv_run_go_to(run, now, viv_generation_of(now) + own.period, error));
    VIV_TRY(viv_universe_snapshot(run->universe, &later, error));
    VIV_TRY(viv_run_has_moved(run, now, later, own, &flies, error));
    *motion = flies ? own : *motion;
    return VIV_OK;
}

viv_status viv_recurrence_compare(viv_recurrence *recurrence, viv_run *run,
                                  const viv_pattern *earlier, viv_error *error) {
    VIV_LOCAL_PATTERN(now);
    bool is_back = false;
    viv_point shift;
    uint64_t apart = viv_run_generation(run) - viv_generation_of(earlier);
    if (apart % viv_period_unit(&run->analyser->setup) != 0) {
        return VIV_OK;
    }
    run->analyser->work += WORK_OF_A_COMPARISON + 8 * viv_run_work_a_generation(run);
    VIV_TRY(viv_universe_snapshot(run->universe, &now, error));
    VIV_TRY(viv_is_moved_copy(run->analyser, earlier, now, &is_back, &shift, error));
    viv_motion motion = {apart, shift.x, shift.y};
    if (is_back && viv_moves(viv_motion_across(run->grid, motion))) {
        VIV_TRY(flies_unwrapped(run, earlier, &motion, &is_back, error));
    }
    if (!is_back) {
        return VIV_OK;
    }
    VIV_TRY(viv_keep_pattern(&recurrence->in_cycle, earlier, error));
    VIV_TRY(find_least_period(run, now, motion, &recurrence->motion, error));
    double population = viv_population_of(now);
    bool may_be_a_lap = run->analyser->has_objects && viv_wraps_round(run->grid) &&
                        !viv_moves(viv_motion_across(run->grid, motion)) && population > 0 &&
                        population <= MOST_CELLS_OF_A_SHIP_ON_A_SEAM &&
                        recurrence->motion.period > 2;
    return may_be_a_lap ? find_ship_on_a_seam(run, now, &recurrence->motion, error) : VIV_OK;
}

static viv_status compare_with_anchors(viv_recurrence *recurrence, viv_run *run, unsigned step,
                                       uint64_t outline, viv_error *error) {
    const viv_anchor *anchors = recurrence->anchors;
    for (int i = 0; i < VIV_ANCHORS && recurrence->motion.period == 0; i++) {
        if (anchors[i].to_compare >> step & 1 && anchors[i].outlines[0] == outline) {
            VIV_TRY(viv_recurrence_compare(recurrence, run, anchors[i].cells, error));
        }
        if (recurrence->motion.period != 0 && i > 0) {
            VIV_TRY(viv_keep_pattern(&recurrence->before_cycle, anchors[i - 1].cells, error));
        }
    }
    return VIV_OK;
}

static viv_status add_anchor(viv_recurrence *recurrence, viv_run *run, viv_anchor added,
                             viv_error *error) {
    viv_anchor *anchors = recurrence->anchors;
    int count = 0;
    while (count < VIV_ANCHORS && anchors[count].cells != NULL) {
        count++;
    }
    if (count == VIV_ANCHORS) {
        viv_pattern_free(anchors[1].cells);
        memmove(anchors + 1, anchors + 2, (size_t)(--count - 1) * sizeof *anchors);
    }
    anchors[count] = added;
    return viv_universe_snapshot(run->universe, &anchors[count].cells, error);
}

viv_status viv_recurrence_advance(viv_recurrence *recurrence, viv_run *run, bool adds_anchor,
                                  viv_measure *measure, viv_error *error) {
    uint64_t first = viv_run_generation(run);
    viv_anchor *anchors = recurrence->anchors;
    viv_anchor next = {0};
    unsigned to_measure = adds_anchor ? ~0U : 1U << VIV_SAMPLE_STRIDE;
    for (int i = 0; i < VIV_ANCHORS; i++) {
        to_measure |= anchors[i].to_compare;
    }
    for (unsigned step = 0; step <= VIV_SAMPLE_STRIDE; step++) {
        if (to_measure >> step & 1) {
            VIV_TRY(viv_run_step_to(run, first + step, VIV_NO_DEADLINE, error));
            VIV_TRY(viv_run_measure(run, measure, error));
            uint64_t *outline = &next.outlines[VIV_SAMPLE_STRIDE - step];
            VIV_TRY(find_outline(run, measure, outline, error));
            VIV_TRY(compare_with_anchors(recurrence, run, step, *outline, error));
        }
        if (recurrence->motion.period != 0) {
            return VIV_OK;
        }
    }
    VIV_TRY(adds_anchor ? add_anchor(recurrence, run, next, error) : VIV_OK);
    for (int i = 0; i < VIV_ANCHORS && anchors[i].cells != NULL; i++) {
        anchors[i].to_compare = 0;
        for (unsigned ago = 1; ago <= VIV_SAMPLE_STRIDE; ago++) {
            anchors[i].to_compare |= (unsigned)(anchors[i].outlines[ago] == next.outlines[0])
                                     << ago;
        }
    }
    return VIV_OK;
}
