/* The index gives the times at which a body is near others, and each of those generations is then
 * stepped. A search into the past negates its times, so that it also looks for the least. */
#include "analysis/meeting.h"

#include "base/error.h"

#include <stdlib.h>

typedef struct search {
    viv_analyser *analyser;
    double most_work;
    bool gave_up;
    viv_body_index index;
    int direction;
    viv_interval open; /* the times that could still be the answer */
    bool found;
    viv_encounters encounters; /* of the body being tried, in order of their starts */
    viv_cells together, expected, next;
} search;

static viv_status add_cells_in(viv_cells *cells, viv_body body, int64_t time, viv_rect area,
                               viv_error *error) {
    viv_point shift;
    viv_cells phase = viv_body_at(body, time, &shift);
    area = viv_rect_moved(area, (viv_point){-shift.x, -shift.y});
    for (size_t i = viv_cells_seek(&phase, viv_corner_of(area));
         i < phase.count && phase.at[i].y < area.y + area.height; i++) {
        if (phase.at[i].x >= area.x && phase.at[i].x < area.x + area.width) {
            VIV_TRY(viv_cells_add(cells, viv_point_add(phase.at[i], shift), error));
        }
    }
    return VIV_OK;
}

/* Whether a cell that is in just one of the lists touches a cell of the body. Further away, bodies
 * that were left out may make the difference. */
static bool differ_beside(const viv_cells *a, const viv_cells *b, const viv_cells *own,
                          viv_point shift) {
    for (size_t i = 0; i < a->count; i++) {
        if (!viv_cells_has_near(b, a->at[i], 0) &&
            viv_cells_has_near(own, viv_point_subtract(a->at[i], shift), 1)) {
            return true;
        }
    }
    return false;
}

/* The encounters before `first` are over. */
static viv_status meets_at(search *state, viv_body body, size_t first, int64_t when, bool *meets,
                           viv_error *error) {
    int64_t time = state->direction * when;
    viv_point shift;
    viv_cells own = viv_body_at(body, time, &shift);
    viv_rect area = viv_rect_widened(viv_rect_moved(viv_cells_bounds(&own), shift), 2);
    state->together.count = state->expected.count = 0;
    for (const viv_encounter *near = state->encounters.at + first;
         near < state->encounters.at + state->encounters.count && near->when.first <= when;
         near++) {
        if (near->when.last >= when) {
            viv_body other = state->index.bodies[near->body];
            VIV_TRY(add_cells_in(&state->together, other, time, area, error));
            VIV_TRY(add_cells_in(&state->expected, other, time + 1, area, error));
        }
    }
    state->analyser->work +=
        (double)(own.count + state->together.count) * VIV_WORK_OF_A_LISTED_CELL;
    *meets = false;
    if (state->together.count == 0) {
        return VIV_OK;
    }
    VIV_TRY(add_cells_in(&state->together, body, time, area, error));
    VIV_TRY(add_cells_in(&state->expected, body, time + 1, area, error));
    size_t listed = state->together.count;
    viv_cells_sort(&state->together);
    viv_cells_sort(&state->expected);
    VIV_TRY(viv_cells_step(&state->next, &state->together,
                           viv_rule_at(&state->analyser->setup, time), error));
    *meets = state->together.count < listed ||
             differ_beside(&state->next, &state->expected, &own, shift) ||
             differ_beside(&state->expected, &state->next, &own, shift);
    return VIV_OK;
}

static int by_start(const void *first, const void *second) {
    viv_i128 a = ((const viv_encounter *)first)->when.first;
    viv_i128 b = ((const viv_encounter *)second)->when.first;
    return (a > b) - (a < b);
}

static viv_interval directed(const search *state, viv_interval times) {
    return state->direction > 0 ? times : (viv_interval){-times.last, -times.first};
}

static viv_status list_encounters(search *state, const viv_fleet *own, viv_body body,
                                  viv_error *error) {
    const viv_body_index *index = &state->index;
    viv_encounters *list = &state->encounters;
    list->count = 0;
    for (const viv_fleet *fleet = index->fleets.at; fleet < index->fleets.at + index->fleets.count;
         fleet++) {
        if (fleet != own) {
            VIV_TRY(
                viv_find_encounters(index, fleet, body, directed(state, state->open), list, error));
        }
    }
    for (size_t i = 0; i < list->count; i++) {
        list->at[i].when = directed(state, list->at[i].when);
    }
    state->analyser->work += (double)list->count * VIV_WORK_OF_TWO_SWEEPS;
    if (list->count > 1) {
        qsort(list->at, list->count, sizeof *list->at, by_start);
    }
    return VIV_OK;
}

static viv_status try_body(search *state, const viv_fleet *own, viv_body body, viv_error *error) {
    const viv_i128 latest = VIV_MAX_GENERATION;
    VIV_TRY(list_encounters(state, own, body, error));
    viv_i128 when = state->open.first;
    for (size_t i = 0; i < state->encounters.count; i++) {
        viv_interval near = state->encounters.at[i].when;
        for (when = when > near.first ? when : near.first; when <= near.last; when++) {
            bool meets = when >= latest;
            VIV_TRY(viv_check_cancel(state->analyser->setup.limits.cancel, error));
            VIV_TRY(meets ? VIV_OK : meets_at(state, body, i, (int64_t)when, &meets, error));
            if (meets) {
                state->found = true;
                state->open.last = (when < latest ? when : latest) - 1;
                return VIV_OK;
            }
        }
    }
    return VIV_OK;
}

static viv_status try_fleets(search *state, viv_error *error) {
    const viv_fleet *fleets = state->index.fleets.at;
    const viv_fleet *end = fleets + state->index.fleets.count;
    /* A meeting shows from either side, so the largest fleet's bodies need not be tried. */
    const viv_fleet *largest = fleets;
    for (const viv_fleet *fleet = fleets; fleet < end; fleet++) {
        largest = fleet->count > largest->count ? fleet : largest;
    }
    for (const viv_fleet *fleet = fleets; fleet < end; fleet++) {
        for (size_t i = 0; i < fleet->count && fleet != largest; i++) {
            state->gave_up = state->analyser->work > state->most_work;
            if (state->gave_up) {
                return VIV_OK;
            }
            VIV_TRY(viv_check_cancel(state->analyser->setup.limits.cancel, error));
            VIV_TRY(try_body(state, fleet, state->index.bodies[fleet->first + i], error));
        }
    }
    return VIV_OK;
}

static viv_status find_meeting(search state, viv_bodies *bodies, int64_t *time, viv_error *error) {
    viv_status status = viv_body_index_new(&state.index, bodies, error);
    if (status == VIV_OK && bodies->count > 0) {
        status = try_fleets(&state, error);
    }
    if (state.gave_up) {
        *time = VIV_MEETING_UNKNOWN;
    } else if (state.found) {
        *time = state.direction * (int64_t)(state.open.last + 1);
    }
    viv_body_index_free(&state.index);
    VIV_FREE_LIST(&state.encounters);
    viv_cells_free(&state.together);
    viv_cells_free(&state.expected);
    viv_cells_free(&state.next);
    return status;
}

viv_status viv_next_meeting(viv_analyser *analyser, viv_bodies *bodies, double most_work,
                            int64_t *time, viv_error *error) {
    return find_meeting(
        (search){analyser, .most_work = most_work, .direction = 1, .open = {0, VIV_FOR_EVER}},
        bodies, time, error);
}

viv_status viv_last_meeting(viv_analyser *analyser, viv_bodies *bodies, viv_i128 earliest,
                            double most_work, int64_t *time, viv_error *error) {
    return find_meeting(
        (search){analyser, .most_work = most_work, .direction = -1, .open = {1, -earliest}}, bodies,
        time, error);
}
