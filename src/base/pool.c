#include "base/pool.h"

#include "base/error.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Rounds can be microseconds apart, and waking a sleeping thread takes far longer. */
static const double SPIN_SECONDS = 200e-6;
enum {
    SPINS_BEFORE_YIELD = 256,
    SPINS_BEFORE_STEALING = 16
};

typedef enum slot_state {
    SLOT_IDLE,
    SLOT_WAITING,
    SLOT_RUNNING,
    SLOT_QUIT
} slot_state;

/* One task's hand-over, on a cache line of its own. */
typedef struct slot {
    alignas(64) _Atomic slot_state state;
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

static void relax(unsigned spins) {
    if (spins % SPINS_BEFORE_YIELD == SPINS_BEFORE_YIELD - 1) {
        sched_yield();
    }
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
}

static void run_if_waiting(slot *place) {
    slot_state expected = SLOT_WAITING;
    if (atomic_compare_exchange_strong(&place->state, &expected, SLOT_RUNNING)) {
        place->task(place->context, place->index);
        atomic_store(&place->state, SLOT_IDLE);
    }
}

static bool has_news(const slot *place) {
    slot_state state = atomic_load(&place->state);
    return state == SLOT_WAITING || state == SLOT_QUIT;
}

static void wait_for_news(slot *place) {
    double bedtime = viv_now() + SPIN_SECONDS;
    for (unsigned spins = 1; spins % SPINS_BEFORE_YIELD != 0 || viv_now() < bedtime; spins++) {
        if (has_news(place)) {
            return;
        }
        relax(spins);
    }
    viv_pool *pool = place->pool;
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->sleepers, 1);
    while (!has_news(place)) {
        pthread_cond_wait(&pool->wake, &pool->lock);
    }
    atomic_fetch_sub(&pool->sleepers, 1);
    pthread_mutex_unlock(&pool->lock);
}

static void *work(void *argument) {
    slot *place = argument;
    while (atomic_load(&place->state) != SLOT_QUIT) {
        run_if_waiting(place);
        wait_for_news(place);
    }
    return NULL;
}

static void wake_sleepers(viv_pool *pool) {
    if (atomic_load(&pool->sleepers) > 0) {
        pthread_mutex_lock(&pool->lock);
        pthread_cond_broadcast(&pool->wake);
        pthread_mutex_unlock(&pool->lock);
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
    for (int i = 1; i < count; i++) {
        pool->slots[i].task = task;
        pool->slots[i].context = context;
        atomic_store(&pool->slots[i].state, SLOT_WAITING);
    }
    wake_sleepers(pool);
    task(context, 0);
    for (int i = 1; i < count; i++) {
        for (unsigned spins = 0; atomic_load(&pool->slots[i].state) != SLOT_IDLE; spins++) {
            if (spins == SPINS_BEFORE_STEALING) {
                run_if_waiting(&pool->slots[i]);
            }
            relax(spins);
        }
    }
}
