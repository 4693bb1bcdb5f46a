#include "analysis/ash.h"

#include "analysis/groups.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

#include <math.h>
#include <stdlib.h>

static viv_status add_body(viv_ash *ash, const viv_cells *cells, viv_motion motion, viv_rect reach,
                           viv_error *error) {
    viv_body *roomy = viv_with_room(ash->bodies, ash->count, &ash->capacity, sizeof *roomy);
    if (roomy == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    ash->bodies = roomy;
    viv_body *body = &ash->bodies[ash->count++];
    *body = (viv_body){.motion = motion, .reach = reach};
    ash->ships += viv_moves(motion);
    return viv_cells_add_all(&body->cells, cells, (viv_point){0}, error);
}

void viv_ash_free(viv_ash *ash) {
    for (size_t i = 0; i < ash->count; i++) {
        viv_cells_free(&ash->bodies[i].cells);
    }
    free(ash->bodies);
    *ash = (viv_ash){0};
}

typedef struct proof {
    const viv_study *study;
    uint64_t longest;
    viv_ash *ash;
    viv_cells standing; /* all that is not a ship */
} proof;

static viv_status lift_if_ship(void *context, const viv_cells *cluster, viv_error *error) {
    proof *state = context;
    viv_motion motion;
    VIV_LOCAL_CELLS(envelope);
    VIV_TRY(viv_find_motion(state->study, cluster, state->longest, &motion, &envelope, error));
    if (viv_moves(motion)) {
        return add_body(state->ash, cluster, motion, viv_cells_bounds(&envelope), error);
    }
    return viv_cells_add_all(&state->standing, cluster, (viv_point){0}, error);
}

static viv_status add_cluster(void *context, const viv_cells *cluster, viv_error *error) {
    proof *state = context;
    viv_motion motion;
    VIV_LOCAL_CELLS(envelope);
    VIV_TRY(viv_find_motion(state->study, cluster, state->longest, &motion, &envelope, error));
    return add_body(state->ash, cluster, motion, viv_cells_bounds(&envelope), error);
}

viv_status viv_ash_of_cycle(const viv_study *study, const viv_cells *cells, viv_motion motion,
                            const viv_cells *envelope, viv_ash *ash, viv_error *error) {
    if (viv_moves(motion)) {
        return add_body(ash, cells, motion, viv_cells_bounds(envelope), error);
    }
    proof state = {.study = study, .longest = motion.period, .ash = ash};
    return viv_each_cluster(cells, envelope, 0, add_cluster, &state, error);
}

viv_motion viv_ash_motion(const viv_ash *ash) {
    viv_motion whole = ash->count > 0 ? ash->bodies[0].motion : (viv_motion){.period = 1};
    for (size_t i = 1; i < ash->count; i++) {
        viv_motion part = ash->bodies[i].motion;
        int64_t common = viv_max(viv_gcd((int64_t)whole.period, (int64_t)part.period), 1);
        int64_t wholes = (int64_t)part.period / common;
        int64_t parts = (int64_t)whole.period / common;
        if ((viv_u128)whole.period * (uint64_t)wholes > VIV_MAX_GENERATION ||
            whole.dx * wholes != part.dx * parts || whole.dy * wholes != part.dy * parts) {
            return (viv_motion){0};
        }
        whole = (viv_motion){whole.period * (uint64_t)wholes, whole.dx * wholes, whole.dy * wholes};
    }
    return whole;
}

/* Narrows [*from, *until] to the times at which a gap that closes at `speed` is shut. */
static void shut_gap(double gap, double speed, double *from, double *until) {
    if (speed > 0) {
        *from = fmax(*from, gap / speed);
    } else if (speed < 0) {
        *until = fmin(*until, gap / speed);
    } else if (gap > 0) {
        *until = -1;
    }
}

static double speed_of(int64_t distance, viv_motion motion) {
    return (double)distance / (double)motion.period;
}

/* Bodies can affect each other from two cells apart. A ship jumps a period at a time, so it strays
 * from steady flight by up to one jump. */
bool viv_may_meet(const viv_body *a, const viv_body *b) {
    viv_rect p = a->reach;
    viv_rect q = b->reach;
    double x_slack = 2.0 + fabs((double)a->motion.dx) + fabs((double)b->motion.dx);
    double y_slack = 2.0 + fabs((double)a->motion.dy) + fabs((double)b->motion.dy);
    double x_speed = speed_of(a->motion.dx, a->motion) - speed_of(b->motion.dx, b->motion);
    double y_speed = speed_of(a->motion.dy, a->motion) - speed_of(b->motion.dy, b->motion);
    double from = 0;
    double until = INFINITY;
    shut_gap((double)(q.x - (p.x + p.width - 1)) - x_slack, x_speed, &from, &until);
    shut_gap((double)(p.x - (q.x + q.width - 1)) - x_slack, -x_speed, &from, &until);
    shut_gap((double)(q.y - (p.y + p.height - 1)) - y_slack, y_speed, &from, &until);
    shut_gap((double)(p.y - (q.y + q.height - 1)) - y_slack, -y_speed, &from, &until);
    return from <= until * (1 + 1e-12); /* rounding must not clear a graze that is far away */
}

static bool ships_escape(const viv_ash *ash) {
    viv_body field = {.motion.period = 1};
    for (size_t i = ash->ships; i < ash->count; i++) {
        field.reach = viv_rect_join(field.reach, ash->bodies[i].reach);
    }
    for (size_t ship = 0; ship < ash->ships; ship++) {
        size_t end = viv_may_meet(&ash->bodies[ship], &field) ? ash->count : ash->ships;
        for (size_t other = ship + 1; other < end; other++) {
            if (viv_may_meet(&ash->bodies[ship], &ash->bodies[other])) {
                return false;
            }
        }
    }
    return true;
}

static viv_status prove(proof *state, const viv_cells *cells, int scale, bool *settled,
                        viv_error *error) {
    VIV_TRY(viv_each_cluster(cells, cells, scale, lift_if_ship, state, error));
    if (!ships_escape(state->ash)) {
        return VIV_OK;
    }
    /* The rest runs as one, since an oscillator's pieces may lie far apart in some phases. */
    viv_motion motion;
    VIV_LOCAL_CELLS(envelope);
    viv_cells_sort(&state->standing);
    VIV_TRY(
        viv_find_motion(state->study, &state->standing, state->longest, &motion, &envelope, error));
    if (motion.period != 0 && !viv_moves(motion)) {
        VIV_TRY(
            viv_ash_of_cycle(state->study, &state->standing, motion, &envelope, state->ash, error));
        *settled = ships_escape(state->ash);
    }
    return VIV_OK;
}

viv_status viv_prove_settled(const viv_study *study, const viv_cells *cells, uint64_t longest,
                             int scale, viv_ash *ash, bool *settled, viv_error *error) {
    proof state = {.study = study, .longest = longest, .ash = ash};
    *settled = false;
    viv_status status = prove(&state, cells, scale, settled, error);
    viv_cells_free(&state.standing);
    if (!*settled) {
        viv_ash_free(ash);
    }
    return status;
}

viv_status viv_ash_rewind(const viv_study *study, const viv_ash *ash, uint64_t ago,
                          viv_cells *earlier, viv_error *error) {
    earlier->count = 0;
    for (const viv_body *body = ash->bodies; body < ash->bodies + ash->count; body++) {
        VIV_TRY(viv_rewind(study, &body->cells, body->motion, ago, earlier, error));
    }
    viv_cells_sort(earlier);
    return VIV_OK;
}
