#include "analysis/properties.h"

#include "analysis/symmetries.h"
#include "base/error.h"

#include <stdlib.h>

static viv_status find_image(const viv_analyser *analyser, const viv_cycle *cycle,
                             const viv_pattern *first, bool hexagonal, int symmetry,
                             viv_pattern **image, viv_error *error) {
    if (!hexagonal) {
        return viv_pattern_transform(image, first, (viv_symmetry)symmetry, &analyser->setup.limits,
                                     error);
    }
    VIV_LOCAL_CELLS(turned);
    viv_cells cells = viv_cycle_phase(cycle, 0);
    VIV_TRY(viv_hexagonal_image(&turned, &cells, symmetry, error));
    return viv_analyser_pattern(analyser, &turned, image, error);
}

/* Keeps those of the symmetries that make `first`, which is phase 0, a moved copy of `second`. */
static viv_status keep_symmetries(const viv_analyser *analyser, const viv_cycle *cycle,
                                  const viv_pattern *first, const viv_pattern *second,
                                  viv_symmetries *symmetries, viv_error *error) {
    for (unsigned left = symmetries->members; left != 0; left &= left - 1) {
        VIV_LOCAL_PATTERN(image);
        int symmetry = __builtin_ctz(left);
        bool is_copy = false;
        viv_point shift;
        VIV_TRY(find_image(analyser, cycle, first, symmetries->hexagonal, symmetry, &image, error));
        VIV_TRY(viv_is_moved_copy(analyser, image, second, &is_copy, &shift, error));
        symmetries->members ^= (unsigned)!is_copy << symmetry;
    }
    return VIV_OK;
}

static viv_status find_symmetry_and_mod(const viv_analyser *analyser, const viv_cycle *cycle,
                                        viv_properties *properties, viv_error *error) {
    VIV_LOCAL_PATTERN(first);
    viv_cells cells = viv_cycle_phase(cycle, 0);
    const viv_symmetries of_rule = viv_symmetries_of(analyser->setup.rule);
    viv_symmetries own = of_rule;
    VIV_TRY(viv_analyser_pattern(analyser, &cells, &first, error));
    VIV_TRY(keep_symmetries(analyser, cycle, first, first, &own, error));
    properties->symmetry = viv_symmetries_name(own, &cells);
    /* Any symmetry, done so many times, changes nothing. */
    const uint64_t order = of_rule.hexagonal ? 6 : 4;
    uint64_t period = properties->mod = cycle->motion.period;
    for (uint64_t parts = 2; parts <= order; parts++) {
        if (order % parts != 0 || period % (parts * viv_period_unit(&analyser->setup)) != 0) {
            continue;
        }
        VIV_LOCAL_PATTERN(later);
        viv_symmetries leading_there = of_rule;
        cells = viv_cycle_phase(cycle, period / parts);
        VIV_TRY(viv_analyser_pattern(analyser, &cells, &later, error));
        VIV_TRY(keep_symmetries(analyser, cycle, first, later, &leading_there, error));
        properties->mod = leading_there.members != 0 ? period / parts : properties->mod;
    }
    return VIV_OK;
}

/* The cells that are born or die after a phase. */
static viv_status find_changes(const viv_analyser *analyser, viv_cycle *cycle, uint64_t phase,
                               viv_cells *changes, viv_error *error) {
    viv_point shift;
    viv_cells before = viv_cycle_phase(cycle, phase);
    viv_cells after = viv_body_at((viv_body){.cycle = cycle}, (int64_t)phase + 1, &shift);
    VIV_TRY(viv_check_cancel(analyser->setup.limits.cancel, error));
    return viv_cells_combine(changes, &before, &after, shift, VIV_XOR, error);
}

/* Whether a cell that changes at these times repeats itself within the period. An even number of
 * changes must lie in each part, or it would come back inverted. */
static bool repeats_sooner(const uint32_t *times, size_t count, uint64_t period) {
    for (size_t parts = 2; parts <= count / 2; parts++) {
        bool repeats = period % parts == 0 && count % (2 * parts) == 0;
        for (size_t i = count / parts; i < count && repeats; i++) {
            repeats = times[i] == times[i - count / parts] + period / parts;
        }
        if (repeats) {
            return true;
        }
    }
    return false;
}

/* Sorts the times of all changes by cell, in two passes: one counts them, and one places them. In
 * the end `ends` has, for each cell of the envelope, where its times end. */
static viv_status sort_changes(const viv_analyser *analyser, viv_cycle *cycle, size_t *ends,
                               uint32_t *times, viv_error *error) {
    VIV_LOCAL_CELLS(changes);
    for (int pass = 0; pass < 2; pass++) {
        for (uint64_t phase = 0; phase < cycle->motion.period; phase++) {
            VIV_TRY(find_changes(analyser, cycle, phase, &changes, error));
            for (size_t i = 0; i < changes.count; i++) {
                size_t cell = viv_cells_seek(&cycle->envelope, changes.at[i]);
                if (pass == 0) {
                    ends[cell + 1]++;
                } else {
                    times[ends[cell]++] = (uint32_t)phase;
                }
            }
        }
        for (size_t cell = 0; cell < cycle->envelope.count && pass == 0; cell++) {
            ends[cell + 1] += ends[cell];
        }
    }
    return VIV_OK;
}

static viv_status find_volatility(const viv_analyser *analyser, viv_cycle *cycle, size_t changes,
                                  viv_properties *properties, viv_error *error) {
    size_t cells = cycle->envelope.count;
    size_t *ends = calloc(cells + 1, sizeof *ends);
    uint32_t *times = calloc(changes + 1, sizeof *times);
    viv_status status = ends != NULL && times != NULL
                            ? sort_changes(analyser, cycle, ends, times, error)
                            : VIV_FAIL_MEMORY(error);
    size_t at_full_period = 0;
    for (size_t cell = 0, start = 0; cell < cells && status == VIV_OK; start = ends[cell++]) {
        size_t count = ends[cell] - start;
        properties->rotor += count > 0;
        at_full_period += count > 0 && !repeats_sooner(times + start, count, cycle->motion.period);
    }
    properties->stator = cells - properties->rotor;
    properties->volatility = (double)properties->rotor / (double)cells;
    properties->strict_volatility = (double)at_full_period / (double)cells;
    free(ends);
    free(times);
    return status;
}

viv_status viv_find_properties(viv_analyser *analyser, viv_body body, viv_properties *properties,
                               viv_error *error) {
    VIV_LOCAL_CELLS(changes);
    viv_cycle *cycle = body.cycle;
    size_t all_changes = 0;
    *properties = (viv_properties){.min_population = UINT64_MAX};
    for (uint64_t i = 0; i < cycle->motion.period; i++) {
        viv_cells phase = viv_cycle_phase(cycle, i);
        VIV_TRY(find_changes(analyser, cycle, i, &changes, error));
        all_changes += changes.count;
        properties->min_population =
            phase.count < properties->min_population ? phase.count : properties->min_population;
        properties->max_population =
            phase.count > properties->max_population ? phase.count : properties->max_population;
        properties->envelope = viv_rect_join(properties->envelope, viv_cells_bounds(&phase));
    }
    properties->envelope = viv_rect_moved(properties->envelope, body.at);
    properties->heat = (double)all_changes / (double)cycle->motion.period;
    VIV_TRY(find_symmetry_and_mod(analyser, cycle, properties, error));
    return viv_moves(cycle->motion)
               ? VIV_OK
               : find_volatility(analyser, cycle, all_changes, properties, error);
}
