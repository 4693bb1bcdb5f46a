#include "scene/player/timeline.h"

#include "base/error.h"
#include "scene/rule_and_grid.h"

#include <math.h>

/* This much stepping lies between checkpoints, so it is the longest that going back takes. */
static const double CHECKPOINT_SECONDS = 0.25;
static const double PROMPT_STEP_SECONDS = 0.01;
/* Steps that are further apart than this flash under three times a second. */
static const double REPEAT_SECONDS = 0.2;
/* A replay leaves a checkpoint this near its end, so that the next steps back are quick. */
static const uint64_t NEAR_GOAL = 64;
static const uint64_t MOST_HISTORY_BYTES = 128 << 20;

static uint64_t generation_of(const history_entry *entry) {
    return viv_pattern_header(entry->shown.cells)->generation;
}

static uint64_t present(const timeline *self) {
    return viv_universe_generation(self->document->universe);
}

static bool would_strobe(const timeline *self, uint64_t generation) {
    return generation % 2 != 0 && rule_alternates(self->document->rule);
}

static void note_asking(timeline *self) {
    double now = self->pace->now;
    self->odd_goal_due = now < self->last_asked + REPEAT_SECONDS ? now + REPEAT_SECONDS : now;
    self->last_asked = now;
}

static void note_change(timeline *self) {
    self->document->is_measured = false;
    self->news.changed = true;
}

viv_status timeline_open(timeline *self, document *cells, pace *speed, viv_error *error) {
    /* The three histories must leave most of the budget to the cells. */
    uint64_t share = cells->limits.memory / 16;
    self->undo.most_bytes = self->redo.most_bytes = self->checkpoints.most_bytes =
        share < MOST_HISTORY_BYTES ? share : MOST_HISTORY_BYTES;
    self->document = cells;
    self->last_asked = -INFINITY;
    self->pace = speed;
    self->needs_checkpoint = self->news.changed = self->news.jumped = true;
    VIV_TRY(document_snapshot(cells, &self->start.cells, error));
    document_adopt(cells, self->start.cells);
    return VIV_OK;
}

static void clear_histories(timeline *self) {
    history_clear(&self->undo);
    history_clear(&self->redo);
    history_clear(&self->checkpoints);
}

void timeline_close(timeline *self) {
    clear_histories(self);
    viv_pattern_free(self->start.cells);
}

/* A stroke ends if no snapshot fits, as each of its moves would have to be written to the disk. */
static viv_status take_snapshot(timeline *self, viv_pattern **cells, viv_error *error) {
    viv_status status = document_snapshot(self->document, cells, error);
    self->in_stroke &= status == VIV_OK;
    return status;
}

static void set_start(timeline *self, const viv_pattern *cells, uint64_t version) {
    viv_pattern *copy = history_share(cells);
    if (copy != NULL) {
        viv_pattern_free(self->start.cells);
        self->start = (snapshot){copy, version};
    }
}

/* Takes over the cells, which have the version that recovery knows as the present one. */
static void push_state(timeline *self, history *stack, viv_pattern *cells, bool is_run) {
    snapshot shown = {cells, recovery_version(self->document->recovery)};
    snapshot start = {history_share(self->start.cells), self->start.version};
    history_push(stack, (history_entry){shown, start, .is_run = is_run});
}

/* Only a cancel fails this, and leaves the checkpoint still to be taken. */
static viv_status take_checkpoint(timeline *self, viv_error *error) {
    history *kept = &self->checkpoints;
    double before = viv_now();
    viv_pattern *cells = NULL;
    viv_status status = take_snapshot(self, &cells, error);
    if (status == VIV_ERR_CANCELLED) {
        return status;
    }
    if (status != VIV_OK) {
        history_clear(kept);
    } else {
        if (kept->count > 0 && generation_of(history_newest(kept)) == present(self)) {
            history_pop(kept);
        }
        /* What was drawn before the cells first ran belongs to the start. */
        if (present(self) <= viv_pattern_header(self->start.cells)->generation) {
            set_start(self, cells, recovery_version(self->document->recovery));
        }
        history_push(kept, (history_entry){.shown.cells = cells});
    }
    self->needs_checkpoint = false;
    self->since_checkpoint = 0;
    self->checkpoint_seconds = viv_now() - before;
    return VIV_OK;
}

static bool is_in_run(const timeline *self) {
    return self->undo.count > 0 && history_newest(&self->undo)->is_run;
}

static viv_status before_step(timeline *self, viv_error *error) {
    viv_pattern *before = NULL;
    if (self->needs_checkpoint ||
        self->since_checkpoint >= fmax(CHECKPOINT_SECONDS, 20 * self->checkpoint_seconds)) {
        VIV_TRY(take_checkpoint(self, error));
    }
    if (self->replaying) {
        return VIV_OK;
    }
    /* Where there is no checkpoint, snapshots are failing, so none is tried. */
    if (!is_in_run(self) && !self->in_stroke && self->checkpoints.count > 0 &&
        take_snapshot(self, &before, NULL) == VIV_OK) {
        push_state(self, &self->undo, before, true);
    }
    VIV_TRY(viv_check_cancel(self->document->limits.cancel, error));
    history_clear(&self->redo);
    recovery_stepped(self->document->recovery);
    return VIV_OK;
}

static viv_status step_to(timeline *self, uint64_t generation, double deadline, viv_error *error) {
    viv_status status = before_step(self, error);
    uint64_t from = present(self);
    double start = viv_now();
    if (status == VIV_OK) {
        status = viv_universe_step(self->document->universe, generation - from, deadline, error);
    }
    bool fell_short = present(self) > from && present(self) < generation;
    if (status == VIV_OK && fell_short && would_strobe(self, present(self))) {
        status = viv_universe_step(self->document->universe, 1, VIV_NO_DEADLINE, error);
    }
    self->since_checkpoint += viv_now() - start;
    if (status != VIV_OK) {
        self->replaying = false;
        timeline_set_running(self, false);
    }
    if (present(self) > from) {
        note_change(self);
        self->news.stepped |= !self->replaying;
        /* A big step would leave a trail of unrelated cells standing on a paused screen. */
        self->news.jumped |= present(self) - from > 1 && !self->pace->running;
    }
    return status;
}

static viv_status step_to_goal(timeline *self, double deadline, viv_error *error) {
    if (self->replaying && self->goal - present(self) > NEAR_GOAL) {
        VIV_TRY(step_to(self, self->goal - NEAR_GOAL, deadline, error));
        if (self->goal - present(self) > NEAR_GOAL) {
            return VIV_OK;
        }
        take_checkpoint(self, NULL); /* A cancel stops the next step too. */
    }
    bool waits = would_strobe(self, self->goal) && self->pace->now < self->odd_goal_due;
    uint64_t next = self->goal - (waits ? 1 : 0);
    VIV_TRY(next > present(self) ? step_to(self, next, deadline, error) : VIV_OK);
    self->goal = self->goal > present(self) ? self->goal : 0;
    self->replaying &= self->goal != 0;
    return VIV_OK;
}

void timeline_set_running(timeline *self, bool running) {
    self->goal = self->replaying ? self->goal : 0;
    pace_set_running(self->pace, running);
}

viv_status timeline_advance(timeline *self, double seconds, double deadline, viv_error *error) {
    if (self->goal != 0 || !self->pace->running) {
        return step_to_goal(self, deadline, error);
    }
    uint64_t from = present(self);
    self->pace->in_pairs = rule_alternates(self->document->rule);
    uint64_t due = pace_take_due(self->pace, seconds);
    due -= due > 0 && would_strobe(self, from + due) ? 1 : 0;
    VIV_TRY(due > 0 ? step_to(self, from + due, deadline, error) : VIV_OK);
    self->news.changed |= pace_count_done(self->pace, present(self) - from);
    return VIV_OK;
}

viv_status timeline_step_by(timeline *self, uint64_t generations, viv_error *error) {
    self->goal = (self->goal != 0 ? self->goal : present(self)) + generations;
    note_asking(self);
    pace_set_running(self->pace, false);
    return step_to_goal(self, viv_now() + PROMPT_STEP_SECONDS, error);
}

viv_status timeline_finish_steps(timeline *self, viv_error *error) {
    self->odd_goal_due = -INFINITY;
    return step_to_goal(self, VIV_NO_DEADLINE, error);
}

viv_status timeline_snapshot(timeline *self, viv_pattern **cells, viv_error *error) {
    VIV_TRY(self->replaying ? timeline_finish_steps(self, error) : VIV_OK);
    return take_snapshot(self, cells, error);
}

viv_status timeline_keep_edit(timeline *self, viv_error *error) {
    viv_pattern *cells = NULL;
    bool is_unseen = recovery_due(self->document->recovery) != INFINITY;
    viv_status status =
        is_unseen && !self->document->is_lost ? take_snapshot(self, &cells, error) : VIV_OK;
    viv_pattern_free(cells);
    return status;
}

viv_status timeline_begin_edit(timeline *self, viv_error *error) {
    viv_pattern *before = NULL;
    viv_status status = timeline_snapshot(self, &before, error);
    if (status == VIV_ERR_MEMORY) { /* Undo needs a snapshot too, so the histories are useless. */
        clear_histories(self);
        status = timeline_snapshot(self, &before, error);
    }
    VIV_TRY(status);
    push_state(self, &self->undo, before, false);
    history_clear(&self->redo);
    recovery_begin_edit(self->document->recovery, self->pace->running, self->pace->now);
    return VIV_OK;
}

void timeline_note_edit(timeline *self) {
    note_change(self);
    self->document->next_measure = 0;
    self->needs_checkpoint = true;
    self->after_edit = present(self) + 1;
    self->revision++;
}

viv_status timeline_begin_stroke(timeline *self, viv_error *error) {
    VIV_TRY(timeline_begin_edit(self, error));
    self->in_stroke = true;
    return VIV_OK;
}

void timeline_end_stroke(timeline *self) {
    self->in_stroke = false;
}

/* Loads the pattern, and pushes the cells that were there. Nothing changes if this fails. */
static viv_status load(timeline *self, const viv_pattern *pattern, history *stack, bool is_run,
                       viv_error *error) {
    viv_pattern *before = NULL;
    VIV_TRY(timeline_snapshot(self, &before, error));
    viv_status status = viv_universe_load(self->document->universe, pattern, error);
    if (status != VIV_OK) {
        viv_pattern_free(before);
        return status;
    }
    document_adopt(self->document, pattern);
    push_state(self, stack, before, is_run);
    history_clear(&self->checkpoints);
    timeline_note_edit(self);
    self->goal = 0;
    self->in_stroke = false;
    self->news.jumped = true;
    return VIV_OK;
}

viv_status timeline_replace(timeline *self, const viv_pattern *pattern, bool starts,
                            viv_error *error) {
    VIV_TRY(load(self, pattern, &self->undo, false, error));
    history_clear(&self->redo);
    recovery_replaced(self->document->recovery);
    if (starts) {
        set_start(self, pattern, 0);
    }
    return VIV_OK;
}

viv_status timeline_clear(timeline *self, viv_grid grid, bool starts, viv_error *error) {
    viv_pattern *nothing = NULL;
    viv_header header = {self->document->rule, grid, .generation = starts ? 0 : present(self)};
    VIV_TRY(viv_pattern_from_bitmap(&nothing, &(viv_bitmap){0}, &header, error));
    viv_status status = timeline_replace(self, nothing, starts, error);
    viv_pattern_free(nothing);
    return status;
}

bool timeline_can_travel(const timeline *self, timeline_goal to) {
    return to == TO_START || (to == TO_REDONE ? &self->redo : &self->undo)->count > 0;
}

viv_status timeline_travel(timeline *self, timeline_goal to, viv_error *error) {
    recovery *keeper = self->document->recovery;
    if (to == TO_START) {
        VIV_TRY(self->replaying ? timeline_finish_steps(self, error) : VIV_OK);
        if (self->needs_checkpoint) {
            VIV_TRY(take_checkpoint(self, error));
        }
        VIV_TRY(timeline_replace(self, self->start.cells, false, error));
        recovery_returned(keeper, self->start.cells, self->start.version);
    } else {
        history *from = to == TO_REDONE ? &self->redo : &self->undo;
        const history_entry *entry = history_newest(from);
        VIV_TRY(load(self, entry->shown.cells, to == TO_REDONE ? &self->undo : &self->redo,
                     entry->is_run, error));
        set_start(self, entry->start.cells, entry->start.version);
        recovery_returned(keeper, entry->shown.cells, entry->shown.version);
        history_pop(from);
    }
    timeline_set_running(self, false);
    return VIV_OK;
}

bool timeline_can_go_back(const timeline *self) {
    const history *kept = &self->checkpoints;
    return self->goal != 0 || (kept->count > 0 && generation_of(&kept->entries[0]) < present(self));
}

viv_status timeline_go_back(timeline *self, viv_error *error) {
    history *kept = &self->checkpoints;
    recovery *keeper = self->document->recovery;
    note_asking(self);
    if (self->goal != 0) { /* The goal has not been reached yet, so it is enough to move it. */
        self->goal = self->goal - 1 > present(self) ? self->goal - 1 : 0;
        self->replaying &= self->goal != 0;
        return VIV_OK;
    }
    uint64_t wanted = present(self) - 1;
    bool loses_edit = present(self) < self->after_edit;
    viv_pattern *edited = NULL;
    if (loses_edit) { /* Undo can then bring the edit back. */
        VIV_TRY(take_snapshot(self, &edited, error));
        push_state(self, &self->undo, edited, false);
        history_clear(&self->redo);
    }
    while (generation_of(history_newest(kept)) > wanted) {
        history_pop(kept);
    }
    VIV_TRY(viv_universe_load(self->document->universe, history_newest(kept)->shown.cells, error));
    if (loses_edit) {
        recovery_replaced(keeper);
        self->after_edit = 0;
    } else if (is_in_run(self) && generation_of(history_newest(&self->undo)) == wanted) {
        /* None of the run is left to undo. */
        const snapshot *before_run = &history_newest(&self->undo)->shown;
        recovery_returned(keeper, before_run->cells, before_run->version);
        history_pop(&self->undo);
    }
    note_change(self);
    self->needs_checkpoint = self->in_stroke = false;
    self->replaying = present(self) < wanted;
    self->goal = self->replaying ? wanted : 0;
    return step_to_goal(self, viv_now() + PROMPT_STEP_SECONDS, error);
}
