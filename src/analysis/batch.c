/* Advancing or analysing many patterns, each on one thread. */
#include <vivace/advance.h>

#include "base/budget.h"
#include "base/error.h"
#include "base/number.h"
#include "base/pool.h"

#include <stdatomic.h>

typedef struct batch {
    viv_status (*work)(const struct batch *self, size_t index, viv_error *error);
    const viv_pattern *const *patterns;
    size_t count;
    uint64_t generations;
    viv_pattern **later;
    const viv_analysis_options *analysis;
    viv_analysis *analyses;
    viv_measure *lasts;

    viv_universe_options engine;
    atomic_size_t next;
    _Atomic viv_status status;
    viv_error *error;
} batch;

static void take_patterns(void *context, int thread) {
    batch *self = context;
    viv_error error;
    (void)thread;
    for (size_t i = self->next++; i < self->count && self->status == VIV_OK; i = self->next++) {
        viv_status status = viv_check_cancel(self->engine.limits.cancel, &error);
        status = status == VIV_OK ? self->work(self, i, &error) : status;
        viv_status none = VIV_OK;
        if (status != VIV_OK && atomic_compare_exchange_strong(&self->status, &none, status)) {
            viv_error_set(self->error, status, "pattern %zu: %.990s", i, error.message);
        }
    }
}

static viv_status run(batch *self, const viv_universe_options *options, viv_error *error) {
    viv_universe_options engine = options != NULL ? *options : (viv_universe_options){0};
    if (engine.threads < 0 || engine.threads > VIV_MAX_THREADS) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "there can be 1 to %d threads", VIV_MAX_THREADS);
    }
    const int wanted = engine.threads != 0 ? engine.threads : viv_default_threads();
    const int threads = (int)viv_max(viv_min(wanted, (int64_t)self->count), 1);
    engine.threads = 1;
    engine.limits = viv_limits_resolve(&engine.limits);
    engine.limits.memory = (engine.limits.memory - 1) / (uint64_t)threads + 1;
    self->engine = engine;
    self->error = error;
    viv_pool *pool = NULL;
    VIV_TRY(viv_pool_new(&pool, threads, error));
    viv_pool_run(pool, threads, take_patterns, self);
    viv_pool_free(pool);
    return self->status;
}

static viv_status advance(const batch *self, size_t i, viv_error *error) {
    return viv_pattern_advance(&self->later[i], self->patterns[i], self->generations, &self->engine,
                               error);
}

viv_status viv_advance_all(viv_pattern **later, const viv_pattern *const *patterns, size_t count,
                           uint64_t generations, const viv_universe_options *options,
                           viv_error *error) {
    for (size_t i = 0; i < count; i++) {
        later[i] = NULL;
    }
    viv_status status = run(&(batch){advance, patterns, count, generations, later}, options, error);
    for (size_t i = 0; i < count && status != VIV_OK; i++) {
        viv_pattern_free(later[i]);
        later[i] = NULL;
    }
    return status;
}

static viv_status analyse(const batch *self, size_t i, viv_error *error) {
    return viv_pattern_analyse(&self->analyses[i], &self->lasts[i], self->patterns[i],
                               &self->engine, self->analysis, error);
}

viv_status viv_analyse_all(viv_analysis *analyses, viv_measure *lasts,
                           const viv_pattern *const *patterns, size_t count,
                           const viv_universe_options *engine, const viv_analysis_options *options,
                           viv_error *error) {
    for (size_t i = 0; i < count; i++) {
        analyses[i] = (viv_analysis){0};
    }
    batch all = {analyse,       patterns, count, .analysis = options, .analyses = analyses,
                 .lasts = lasts};
    viv_status status = run(&all, engine, error);
    for (size_t i = 0; i < count && status != VIV_OK; i++) {
        viv_analysis_free(&analyses[i]);
    }
    return status;
}
