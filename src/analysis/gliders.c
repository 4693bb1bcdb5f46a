#include "analysis/gliders.h"

#include "analysis/bodies.h"
#include "analysis/census.h"
#include "analysis/groups.h"
#include "analysis/meeting.h"
#include "base/error.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    GLIDER_CELLS = 5,
    GLIDER_PERIOD = 4,
    MOST_WORK_FOR_MEETINGS = 1000000000
};

typedef struct finder {
    viv_analyser *analyser;
    viv_bodies gliders;
    viv_gliders counts;
    bool has_others;
    double effort;
} finder;

static viv_status add_glider(void *context, const viv_cells *island, viv_error *error) {
    finder *state = context;
    viv_body body = {0};
    if (!state->has_others && island->count == GLIDER_CELLS) {
        VIV_TRY(viv_find_body(state->analyser, island, GLIDER_PERIOD, INFINITY, &body, error));
    }
    viv_motion motion = body.cycle != NULL ? body.cycle->motion : (viv_motion){0};
    state->has_others = motion.period != GLIDER_PERIOD || imaxabs(motion.dx * motion.dy) != 1;
    /* Other rules have other diagonal ships of five cells. */
    VIV_TRY(state->has_others ? VIV_OK : viv_name_cycle(state->analyser, body.cycle, error));
    state->has_others = state->has_others || strcmp(body.cycle->apgcode, "xq4_153") != 0;
    if (state->has_others) {
        return VIV_OK;
    }
    state->counts.count++;
    state->counts.from[(motion.dx < 0) + 2 * (motion.dy < 0)]++;
    return VIV_APPEND(&state->gliders, body, error);
}

static viv_status check_rewinding(finder *state, viv_error *error) {
    viv_analyser *analyser = state->analyser;
    /* Gliders that fly together do so within one period, or not at all. */
    double one_period =
        (double)state->counts.count * GLIDER_CELLS * GLIDER_PERIOD * VIV_WORK_OF_A_LISTED_CELL;
    bool fly_together = false;
    VIV_TRY(viv_merge_close_bodies(analyser, analyser->work + 4 * one_period, &state->gliders,
                                   &fly_together, error));
    int64_t meeting = 0;
    if (fly_together) {
        double most_work = analyser->work + state->effort * MOST_WORK_FOR_MEETINGS;
        VIV_TRY(
            viv_last_meeting(analyser, &state->gliders, -VIV_FOR_EVER, most_work, &meeting, error));
    }
    state->counts.rewinding_is_known = meeting != VIV_MEETING_UNKNOWN;
    state->counts.rewindable = fly_together && meeting == 0;
    return VIV_OK;
}

viv_status viv_find_gliders(viv_analyser *analyser, const viv_pattern *pattern, double effort,
                            viv_gliders *gliders, viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    finder state = {.analyser = analyser, .effort = effort};
    if (viv_pattern_population(pattern).low % GLIDER_CELLS != 0) {
        return VIV_OK;
    }
    VIV_TRY(viv_analyser_list(analyser, pattern, &cells, error));
    viv_status status = viv_each_island(&cells, 1, add_glider, &state, error);
    if (status == VIV_OK && !state.has_others) {
        status = check_rewinding(&state, error);
        *gliders = state.counts;
    }
    VIV_FREE_LIST(&state.gliders);
    return status;
}
