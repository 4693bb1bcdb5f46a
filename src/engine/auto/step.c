/* Stepping on the plane, by carrying out the judge's verdicts. */
#include "base/number.h"
#include "engine/auto/auto.h"

#include <math.h>

enum {
    /* A stint is a multiple of this, which suits every engine. */
    WHOLE_PASSES = 16,
    FASTEST_GROWTH = 16,
    /* A stepper's stint is cut short if it takes this many times the work that was meant. */
    MOST_OVERRUN = 4,
    /* Each engine that runs out of memory hands over to another. */
    MOST_FAILURES = 3
};

static viv_outlook outlook_of(const viv_auto *self, uint64_t asked) {
    const uint64_t present = self->lead->generation;
    /* With no end in sight, a run is likely to last as long again. */
    const uint64_t expected = self->setup.options.expected_generations;
    const uint64_t left = expected > present ? expected - present : present;
    return (viv_outlook){asked,
                         self->rival != NULL ? (int64_t)(self->rival->generation - present) : 0,
                         fmax((double)left, (double)asked)};
}

/* A stepper looks at its work only between calls, so its stint is set in generations. */
static uint64_t stepper_generations(const viv_auto *self, double work, uint64_t asked) {
    const viv_progress *progress = &self->judge.stepper;
    double rate = viv_progress_rate(progress);
    double fitting = fmin(rate > 0 ? work / rate : INFINITY,
                          FASTEST_GROWTH * (double)viv_progress_gained(progress));
    if (fitting >= (double)asked) {
        return asked;
    }
    return (uint64_t)viv_min(viv_round_up((int64_t)fitting + 1, WHOLE_PASSES), (int64_t)asked);
}

static void start_stint(viv_auto *self, viv_verdict verdict, uint64_t asked) {
    viv_universe *inner = verdict.action == VIV_RUN_LEAD ? self->lead : self->rival;
    if (inner == NULL) {
        viv_auto_drop_rival(self); /* This tells the judge that there is none. */
        return;
    }
    uint64_t generations = asked;
    if (verdict.action != VIV_RUN_LEAD) {
        /* The rival goes in steps as long as the caller's, since their length affects its speed. */
        int64_t room = (verdict.action == VIV_FAVOUR_RIVAL ? (int64_t)asked : 0) -
                       (int64_t)(inner->generation - self->lead->generation);
        generations = (uint64_t)viv_clamp(room, 0, (int64_t)asked);
    } else if (self->judge.lead != VIV_ENGINE_HASH) {
        generations = stepper_generations(self, verdict.work, asked);
        verdict.work *= MOST_OVERRUN;
    }
    self->stint =
        (viv_stint){verdict.action,           inner,
                    inner->generation,        inner->generation + generations,
                    viv_universe_work(inner), viv_universe_work(inner) + (uint64_t)verdict.work};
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

static viv_status continue_stint(viv_auto *self, uint64_t asked, double deadline,
                                 viv_error *error) {
    const viv_stint stint = self->stint;
    viv_universe *inner = stint.inner;
    uint64_t generations =
        (uint64_t)viv_min((int64_t)(stint.last_generation - inner->generation), (int64_t)asked);
    viv_status status = viv_universe_step_for(
        inner, generations, stint.last_work - viv_universe_work(inner), deadline, error);
    if (status != VIV_OK || inner->generation == stint.last_generation ||
        viv_universe_work(inner) >= stint.last_work) {
        viv_auto_end_stint(self);
    }
    return inner == self->rival ? forgive(self, VIV_ENGINE_HASH, status) : status;
}

static viv_status start_rival(viv_auto *self, viv_error *error) {
    viv_auto_drop_rival(self);
    viv_status status = viv_auto_copy(self, VIV_ENGINE_HASH, &self->rival, error);
    if (status == VIV_OK) {
        viv_judge_started_rival(&self->judge);
    }
    return forgive(self, VIV_ENGINE_HASH, status);
}

static viv_status probe_sparse(viv_auto *self, viv_error *error) {
    viv_universe *probe = NULL;
    viv_status status = viv_auto_copy(self, VIV_ENGINE_SPARSE, &probe, error);
    uint64_t before = 0;
    if (status == VIV_OK) {
        status = viv_universe_step(probe, VIV_PROBE_GENERATIONS - VIV_PROBE_LAST_PART,
                                   VIV_NO_DEADLINE, error);
        before = viv_universe_work(probe);
    }
    if (status == VIV_OK) {
        status = viv_universe_step(probe, VIV_PROBE_LAST_PART, VIV_NO_DEADLINE, error);
    }
    if (status == VIV_OK) {
        viv_judge_probed(&self->judge, (double)viv_universe_work(probe),
                         (double)(viv_universe_work(probe) - before) / VIV_PROBE_LAST_PART);
    }
    viv_universe_free(probe);
    return forgive(self, VIV_ENGINE_SPARSE, status);
}

/* Dense and sparse take about a byte for each cell of that area. HashLife may take far less. */
static viv_status measure_marks(viv_auto *self, double *area, viv_error *error) {
    const viv_backend *lead = &self->lead->backend;
    if (self->judge.lead != VIV_ENGINE_HASH) {
        *area = (double)lead->table->bytes(lead->engine);
        return VIV_OK;
    }
    viv_pattern *cells = NULL;
    viv_status status = viv_universe_snapshot(self->lead, &cells, error);
    *area = status == VIV_OK ? viv_tiled_area(cells) : INFINITY;
    viv_pattern_free(cells);
    return viv_is_no_room(status) ? VIV_OK : status;
}

static viv_status measure_lead(viv_auto *self, viv_error *error) {
    viv_measure cells;
    VIV_TRY(viv_universe_measure(self->lead, &cells, error));
    viv_auto_note_bounds(self, cells.bounds);
    viv_outline outline = viv_outline_of(cells.population, self->area);
    if (self->setup.rule.family == VIV_FAMILY_HISTORY) {
        VIV_TRY(measure_marks(self, &outline.marked_area, error));
    }
    viv_judge_measured(&self->judge, outline);
    return VIV_OK;
}

static viv_status move(viv_auto *self, viv_engine wanted, viv_error *error) {
    viv_status status = viv_auto_move(self, wanted, error);
    /* If there was no room even for the snapshot, the lead is still there. */
    return self->lead != NULL ? forgive(self, wanted, status) : status;
}

static viv_status carry_out(viv_auto *self, viv_verdict verdict, uint64_t asked, viv_error *error) {
    switch (verdict.action) {
    case VIV_RUN_LEAD:
    case VIV_RUN_RIVAL:
    case VIV_FAVOUR_RIVAL:
        start_stint(self, verdict, asked);
        return VIV_OK;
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
        return move(self, verdict.engine, error);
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
        const uint64_t left = asked - *generations;
        viv_status status = VIV_OK;
        if (self->stint.inner == NULL) {
            status = carry_out(self, viv_judge_verdict(&self->judge, outlook_of(self, left)), left,
                               error);
        }
        if (self->stint.inner != NULL) {
            status = continue_stint(self, left, deadline, error);
        }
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
