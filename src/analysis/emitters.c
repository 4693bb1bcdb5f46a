/* The pattern is cut into parts that are too far apart to affect each other between the two
 * generations. Each part must be periodic, or a head with trails, and no two may ever come close.
 */
#include "analysis/emitters.h"

#include "analysis/census.h"
#include "analysis/groups.h"
#include "analysis/output.h"
#include "analysis/stretcher.h"
#include "base/error.h"

enum {
    /* Even a trail at half the speed of light is too short for the proof before this. */
    LEAST_PERIODS = 8
};

void viv_emitters_free(viv_emitters *emitters) {
    for (size_t i = 0; i < emitters->list.count; i++) {
        viv_free_census_rows(emitters->list.at[i].output, emitters->list.at[i].output_rows);
    }
    VIV_FREE_LIST(&emitters->list);
    *emitters = (viv_emitters){0};
}

/* A part that grows, with the tails that it has if each of its shifts is taken as the head's. The
 * first `heads` of those are proved. */
typedef struct growing_part {
    viv_two_generations cells;
    viv_sweeps tails[VIV_MOST_SHIFTS];
    int heads, shifts;
} growing_part;

typedef struct proof {
    viv_analyser *analyser;
    viv_two_generations whole;
    bool holds;
    viv_sweeps reach; /* of the parts so far, for all time */
    VIV_LIST(growing_part) growing;
} proof;

static void free_part(growing_part *part) {
    viv_cells_free(&part->cells.earlier);
    viv_cells_free(&part->cells.later);
    for (int i = 0; i < VIV_MOST_SHIFTS; i++) {
        VIV_FREE_LIST(&part->tails[i]);
    }
}

static viv_status keep_those_in(const viv_cells *generation, const viv_cells *cluster,
                                viv_cells *kept, viv_error *error) {
    for (size_t i = 0; i < cluster->count; i++) {
        VIV_TRY(viv_cells_has_near(generation, cluster->at[i], 0)
                    ? viv_cells_add(kept, cluster->at[i], error)
                    : VIV_OK);
    }
    return VIV_OK;
}

/* Adds the part's sweeps to the proof's, if it can find them. */
static viv_status find_reach(proof *state, growing_part *part, viv_error *error) {
    const viv_two_generations *cells = &part->cells;
    viv_point shift;
    if (viv_cells_match(&cells->earlier, &cells->later, &shift)) {
        return viv_cover_cells(&state->reach, &cells->later, cells->apart, shift, error);
    }
    viv_shifts shifts = {0};
    viv_status status =
        cells->later.count > 0 ? viv_find_shifts(state->analyser, cells, &shifts, error) : VIV_OK;
    part->shifts = shifts.count;
    for (int head = 0, last = shifts.count - 1; head < shifts.count && status == VIV_OK; head++) {
        viv_sweeps tails = {0};
        bool proved = false;
        status =
            viv_prove_trails(state->analyser, &shifts, head, cells->apart, &tails, &proved, error);
        part->tails[proved ? part->heads++ : last--] = tails;
    }
    viv_shifts_free(&shifts);
    VIV_TRY(status);
    state->holds = part->heads > 0;
    const viv_sweeps *tails = &part->tails[0];
    for (size_t i = 0; i < tails->count && state->holds; i++) {
        VIV_TRY(VIV_APPEND(&state->reach, tails->at[i], error));
    }
    return state->holds ? viv_cover_cells(&state->reach, &cells->later, cells->apart,
                                          tails->at[0].steps[1], error)
                        : VIV_OK;
}

/* Between the generations that are compared, each part can spread by one cell a generation. */
static viv_status check_apart(proof *state, size_t first_new, viv_error *error) {
    const viv_sweeps *reach = &state->reach;
    for (size_t i = first_new; i < reach->count && state->holds; i++) {
        VIV_TRY(viv_check_cancel(state->analyser->setup.limits.cancel, error));
        state->analyser->work += (double)first_new * VIV_WORK_OF_TWO_SWEEPS;
        for (size_t k = 0; k < first_new && state->holds; k++) {
            state->holds =
                !viv_sweeps_come_within(reach->at[i], reach->at[k], 2 * state->whole.apart + 2);
        }
    }
    return VIV_OK;
}

static viv_status prove_part(void *context, const viv_cells *cluster, viv_error *error) {
    proof *state = context;
    if (!state->holds) {
        return VIV_OK;
    }
    growing_part part = {.cells.apart = state->whole.apart};
    size_t first_new = state->reach.count;
    viv_status status = keep_those_in(&state->whole.earlier, cluster, &part.cells.earlier, error);
    status = status == VIV_OK
                 ? keep_those_in(&state->whole.later, cluster, &part.cells.later, error)
                 : status;
    status = status == VIV_OK ? find_reach(state, &part, error) : status;
    status = status == VIV_OK ? check_apart(state, first_new, error) : status;
    bool grows = state->holds && part.cells.later.count > part.cells.earlier.count;
    status = status == VIV_OK && grows ? VIV_APPEND(&state->growing, part, error) : status;
    if (status != VIV_OK || !grows) {
        free_part(&part);
    }
    return status;
}

/* The true head is the one whose tails are all made of objects. It need not be one that the proof
 * used: a ship that flies beside the trail keeps too close to it for that. */
static viv_status describe_part(viv_analyser *analyser, const growing_part *part,
                                viv_emitter *emitter, uint64_t *growth, bool *found,
                                viv_error *error) {
    for (int i = 0; i < part->shifts && !*found; i++) {
        VIV_TRY(
            viv_describe_output(analyser, &part->cells, &part->tails[i], emitter, growth, error));
        *found = emitter->has_output;
    }
    for (int i = 0; i < part->heads && !*found; i++) {
        VIV_TRY(
            viv_describe_stretcher(analyser, &part->cells, &part->tails[i], emitter, found, error));
    }
    return VIV_OK;
}

static viv_status describe_parts(proof *state, viv_emitters *emitters, viv_error *error) {
    const uint64_t apart = (uint64_t)state->whole.apart;
    uint64_t most = 0;
    int64_t common = 0; /* divides the number of periods of each emitter in `apart` */
    for (size_t i = 0; i < state->growing.count; i++) {
        const growing_part *part = &state->growing.at[i];
        uint64_t growth = 0;
        bool found = false;
        VIV_TRY(VIV_APPEND(&emitters->list, (viv_emitter){0}, error));
        viv_emitter *emitter = &emitters->list.at[i];
        if (state->analyser->lists_emitters) {
            VIV_TRY(describe_part(state->analyser, part, emitter, &growth, &found, error));
        }
        if (!found) {
            viv_emitters_free(emitters);
            emitters->growth = state->whole.later.count - state->whole.earlier.count;
            emitters->growth_period = apart;
            return VIV_OK;
        }
        uint64_t periods = apart / emitter->motion.period;
        growth =
            growth != 0 ? growth * periods : part->cells.later.count - part->cells.earlier.count;
        emitters->growth += growth;
        common = viv_gcd(common, (int64_t)periods);
        if (growth > most) {
            viv_emitter first = emitters->list.at[0];
            emitters->list.at[0] = *emitter;
            *emitter = first;
            most = growth;
        }
    }
    common = viv_max(viv_gcd(common, (int64_t)emitters->growth), 1);
    emitters->growth /= (uint64_t)common;
    emitters->growth_period = apart / (uint64_t)common;
    return VIV_OK;
}

static viv_status prove(viv_analyser *analyser, viv_two_generations whole, viv_emitters *emitters,
                        viv_error *error) {
    VIV_LOCAL_CELLS(both);
    proof state = {analyser, whole, .holds = true};
    /* Clusters lie more than two squares apart. */
    int scale = 64 - __builtin_clzll((uint64_t)whole.apart);
    VIV_TRY(viv_cells_union(&both, &whole.earlier, &whole.later, error));
    analyser->work += (double)both.count * 4 * VIV_WORK_OF_A_LISTED_CELL;
    viv_status status = viv_each_cluster(&both, &both, scale, prove_part, &state, error);
    if (status == VIV_OK && state.holds && state.growing.count > 0) {
        status = describe_parts(&state, emitters, error);
    }
    if (status != VIV_OK) {
        viv_emitters_free(emitters);
    }
    for (size_t i = 0; i < state.growing.count; i++) {
        free_part(&state.growing.at[i]);
    }
    VIV_FREE_LIST(&state.growing);
    VIV_FREE_LIST(&state.reach);
    return status;
}

viv_status viv_find_emitters(viv_analyser *analyser, const viv_pattern *pattern, uint64_t period,
                             uint64_t age, viv_emitters *emitters, viv_error *error) {
    /* A period of samples can be twice what is needed. And a gun whose parts take turns has the
     * same population several times in a period. */
    static const uint64_t halves[] = {1, 2, 4, 6, 8};
    VIV_LOCAL_CELLS(earlier);
    VIV_LOCAL_CELLS(later);
    VIV_LOCAL_PATTERN(snapshot);
    VIV_LOCAL_UNIVERSE(universe);
    for (size_t i = 0; i < sizeof halves / sizeof *halves && emitters->growth == 0; i++) {
        uint64_t apart = period * halves[i] / 2;
        if (apart > age / LEAST_PERIODS) {
            break;
        }
        if (universe == NULL) {
            VIV_TRY(viv_analyser_list(analyser, pattern, &earlier, error));
            VIV_TRY(viv_analyser_open(analyser, pattern, VIV_ENGINE_AUTO, &universe, error));
        }
        VIV_TRY(viv_analyser_step_to(analyser, universe, apart, (double)earlier.count, error));
        VIV_TRY(viv_keep_snapshot(&snapshot, universe, error));
        VIV_TRY(viv_analyser_check_room(analyser, 2 * viv_population_of(snapshot), error));
        VIV_TRY(viv_analyser_list(analyser, snapshot, &later, error));
        VIV_TRY(prove(analyser, (viv_two_generations){earlier, later, (int64_t)apart}, emitters,
                      error));
    }
    return VIV_OK;
}
