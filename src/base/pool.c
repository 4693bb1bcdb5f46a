#include "base/pool.h"

#include "base/error.h"
#include "base/os/os.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Rounds can be microseconds apart, and waking a sleeping thread takes far longer. A waiting thread
 * yields only to the one that it waits for, as any other would keep the core for milliseconds. */
static const double SPIN_SECONDS = 200e-6;
enum {
    SPINS_A_LOOK_AT_THE_CLOCK = 64,
    SPINS_BEFORE_STEALING = 16
};

typedef enum slot_state {
    SLOT_IDLE,
    SLOT_WAITING,
    SLOT_RUNNING,
    SLOT_QUIT
} slot_state;

/* A slot hands one task to its thread, and has a cache line of its own. */
typedef struct slot {
    alignas(64) _Atomic slot_state state;
    atomic_bool sleeper_wants_idle;
    atomic_int caller_core, worker_core;
    viv_task *task;
    void *context;
    viv_pool *pool;
    pthread_t thread;
    int index;
} slot;

struct viv_pool {
    pthread_mutex_t lock;
    pthread_cond_t wake;
    atomic_int sleepers;
    int started; /* slots with a thread; slot 0 has the caller's */
    slot slots[];
};

static void wake_sleepers(viv_pool *pool) {
    if (atomic_load(&pool->sleepers) > 0) {
        pthread_mutex_lock(&pool->lock);
        pthread_cond_broadcast(&pool->wake);
        pthread_mutex_unlock(&pool->lock);
    }
}

static void run_if_waiting(slot *place) {
    slot_state expected = SLOT_WAITING;
    if (atomic_compare_exchange_strong(&place->state, &expected, SLOT_RUNNING)) {
        place->task(place->context, place->index);
        atomic_store(&place->state, SLOT_IDLE);
        if (atomic_load(&place->sleeper_wants_idle)) {
            wake_sleepers(place->pool);
        }
    }
}

static bool has_news(const slot *place) {
    slot_state state = atomic_load(&place->state);
    return state == SLOT_WAITING || state == SLOT_QUIT;
}

static bool is_idle(const slot *place) {
    return atomic_load(&place->state) == SLOT_IDLE;
}

static bool spin_until(bool (*ready)(const slot *), const slot *place,
                       const atomic_int *awaited_core) {
    double bedtime = 0;
    for (unsigned spins = 1; !ready(place); spins++) {
        if (spins % SPINS_A_LOOK_AT_THE_CLOCK == 0) {
            double now = viv_now();
            bedtime = bedtime == 0 ? now + SPIN_SECONDS : bedtime;
            if (now > bedtime) {
                return false;
            }
            if (viv_os_current_core() == atomic_load_explicit(awaited_core, memory_order_relaxed)) {
                sched_yield();
            }
        }
        viv_spin_once();
    }
    return true;
}

static void sleep_until(bool (*ready)(const slot *), const slot *place) {
    viv_pool *pool = place->pool;
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->sleepers, 1);
    while (!ready(place)) {
        pthread_cond_wait(&pool->wake, &pool->lock);
    }
    atomic_fetch_sub(&pool->sleepers, 1);
    pthread_mutex_unlock(&pool->lock);
}

static void *work(void *argument) {
    slot *place = argument;
    while (atomic_load(&place->state) != SLOT_QUIT) {
        atomic_store_explicit(&place->worker_core, viv_os_current_core(), memory_order_relaxed);
        run_if_waiting(place);
        if (!spin_until(has_news, place, &place->caller_core)) {
            sleep_until(has_news, place);
        }
    }
    return NULL;
}

static void finish_task(slot *place) {
    for (int spins = 0; spins < SPINS_BEFORE_STEALING && has_news(place); spins++) {
        viv_spin_once();
    }
    run_if_waiting(place);
    if (!spin_until(is_idle, place, &place->worker_core)) {
        atomic_store(&place->sleeper_wants_idle, true);
        sleep_until(is_idle, place);
        atomic_store(&place->sleeper_wants_idle, false);
    }
}

/* A worker that cannot start is no error: the caller takes its tasks. */
static void start_workers(viv_pool *pool, int count) {
    /* Signals belong to the program's own threads. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (pool->started < count) {
        slot *place = &pool->slots[pool->started];
        if (pthread_create(&place->thread, NULL, work, place) != 0) {
            break;
        }
        pool->started++;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

viv_status viv_pool_new(viv_pool **pool, int threads, viv_error *error) {
    size_t bytes = sizeof(viv_pool) + (size_t)threads * sizeof(slot);
    viv_pool *made = aligned_alloc(alignof(viv_pool), bytes);
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    memset(made, 0, bytes);
    pthread_mutex_init(&made->lock, NULL);
    pthread_cond_init(&made->wake, NULL);
    made->started = 1;
    for (int i = 0; i < threads; i++) {
        made->slots[i].pool = made;
        made->slots[i].index = i;
    }
    *pool = made;
    return VIV_OK;
}

void viv_pool_free(viv_pool *pool) {
    if (pool == NULL) {
        return;
    }
    for (int i = 1; i < pool->started; i++) {
        atomic_store(&pool->slots[i].state, SLOT_QUIT);
    }
    wake_sleepers(pool);
    for (int i = 1; i < pool->started; i++) {
        pthread_join(pool->slots[i].thread, NULL);
    }
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void viv_pool_run(viv_pool *pool, int count, viv_task *task, void *context) {
    if (pool == NULL) {
        for (int i = 0; i < count; i++) {
            task(context, i);
        }
        return;
    }
    if (pool->started < count) {
        start_workers(pool, count);
    }
    int core = viv_os_current_core();
    for (int i = 1; i < count; i++) {
        pool->slots[i].task = task;
        pool->slots[i].context = context;
        atomic_store_explicit(&pool->slots[i].caller_core, core, memory_order_relaxed);
        atomic_store(&pool->slots[i].state, SLOT_WAITING);
    }
    wake_sleepers(pool);
    task(context, 0);
    for (int i = 1; i < count; i++) {
        finish_task(&pool->slots[i]);
    }
}
