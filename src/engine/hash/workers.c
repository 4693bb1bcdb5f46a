/* Running the workers of a descent, alone or in threads. */
#include "engine/hash/hash.h"

enum {
    /* Threads stop and meet once one has done so many tasks, in some ten milliseconds. */
    TASKS_A_ROUND = 1 << 15,
    /* A shorter descent does not repay waking the threads. */
    TASKS_BEFORE_THREADS = 1 << 12,
    /* Where batches are small, the work is one chain of causes, and threads only get in each
     * other's way. So each thread needs so many tasks of an average batch. */
    TASKS_A_THREAD = 6,
    BUDGET_FOR_EACH_THREAD = 8 << 20
};

typedef struct round {
    viv_hash *hash;
    uint64_t tasks; /* for each worker */
    double deadline;
    atomic_bool over;
} round;

static void run_worker(void *context, int index) {
    round *self = context;
    viv_hash_worker *worker = self->hash->descent.workers[index];
    while (!atomic_load_explicit(&self->over, memory_order_relaxed) &&
           viv_worker_continue(worker) && worker->work.tasks < self->tasks &&
           (self->deadline == VIV_NO_DEADLINE || viv_now() < self->deadline)) {
    }
    atomic_store_explicit(&self->over, true, memory_order_relaxed);
}

static int useful_threads(const viv_hash *hash) {
    const viv_hash_work *work = &hash->descent.work;
    if (work->tasks < TASKS_BEFORE_THREADS) {
        return 1;
    }
    int64_t most = viv_min(viv_min(hash->options.threads, VIV_MOST_WORKERS),
                           (int64_t)hash->arena.budget / BUDGET_FOR_EACH_THREAD);
    int64_t batch = (int64_t)(work->tasks / work->batches);
    /* Full batches show that there are more tasks to be had. */
    return (int)viv_max(
        batch >= VIV_LARGEST_BATCH / 2 ? most : viv_min(batch / TASKS_A_THREAD, most), 1);
}

static void add_work(viv_hash_work *total, const viv_hash_work *work) {
    total->tasks += work->tasks;
    total->short_steps += work->short_steps;
    total->tiles += work->tiles;
    total->batches += work->batches;
}

static void run_in_threads(viv_hash *hash, uint64_t work, double deadline) {
    viv_descent *descent = &hash->descent;
    for (int i = 0; i < descent->worker_count; i++) {
        descent->workers[i]->copy = viv_arena_copy(&hash->arena);
        descent->workers[i]->arena = &descent->workers[i]->copy;
    }
    uint64_t tasks = work / (VIV_TASK_WORK + VIV_TILE_WORK) / (uint64_t)descent->worker_count + 1;
    tasks = tasks < TASKS_A_ROUND ? tasks : TASKS_A_ROUND;
    viv_pool_run(hash->pool, descent->worker_count, run_worker, &(round){hash, tasks, deadline});
    for (int i = 0; i < descent->worker_count; i++) {
        viv_arena_end_copy(&descent->workers[i]->copy);
    }
}

viv_status viv_hash_run_workers(viv_hash *hash, uint64_t work, double deadline, viv_error *error) {
    viv_descent *descent = &hash->descent;
    int threads = useful_threads(hash);
    if (threads > hash->arena.threads) {
        if (hash->pool == NULL) {
            VIV_TRY(viv_pool_new(&hash->pool, hash->options.threads, error));
        }
        viv_arena_expect_threads(&hash->arena, threads);
        return VIV_OK;
    }
    while (descent->worker_count < threads) {
        if (!viv_descent_add_worker(descent)) {
            return VIV_FAIL_MEMORY(error);
        }
    }
    if (descent->worker_count > 1) {
        run_in_threads(hash, work, deadline);
    } else {
        descent->workers[0]->arena = &hash->arena;
        viv_worker_continue(descent->workers[0]);
    }
    for (int i = 0; i < descent->worker_count; i++) {
        add_work(&descent->work, &descent->workers[i]->work);
        add_work(&hash->work, &descent->workers[i]->work);
        viv_meetings_add(&descent->meetings, &descent->workers[i]->streams);
        descent->workers[i]->work = (viv_hash_work){0};
    }
    return VIV_OK;
}
