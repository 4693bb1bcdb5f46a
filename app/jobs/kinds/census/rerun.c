#include "jobs/kinds/census/rerun.h"

#include "base/error.h"
#include "base/pool.h"
#include "jobs/kinds/census/request.h"

#include <pthread.h>

typedef struct soup_run {
    uint64_t first, count;
} soup_run;

typedef struct rerun {
    rerun_order order;
    const upgrade_request *request;
    census_request census;
    viv_worker_options worker;
    VIV_LIST(soup_run) runs;
    uint64_t soups;

    pthread_mutex_t lock; /* guards the rest, and the link of the sums */
    size_t taken;
    uint64_t done;
    ash_sums *sums;
} rerun;

/* Hands in the lines of the last run, and takes the next. Its count is 0 if none is left. */
static soup_run exchange(rerun *self, soup_run last, const viv_buffer *lines) {
    pthread_mutex_lock(&self->lock);
    if (lines->count > 0) {
        sums_add_lines(self->sums, (viv_span){lines->at, lines->at + lines->count}, last.first,
                       last.count, self->order.sign);
    }
    self->done += last.count;
    self->request->tell_rerun(self->request->context, self->order.reason, self->done, self->soups);
    bool has_more = self->taken < self->runs.count && self->sums->sql->failure.code == VIV_OK;
    soup_run next = has_more ? self->runs.at[self->taken++] : (soup_run){0};
    pthread_mutex_unlock(&self->lock);
    return next;
}

static void work(void *context, int index) {
    (void)index;
    rerun *self = context;
    viv_counter *counter = NULL;
    viv_buffer lines = {0};
    viv_error error;
    viv_status status = viv_counter_open(&counter, self->census.census, &self->census.options,
                                         &self->worker, &error);
    for (soup_run run = {0}; status == VIV_OK && (run = exchange(self, run, &lines)).count > 0;) {
        lines.count = 0;
        status = viv_counter_run_soups(counter, run.first, run.count, add_line, &lines, &error);
    }
    VIV_FREE_LIST(&lines);
    viv_counter_free(counter);
    pthread_mutex_lock(&self->lock);
    if (status != VIV_OK && self->sums->sql->failure.code == VIV_OK) {
        self->sums->sql->failure = error;
    }
    pthread_mutex_unlock(&self->lock);
}

void census_rerun(job_store *store, rerun_order order, const upgrade_request *request,
                  ash_sums *sums) {
    sql_link *sql = &store->sql;
    memory_shares memory = memory_divide(request->limits.memory, request->threads);
    rerun self = {
        .order = order,
        .request = request,
        .worker = {VIV_SEARCH_CPU, request->cpu,
                   .limits = {.memory = memory.per_thread, .cancel = request->limits.cancel}},
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .sums = sums};
    SQL_LOCAL(query, sql, order.query);
    while (sql_next(sql, query)) {
        soup_run run = {sql_count(query, 0), sql_count(query, 1)};
        self.soups += run.count;
        sql_has_memory(sql, VIV_APPEND(&self.runs, run, NULL) == VIV_OK);
    }
    viv_pool *pool = NULL;
    if (self.soups > 0 && sql->failure.code == VIV_OK &&
        census_request_read(&self.census, description_parameters(store->description),
                            &sql->failure) == VIV_OK &&
        viv_pool_new(&pool, memory.threads, &sql->failure) == VIV_OK) {
        viv_pool_run(pool, memory.threads, work, &self);
        viv_pool_free(pool);
    }
    census_request_free(&self.census);
    VIV_FREE_LIST(&self.runs);
}
