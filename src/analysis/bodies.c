/* Cells that lie close together are a first guess at a body. An oscillator's pieces can lie far
 * apart in one phase, so further guesses link the cells by all that lives in the next 16
 * generations, then 64, and so on. A guess is only ever accepted by running each body alone. */
#include "analysis/bodies.h"

#include "analysis/body_index.h"
#include "analysis/groups.h"
#include "base/error.h"

enum {
    FIRST_LINKED_GENERATIONS = 16,
    GROWTH = 4,
    /* A snapshot and a union take this much work, and that of stepping so many generations. */
    WORK_OF_A_SNAPSHOT = 8000,
    GENERATIONS_FOR_A_SNAPSHOT = 60
};

typedef struct finder {
    viv_analyser *analyser;
    uint64_t longest;
    double most_work;
    viv_bodies *bodies;
    bool found;
} finder;

static viv_status add_body(void *context, const viv_cells *cells, viv_error *error) {
    finder *state = context;
    viv_body body = {0};
    if (state->found) {
        VIV_TRY(
            viv_find_body(state->analyser, cells, state->longest, state->most_work, &body, error));
    }
    state->found = body.cycle != NULL;
    return state->found ? VIV_APPEND(state->bodies, body, error) : VIV_OK;
}

static bool envelopes_are_close(viv_body a, viv_body b) {
    if (a.cycle->envelope.count > b.cycle->envelope.count) {
        return envelopes_are_close(b, a);
    }
    viv_point shift = viv_point_subtract(a.at, b.at);
    const viv_cells *cells = &a.cycle->envelope;
    for (size_t i = 0; i < cells->count; i++) {
        if (viv_cells_has_near(&b.cycle->envelope, viv_point_add(cells->at[i], shift), 2)) {
            return true;
        }
    }
    return false;
}

static viv_status join_close_bodies(viv_analyser *analyser, const viv_body_index *index,
                                    viv_groups *groups, bool *joined, viv_error *error) {
    viv_encounters near = {0};
    viv_status status = VIV_OK;
    for (size_t k = 0; k < index->fleets.count; k++) {
        const viv_fleet *fleet = &index->fleets.at[k];
        for (size_t i = fleet->first; i < fleet->first + fleet->count && status == VIV_OK; i++) {
            viv_body body = index->bodies[i];
            near.count = 0;
            status = viv_check_cancel(analyser->setup.limits.cancel, error);
            /* Two bodies that keep their shapes would have been one cluster. */
            if (status == VIV_OK && body.cycle->motion.period > 1) {
                status = viv_find_encounters(index, fleet, body, (viv_interval){0}, &near, error);
            }
            for (size_t n = 0; n < near.count; n++) {
                size_t other = near.at[n].body;
                if (other != i && envelopes_are_close(body, index->bodies[other])) {
                    viv_groups_join(groups, i, other);
                    *joined = true;
                }
            }
        }
    }
    VIV_FREE_LIST(&near);
    return status;
}

typedef struct merger {
    finder result;
    const viv_bodies *before;
} merger;

static viv_status merge_group(void *context, const size_t *members, size_t count,
                              viv_error *error) {
    merger *state = context;
    if (count == 1) {
        return VIV_APPEND(state->result.bodies, state->before->at[*members], error);
    }
    VIV_LOCAL_CELLS(cells);
    for (size_t i = 0; i < count; i++) {
        viv_bodies one = {.at = &state->before->at[members[i]], .count = 1};
        VIV_TRY(viv_bodies_cells(&one, 0, &cells, error));
    }
    viv_cells_sort(&cells);
    return add_body(&state->result, &cells, error);
}

viv_status viv_merge_close_bodies(viv_analyser *analyser, double most_work, viv_bodies *bodies,
                                  bool *found, viv_error *error) {
    viv_status status = VIV_OK;
    *found = true;
    /* A merged body may reach further than its parts did. */
    for (bool joined = true; joined && *found && status == VIV_OK;) {
        viv_body_index index;
        viv_groups groups = {0};
        joined = false;
        status = viv_body_index_new(&index, bodies, error);
        status = status == VIV_OK ? viv_groups_new(&groups, bodies->count, error) : status;
        status = status == VIV_OK ? join_close_bodies(analyser, &index, &groups, &joined, error)
                                  : status;
        if (status == VIV_OK && joined) {
            viv_bodies before = *bodies;
            *bodies = (viv_bodies){.account = before.account};
            merger state = {{analyser, UINT64_MAX, most_work, bodies, true}, &before};
            status = viv_each_group_of_members(&groups, before.count, merge_group, &state, error);
            *found = state.result.found;
            VIV_FREE_LIST(&before);
        }
        viv_groups_free(&groups);
        viv_body_index_free(&index);
    }
    return status;
}

viv_status viv_find_linked_bodies(viv_analyser *analyser, const viv_cells *cells,
                                  const viv_cells *links, uint64_t longest, double most_work,
                                  viv_bodies *bodies, bool *found, viv_error *error) {
    finder state = {analyser, longest, most_work, bodies, true};
    bodies->count = 0;
    *found = false;
    analyser->work += (double)links->count * VIV_WORK_OF_A_LISTED_CELL;
    VIV_TRY(viv_each_cluster(cells, links, 0, add_body, &state, error));
    return state.found ? viv_merge_close_bodies(analyser, most_work, bodies, found, error) : VIV_OK;
}

static double work_of_linking(const viv_analyser *analyser, double population) {
    return WORK_OF_A_SNAPSHOT + GENERATIONS_FOR_A_SNAPSHOT * population * analyser->work_a_cell;
}

/* Steps the universe to the time, and adds each generation's cells to `lived`. */
static viv_status add_generations(viv_analyser *analyser, viv_universe *universe, uint64_t time,
                                  double most_work, viv_pattern **lived, viv_error *error) {
    while (viv_analyser_time(analyser, universe) < time && analyser->work <= most_work) {
        VIV_LOCAL_PATTERN(now);
        VIV_LOCAL_PATTERN(before);
        VIV_TRY(viv_universe_step(universe, 1, VIV_NO_DEADLINE, error));
        VIV_TRY(viv_universe_snapshot(universe, &now, error));
        analyser->work += work_of_linking(analyser, viv_population_of(now));
        before = *lived;
        *lived = NULL;
        VIV_TRY(viv_pattern_combine(lived, before, now, VIV_UNION, &analyser->setup.limits, error));
    }
    return VIV_OK;
}

viv_status viv_find_bodies(viv_analyser *analyser, const viv_pattern *pattern, double most_work,
                           viv_bodies *bodies, bool *found, viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    VIV_LOCAL_CELLS(links);
    VIV_LOCAL_PATTERN(lived);
    VIV_LOCAL_UNIVERSE(universe);
    VIV_TRY(viv_analyser_list(analyser, pattern, &cells, error));
    VIV_TRY(viv_find_linked_bodies(analyser, &cells, &cells, UINT64_C(2) * FIRST_LINKED_GENERATIONS,
                                   most_work, bodies, found, error));
    for (uint64_t generations = FIRST_LINKED_GENERATIONS; !*found; generations *= GROWTH) {
        double cost = work_of_linking(analyser, (double)cells.count);
        if (analyser->work + (double)generations * cost > most_work) {
            break;
        }
        if (universe == NULL) {
            /* The sparse engine is the quickest at single steps and snapshots. */
            VIV_TRY(viv_analyser_open(analyser, pattern, VIV_ENGINE_SPARSE, &universe, error));
            VIV_TRY(viv_universe_snapshot(universe, &lived, error));
        }
        VIV_TRY(add_generations(analyser, universe, generations, most_work, &lived, error));
        VIV_TRY(viv_analyser_list(analyser, lived, &links, error));
        VIV_TRY(viv_find_linked_bodies(analyser, &cells, &links, GROWTH * generations, most_work,
                                       bodies, found, error));
    }
    return VIV_OK;
}

bool viv_joint_motion(const viv_bodies *bodies, viv_motion *motion) {
    viv_motion first = bodies->count > 0 ? bodies->at[0].cycle->motion : (viv_motion){.period = 1};
    viv_u128 period = 1;
    for (size_t i = 0; i < bodies->count; i++) {
        viv_motion part = bodies->at[i].cycle->motion;
        if (!viv_same_velocity(part, first)) {
            return false;
        }
        if (period <= VIV_MAX_GENERATION) {
            period *=
                part.period / (uint64_t)viv_max(viv_gcd((int64_t)period, (int64_t)part.period), 1);
        }
    }
    int64_t periods = period <= VIV_MAX_GENERATION ? (int64_t)(period / first.period) : 1;
    *motion = (viv_motion){period <= VIV_MAX_GENERATION ? (uint64_t)period : 0, first.dx * periods,
                           first.dy * periods};
    return true;
}
