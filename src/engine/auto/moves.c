/* On a move the cells become a pattern, and the old engine is freed before the new one is filled.
 * The pattern stays until that has worked, so a failed or cancelled move loses nothing. */
#include "base/budget.h"
#include "engine/auto/auto.h"
#include "engine/bytes/bytes.h"

/* Each needs less memory for a spread-out pattern than the one before. */
static const viv_engine ENGINES[] = {VIV_ENGINE_DENSE, VIV_ENGINE_SPARSE, VIV_ENGINE_HASH};
enum {
    ENGINE_COUNT = sizeof ENGINES / sizeof *ENGINES
};

static const viv_engine_table *table_of(viv_engine engine, const viv_compiled_rule *rule) {
    return engine == VIV_ENGINE_DENSE    ? &viv_dense_engine
           : engine == VIV_ENGINE_SPARSE ? &viv_sparse_engine
           : rule->states == 2           ? &viv_hash_engine
                                         : &viv_byte_hash_engine;
}

void viv_auto_end_stint(viv_auto *self) {
    const viv_stint stint = self->stint;
    if (stint.inner == NULL) {
        return;
    }
    const viv_backend *backend = &stint.inner->backend;
    viv_judge_ran(&self->judge, stint.action,
                  (double)(viv_universe_work(stint.inner) - stint.first_work),
                  stint.inner->generation - stint.first_generation);
    if (backend->table->next_gain != NULL) {
        self->judge.hash.next_gain = (double)backend->table->next_gain(backend->engine);
    }
    self->stint.inner = NULL;
}

void viv_auto_replace_cells(viv_auto *self, viv_universe *lead, viv_pattern *pattern) {
    viv_auto_end_stint(self);
    viv_universe_free(self->lead);
    viv_pattern_free(self->pattern);
    self->lead = lead;
    self->pattern = pattern;
}

void viv_auto_drop_rival(viv_auto *self) {
    viv_auto_end_stint(self);
    viv_universe_free(self->rival);
    self->rival = NULL;
    self->judge.has_rival = false;
}

static viv_status open_inner(viv_engine_setup setup, viv_engine engine, const viv_pattern *cells,
                             viv_universe **universe, viv_error *error) {
    viv_limits *limits = &setup.options.limits;
    viv_backend backend;
    setup.starts_odd ^= viv_pattern_header(cells)->generation % 2 == 1;
    /* In a shared budget, a full sparse engine must leave room for the pattern of a move. */
    if (engine == VIV_ENGINE_SPARSE && limits->shared != NULL) {
        limits->memory = limits->memory / 8 * 5;
    }
    VIV_TRY(viv_backend_open(&backend, table_of(engine, &setup.rule), &setup, error));
    return viv_universe_start(universe, backend, viv_pattern_header(cells),
                              (viv_first_cells){cells}, &setup.options, error);
}

viv_status viv_auto_load(viv_auto *self, viv_engine wanted, viv_error *error) {
    viv_universe *universe = NULL;
    viv_status status = VIV_ERR_MEMORY;
    unsigned first = 0;
    while (first + 1 < ENGINE_COUNT && ENGINES[first] != wanted) {
        first++;
    }
    for (unsigned i = 0; i < ENGINE_COUNT && viv_is_no_room(status); i++) {
        const viv_engine engine = ENGINES[(first + i) % ENGINE_COUNT];
        if (engine == VIV_ENGINE_HASH || i > 0) {
            viv_auto_drop_rival(self);
        }
        status = open_inner(self->setup, engine, self->pattern, &universe, error);
        if (viv_is_no_room(status)) {
            viv_judge_rule_out(&self->judge, engine);
        }
    }
    VIV_TRY(status);
    self->area = viv_pattern_extent(self->pattern);
    viv_auto_replace_cells(self, universe, NULL);
    viv_judge_moved(&self->judge, viv_universe_engine(universe));
    return VIV_OK;
}

viv_status viv_auto_need_lead(viv_auto *self, viv_error *error) {
    return self->lead != NULL ? VIV_OK : viv_auto_load(self, self->judge.lead, error);
}

viv_status viv_auto_move(viv_auto *self, viv_engine wanted, viv_error *error) {
    viv_pattern *cells = NULL;
    VIV_TRY(viv_universe_snapshot(self->lead, &cells, error));
    if (self->judge.lead == VIV_ENGINE_HASH && viv_auto_has_room_for_two(self)) {
        self->rival = self->lead;
        self->lead = NULL;
        self->judge.has_rival = true;
    }
    viv_auto_replace_cells(self, NULL, cells);
    return viv_auto_load(self, wanted, error);
}

static uint64_t bytes_of(const viv_universe *inner) {
    return inner != NULL ? inner->backend.table->bytes(inner->backend.engine) : 0;
}

uint64_t viv_auto_bytes(const viv_auto *self) {
    return bytes_of(self->lead) + bytes_of(self->rival);
}

bool viv_auto_has_room_for_two(const viv_auto *self) {
    viv_account account = viv_account_of(&self->setup.options.limits);
    uint64_t held = viv_auto_bytes(self);
    /* An engine may double its memory at once. A shared budget has counted what is held. */
    return held <= account.limit / 3 && 2 * held <= viv_account_room(&account);
}

viv_status viv_auto_copy(viv_auto *self, viv_engine engine, viv_universe **copy, viv_error *error) {
    viv_engine_setup setup = self->setup;
    viv_pattern *cells = NULL;
    if (!viv_auto_has_room_for_two(self)) {
        return VIV_FAIL_MEMORY(error);
    }
    /* The rival may come to lead, so it gets the whole budget, and is watched instead. */
    if (engine != VIV_ENGINE_HASH) {
        setup.options.limits.memory -= viv_auto_bytes(self);
    }
    VIV_TRY(viv_universe_snapshot(self->lead, &cells, error));
    viv_status status = open_inner(setup, engine, cells, copy, error);
    viv_pattern_free(cells);
    return status;
}
