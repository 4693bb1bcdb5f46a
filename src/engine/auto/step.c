/* Stepping on the plane, by carrying out the judge's verdicts. */
#include "base/number.h"
#include "engine/auto/auto.h"

#include <math.h>

enum {
    /* A stint is a multiple of this, which suits every engine. */
    WHOLE_PASSES = 16,
    FASTEST_GROWTH = 16,
    /* Each engine that runs out of memory hands over to another. */
    MOST_FAILURES = 3
};

static uint64_t work_of(const viv_universe *inner) {
    return inner->backend.table->work(inner->backend.engine);
}

static viv_outlook outlook_of(const viv_auto *self, uint64_t asked) {
    const uint64_t present = self->lead->generation;
    /* With no end in sight, a run is likely to last as long again. */
    const uint64_t expected = self->setup.options.expected_generations;
    const uint64_t left = expected > present ? expected - present : present;
    return (viv_outlook){asked,
                         self->rival != NULL ? (int64_t)(self->rival->generation - present) : 0,
                         fmax((double)left, (double)asked)};
}

/* A stepper looks at its work only between calls, so it is not asked for much more than is due. */
static uint64_t stint_generations(const viv_auto *self, uint64_t asked) {
    const viv_progress *progress = &self->judge.stepper;
    double rate = viv_progress_rate(progress);
    double run = (double)viv_progress_gained(progress);
    double fitting = fmin(rate > 0 ? self->verdict.work / rate : INFINITY, FASTEST_GROWTH * run);
    if (self->judge.lead == VIV_ENGINE_HASH || fitting >= (double)asked) {
        return asked;
    }
    return (uint64_t)viv_min(viv_round_up((int64_t)fitting + 1, WHOLE_PASSES), (int64_t)asked);
}

static viv_status run_inner(viv_auto *self, viv_universe *inner, uint64_t generations,
                            double deadline, viv_error *error) {
    const uint64_t generation = inner->generation;
    const uint64_t before = work_of(inner);
    viv_status status = viv_universe_step_for(inner, generations, (uint64_t)self->verdict.work + 1,
                                              deadline, error);
    double work = (double)(work_of(inner) - before);
    viv_judge_ran(&self->judge, self->verdict.action, work, inner->generation - generation);
    if (inner->backend.table->next_gain != NULL) {
        self->judge.hash.next_gain = (double)inner->backend.table->next_gain(inner->backend.engine);
    }
    /* Only a deadline leaves a verdict to the next call. */
    bool paused = status == VIV_OK && inner->generation - generation < generations;
    self->verdict.work = paused ? self->verdict.work - work : 0;
    return status;
}

/* A failure on the side only ends the attempt. */
static viv_status forgive(viv_auto *self, viv_engine engine, viv_status status) {
    if (!viv_is_no_room(status)) {
        return status;
    }
    viv_judge_rule_out(&self->judge, engine);
    if (engine == VIV_ENGINE_HASH) {
        viv_auto_drop_rival(self);
    }
    return VIV_OK;
}

/* The rival goes in steps as long as the caller's, since the length matters to its speed. */
static viv_status run_rival(viv_auto *self, uint64_t asked, double deadline, viv_error *error) {
    int64_t room = (self->verdict.action == VIV_FAVOUR_RIVAL ? (int64_t)asked : 0) -
                   outlook_of(self, asked).rival_ahead;
    viv_status status =
        run_inner(self, self->rival, (uint64_t)viv_clamp(room, 0, (int64_t)asked), deadline, error);
    return forgive(self, VIV_ENGINE_HASH, status);
}

static viv_status start_rival(viv_auto *self, viv_error *error) {
    viv_auto_drop_rival(self);
    viv_status status = viv_auto_copy(self, &viv_hash_engine, &self->rival, error);
    if (status == VIV_OK) {
        viv_judge_started_rival(&self->judge);
    }
    return forgive(self, VIV_ENGINE_HASH, status);
}

static viv_status probe_sparse(viv_auto *self, viv_error *error) {
    viv_universe *probe = NULL;
    viv_status status = viv_auto_copy(self, &viv_sparse_engine, &probe, error);
    uint64_t before = 0;
    if (status == VIV_OK) {
        status = viv_universe_step(probe, VIV_PROBE_GENERATIONS - VIV_PROBE_LAST_PART,
                                   VIV_NO_DEADLINE, error);
        before = work_of(probe);
    }
    if (status == VIV_OK) {
        status = viv_universe_step(probe, VIV_PROBE_LAST_PART, VIV_NO_DEADLINE, error);
    }
    if (status == VIV_OK) {
        viv_judge_probed(&self->judge, (double)work_of(probe),
                         (double)(work_of(probe) - before) / VIV_PROBE_LAST_PART);
    }
    viv_universe_free(probe);
    return forgive(self, VIV_ENGINE_SPARSE, status);
}

static viv_status measure_lead(viv_auto *self, viv_error *error) {
    viv_measure cells;
    VIV_TRY(viv_universe_measure(self->lead, &cells, error));
    self->area = cells.bounds;
    viv_judge_measured(&self->judge, viv_outline_of(cells.population, cells.bounds));
    return VIV_OK;
}

static viv_status move(viv_auto *self, viv_engine wanted, viv_error *error) {
    viv_status status = viv_auto_move(self, wanted, error);
    /* If there was no room even for the snapshot, the lead is still there. */
    return self->lead != NULL ? forgive(self, wanted, status) : status;
}

static viv_status carry_out(viv_auto *self, uint64_t asked, double deadline, viv_error *error) {
    switch (self->verdict.action) {
    case VIV_RUN_LEAD:
        return run_inner(self, self->lead, stint_generations(self, asked), deadline, error);
    case VIV_RUN_RIVAL:
    case VIV_FAVOUR_RIVAL:
        return run_rival(self, asked, deadline, error);
    case VIV_LET_RIVAL_LEAD:
        viv_auto_replace_cells(self, self->rival, NULL);
        self->rival = NULL;
        viv_judge_let_rival_lead(&self->judge);
        return VIV_OK;
    case VIV_START_RIVAL:
        return start_rival(self, error);
    case VIV_PROBE_SPARSE:
        return probe_sparse(self, error);
    case VIV_MEASURE:
        return measure_lead(self, error);
    case VIV_MOVE:
        return move(self, self->verdict.engine, error);
    }
    return VIV_OK;
}

/* Hands the cells of a full engine to one that needs less memory for a spread-out pattern. */
static viv_status make_room(viv_auto *self, viv_error *error) {
    viv_engine full = self->judge.lead;
    viv_engine next = full == VIV_ENGINE_SPARSE ? VIV_ENGINE_HASH : VIV_ENGINE_SPARSE;
    viv_error cause = error != NULL ? *error : (viv_error){0};
    viv_auto_drop_rival(self);
    viv_judge_rule_out(&self->judge, full);
    viv_status status = viv_auto_move(self, next, error);
    if (status == VIV_ERR_CANCELLED || (status == VIV_OK && self->judge.lead != full)) {
        return status;
    }
    return VIV_FAIL(error, VIV_ERR_MEMORY, "%s", cause.message);
}

viv_status viv_auto_step_until(void *engine, uint64_t *generations, double deadline,
                               viv_error *error) {
    viv_auto *self = engine;
    const uint64_t asked = *generations;
    *generations = 0;
    VIV_TRY(viv_auto_need_lead(self, error));
    const uint64_t first = self->lead->generation;
    for (int failures = 0; *generations < asked;) {
        if (self->rival != NULL && !viv_auto_has_room_for_two(self)) {
            forgive(self, VIV_ENGINE_HASH, VIV_ERR_MEMORY);
        }
        if (self->verdict.work <= 0) {
            self->verdict = viv_judge_verdict(&self->judge, outlook_of(self, asked - *generations));
        }
        viv_status status = carry_out(self, asked - *generations, deadline, error);
        if (self->lead == NULL) {
            return status;
        }
        failures = self->lead->generation - first > *generations ? 0 : failures;
        *generations = self->lead->generation - first;
        if (status == VIV_ERR_MEMORY && ++failures < MOST_FAILURES) {
            VIV_TRY(make_room(self, error));
        } else if (status != VIV_OK || (deadline != VIV_NO_DEADLINE && viv_now() >= deadline)) {
            return status;
        }
    }
    return VIV_OK;
}
