/* Moved by the head's shift, the earlier generation differs from the later only at the tails. So
 * the output is the objects around the tails in the later, less those in the earlier. The border of
 * "around" cuts both in the same way, and is moved until it cuts through no object. */
#include "analysis/output.h"

#include "analysis/bodies.h"
#include "analysis/census.h"
#include "analysis/groups.h"
#include "base/error.h"

#include <math.h>

enum {
    MOST_BORDERS = 24,
    TRIALS = 8, /* whose work the search for the output may take */
    /* In generations of the listed cells, for finding the objects inside one border. */
    LONGEST_TRIAL = 800,
    LEAST_WORK = 1 << 20,
    MOST_WORK = 1 << 30
};

static viv_point head_of(const viv_sweeps *tails) {
    return tails->at[0].steps[1];
}

static viv_status repeats_but_for_tails(viv_analyser *analyser, viv_universe *universe,
                                        const viv_two_generations *cells, const viv_sweeps *tails,
                                        viv_point shift, bool *repeats, viv_error *error) {
    VIV_LOCAL_PATTERN(now);
    VIV_LOCAL_CELLS(listed);
    VIV_LOCAL_CELLS(differing);
    VIV_TRY(viv_universe_snapshot(universe, &now, error));
    VIV_TRY(viv_analyser_list(analyser, now, &listed, error));
    VIV_TRY(viv_cells_combine(&differing, &listed, &cells->earlier, shift, VIV_XOR, error));
    *repeats = true;
    for (size_t i = 0; i < differing.count && *repeats; i++) {
        *repeats = viv_distance_to_boxes(tails, differing.at[i]) <= 3 * cells->apart;
    }
    return VIV_OK;
}

viv_status viv_find_true_period(viv_analyser *analyser, const viv_two_generations *cells,
                                const viv_sweeps *tails, viv_motion *motion, viv_error *error) {
    VIV_LOCAL_PATTERN(earlier);
    VIV_LOCAL_UNIVERSE(universe);
    VIV_TRY(viv_analyser_pattern(analyser, &cells->earlier, &earlier, error));
    VIV_TRY(viv_analyser_open(analyser, earlier, VIV_ENGINE_AUTO, &universe, error));
    viv_motion whole = {(uint64_t)cells->apart, head_of(tails).x, head_of(tails).y};
    *motion = (viv_motion){0};
    for (bool repeats = false; !repeats && viv_next_divisor(&analyser->setup, whole, motion);) {
        VIV_TRY(viv_analyser_step_to(analyser, universe, motion->period, (double)cells->later.count,
                                     error));
        VIV_TRY(repeats_but_for_tails(analyser, universe, cells, tails,
                                      (viv_point){motion->dx, motion->dy}, &repeats, error));
    }
    return VIV_OK;
}

typedef struct border {
    const viv_sweeps *tails;
    int64_t distance; /* from the tails */
    int hop;          /* cells this close together are of one piece */
    viv_cells inside; /* the pieces that lie wholly inside */
} border;

static viv_status keep_near(const viv_sweeps *tails, const viv_cells *cells, viv_point shift,
                            int64_t distance, viv_cells *near, viv_error *error) {
    for (size_t i = 0; i < cells->count; i++) {
        viv_point cell = viv_point_add(cells->at[i], shift);
        VIV_TRY(viv_distance_to_boxes(tails, cell) <= distance ? viv_cells_add(near, cell, error)
                                                               : VIV_OK);
    }
    return VIV_OK;
}

static viv_status keep_if_inside(void *context, const viv_cells *piece, viv_error *error) {
    border *cut = context;
    for (size_t i = 0; i < piece->count; i++) {
        if (viv_distance_to_boxes(cut->tails, piece->at[i]) > cut->distance) {
            return VIV_OK;
        }
    }
    return viv_cells_add_all(&cut->inside, piece, (viv_point){0}, error);
}

static double allowance_for(const viv_cells *cells, int trials) {
    double trial = LEAST_WORK + (double)cells->count * LONGEST_TRIAL * VIV_WORK_OF_A_LISTED_CELL;
    return fmin(trials * trial, MOST_WORK);
}

static viv_status count_objects_in(viv_analyser *analyser, const viv_cells *cells, int64_t weight,
                                   int trials, viv_object_counts *counts, bool *found,
                                   viv_error *error) {
    VIV_LOCAL_PATTERN(pattern);
    viv_bodies bodies = {0};
    double most_work = analyser->work + allowance_for(cells, trials);
    VIV_TRY(viv_analyser_pattern(analyser, cells, &pattern, error));
    viv_status status = viv_find_bodies(analyser, pattern, most_work, &bodies, found, error);
    if (status == VIV_OK && *found) {
        status = viv_count_objects(analyser, counts, &bodies, weight, error);
    }
    VIV_FREE_LIST(&bodies);
    return status;
}

/* `near` has the later cells around the tails, and then the earlier ones. */
static viv_status try_border(viv_analyser *analyser, const viv_cells near[2], border cut,
                             viv_object_counts *counts, bool *found, viv_error *error) {
    border cuts[2] = {cut, cut};
    viv_status status = VIV_OK;
    for (int i = 0; i < 2 && status == VIV_OK; i++) {
        analyser->work += (double)near[i].count * 4 * VIV_WORK_OF_A_LISTED_CELL;
        status = viv_each_island(&near[i], cut.hop, keep_if_inside, &cuts[i], error);
    }
    *found = near[0].count - cuts[0].inside.count == near[1].count - cuts[1].inside.count;
    for (int i = 0; i < 2; i++) {
        if (status == VIV_OK && *found) {
            status = count_objects_in(analyser, &cuts[i].inside, i == 0 ? 1 : -1, 1, counts, found,
                                      error);
        }
        viv_cells_free(&cuts[i].inside);
    }
    return status;
}

static uint64_t least_cells_in(const viv_object_counts *counts) {
    int64_t cells = 0;
    size_t cursor = 0;
    for (const viv_object_count *entry; (entry = viv_table_next(counts, &cursor)) != NULL;) {
        int64_t least = INT64_MAX;
        for (uint64_t phase = 0; phase < entry->cycle->motion.period; phase++) {
            least = viv_min(least, (int64_t)viv_cycle_phase(entry->cycle, phase).count);
        }
        cells += entry->count * least;
    }
    return (uint64_t)cells;
}

/* Most trails only gain whole objects at their ends. That needs no border, which a stream of wide
 * ships may have no gap for. */
static viv_status count_gained_objects(viv_analyser *analyser, const viv_two_generations *cells,
                                       viv_point head, viv_object_counts *counts, bool *found,
                                       viv_error *error) {
    VIV_LOCAL_CELLS(gained);
    VIV_TRY(
        viv_cells_combine(&gained, &cells->later, &cells->earlier, head, VIV_DIFFERENCE, error));
    *found = gained.count + cells->earlier.count == cells->later.count;
    for (size_t i = 0; i < gained.count && *found; i++) {
        *found = !viv_cells_has_near(&cells->earlier, viv_point_subtract(gained.at[i], head), 2);
    }
    return *found ? count_objects_in(analyser, &gained, 1, TRIALS, counts, found, error) : VIV_OK;
}

static viv_status count_within_borders(viv_analyser *analyser, const viv_two_generations *cells,
                                       const viv_sweeps *tails, viv_object_counts *counts,
                                       bool *found, viv_error *error) {
    const int64_t furthest = 2 * cells->apart + MOST_BORDERS;
    viv_cells near[2] = {0};
    viv_status status =
        keep_near(tails, &cells->later, (viv_point){0}, furthest + 2, &near[0], error);
    status = status == VIV_OK
                 ? keep_near(tails, &cells->earlier, head_of(tails), furthest + 2, &near[1], error)
                 : status;
    double most_work = analyser->work + allowance_for(&near[0], TRIALS);
    for (int i = 0; i < MOST_BORDERS && !*found && analyser->work < most_work && status == VIV_OK;
         i++) {
        /* Pieces are first held together across gaps, which keeps sparks with their ships. */
        border cut = {tails, furthest - i * (1 + cells->apart / MOST_BORDERS), .hop = 2 - i % 2};
        viv_table_free(counts);
        status = try_border(analyser, near, cut, counts, found, error);
    }
    viv_cells_free(&near[0]);
    viv_cells_free(&near[1]);
    return status;
}

static viv_status find_output(viv_analyser *analyser, const viv_two_generations *cells,
                              const viv_sweeps *tails, viv_emitter *emitter, uint64_t *growth,
                              viv_error *error) {
    const int64_t periods = cells->apart / (int64_t)emitter->motion.period;
    viv_object_counts counts = viv_no_object_counts();
    bool found = false;
    viv_status status =
        count_gained_objects(analyser, cells, head_of(tails), &counts, &found, error);
    if (status == VIV_OK && !found) {
        status = count_within_borders(analyser, cells, tails, &counts, &found, error);
    }
    if (status == VIV_OK && found) {
        status = viv_counts_to_rows(analyser, &counts, true, periods, &emitter->output,
                                    &emitter->output_rows, &emitter->has_output, error);
        *growth = emitter->has_output ? least_cells_in(&counts) / (uint64_t)periods : 0;
    }
    viv_table_free(&counts);
    return status;
}

static viv_emitter_kind kind_from_output(const viv_emitter *emitter) {
    bool only_ships = true;
    for (size_t i = 0; i < emitter->output_rows; i++) {
        only_ships &= emitter->output[i].moves;
    }
    return !viv_moves(emitter->motion) ? VIV_EMITTER_GUN
           : only_ships                ? VIV_EMITTER_RAKE
                                       : VIV_EMITTER_PUFFER;
}

viv_status viv_describe_output(viv_analyser *analyser, const viv_two_generations *cells,
                               const viv_sweeps *tails, viv_emitter *emitter, uint64_t *growth,
                               viv_error *error) {
    VIV_TRY(viv_find_true_period(analyser, cells, tails, &emitter->motion, error));
    VIV_TRY(find_output(analyser, cells, tails, emitter, growth, error));
    emitter->kind = kind_from_output(emitter);
    return VIV_OK;
}
