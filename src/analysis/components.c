/* Splitting a pattern into connected parts. */
#include <vivace/editing.h>

#include "analysis/analyser.h"
#include "analysis/groups.h"
#include "base/error.h"

#include <stdlib.h>
#include <vivace/states.h>

enum {
    BYTES_OF_A_CELL = 64 /* in the list, the groups and their members */
};

typedef struct splitter {
    const viv_pattern *whole;
    viv_limits limits;
    viv_account account;
    VIV_LIST(viv_pattern *) parts;
} splitter;

static viv_status add_part(void *context, const viv_cells *cells, viv_error *error) {
    splitter *self = context;
    VIV_LOCAL_PATTERN(part);
    VIV_TRY(viv_pattern_from_cells(&part, cells->at, cells->count, viv_pattern_header(self->whole),
                                   &self->limits, error));
    if (viv_pattern_has_states(self->whole)) {
        VIV_LOCAL_PATTERN(boxed);
        VIV_LOCAL_PATTERN(live);
        live = part;
        part = NULL;
        VIV_TRY(
            viv_pattern_crop(&boxed, self->whole, viv_cells_bounds(cells), &self->limits, error));
        VIV_TRY(viv_pattern_combine(&part, boxed, live, VIV_INTERSECTION, &self->limits, error));
    }
    VIV_TRY(viv_account_claim(&self->account, (double)viv_pattern_bytes(part), "a part", error));
    VIV_TRY(VIV_APPEND(&self->parts, part, error));
    part = NULL;
    return VIV_OK;
}

/* The cells are in reading order, and so are the places that one step leads to. */
static void join_by_step(viv_groups *groups, const viv_cells *cells, viv_point step) {
    for (size_t from = 0, to = 0; from < cells->count; from++) {
        const viv_point place = viv_point_add(cells->at[from], step);
        while (to < cells->count && viv_point_before(cells->at[to], place)) {
            to++;
        }
        if (to < cells->count && !viv_point_before(place, cells->at[to])) {
            viv_groups_join(groups, from, to);
        }
    }
}

static viv_status split(splitter *self, const viv_pattern *halo, viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    VIV_LOCAL_CELLS(steps);
    __attribute__((cleanup(viv_groups_free))) viv_groups groups = {0};
    const double listed = viv_population_of(self->whole) + viv_population_of(halo);
    VIV_TRY(
        viv_account_claim(&self->account, listed * BYTES_OF_A_CELL, "a list of the cells", error));
    VIV_TRY(viv_cells_of_pattern(&cells, self->whole, &self->limits, error));
    VIV_TRY(viv_cells_of_pattern(&steps, halo, &self->limits, error));
    VIV_TRY(viv_groups_new(&groups, cells.count, error));
    for (size_t i = 0; i < steps.count; i++) {
        VIV_TRY(viv_check_cancel(self->limits.cancel, error));
        join_by_step(&groups, &cells, steps.at[i]);
    }
    return viv_each_group(&groups, &cells, add_part, self, error);
}

viv_status viv_pattern_components(viv_pattern ***parts, size_t *count, const viv_pattern *pattern,
                                  const viv_pattern *halo, const viv_limits *limits,
                                  viv_error *error) {
    splitter self = {pattern, viv_limits_resolve(limits)};
    self.account = (viv_account){.limit = self.limits.memory};
    viv_status status = split(&self, halo, error);
    if (status != VIV_OK) {
        for (size_t i = 0; i < self.parts.count; i++) {
            viv_pattern_free(self.parts.at[i]);
        }
        free(self.parts.at);
        return status;
    }
    *parts = self.parts.at;
    *count = self.parts.count;
    return VIV_OK;
}

viv_status viv_pattern_component(viv_pattern **part, const viv_pattern *pattern,
                                 const viv_pattern *seed, const viv_pattern *halo,
                                 const viv_limits *limits, viv_error *error) {
    const viv_limits resolved = viv_limits_resolve(limits);
    VIV_LOCAL_PATTERN(rest);
    VIV_LOCAL_PATTERN(reach);
    VIV_TRY(viv_pattern_derive(&rest, pattern, 0, 0, NULL, error));
    VIV_TRY(viv_pattern_derive(&reach, seed, 0, 0, NULL, error));
    while (viv_population_of(reach) > 0) {
        VIV_LOCAL_PATTERN(found);
        VIV_LOCAL_PATTERN(fewer);
        VIV_LOCAL_PATTERN(further);
        VIV_TRY(viv_pattern_combine(&found, reach, rest, VIV_INTERSECTION, &resolved, error));
        VIV_TRY(viv_pattern_combine(&fewer, rest, found, VIV_DIFFERENCE, &resolved, error));
        VIV_TRY(viv_pattern_convolve(&further, found, halo, &resolved, error));
        VIV_TRY(viv_keep_pattern(&rest, fewer, error));
        VIV_TRY(viv_keep_pattern(&reach, further, error));
    }
    return viv_pattern_combine(part, pattern, rest, VIV_DIFFERENCE, &resolved, error);
}
