/* A thread pool for short rounds of equal tasks. */
#ifndef VIV_BASE_POOL_H
#define VIV_BASE_POOL_H

#include <vivace/base.h>

typedef struct viv_pool viv_pool;
typedef void viv_task(void *context, int index);

/* `threads` counts the caller. Workers start with the first round that needs them. */
viv_status viv_pool_new(viv_pool **pool, int threads, viv_error *error);
void viv_pool_free(viv_pool *pool);

/* Runs task(context, 0 .. count - 1) and waits for them; `count` is at most `threads`. Task i runs
 * on thread i, whose cache holds its data, unless that thread is late. A NULL pool runs them all on
 * the caller. */
void viv_pool_run(viv_pool *pool, int count, viv_task *task, void *context);

/* Call this in each turn of a loop that waits for another thread. */
static inline void viv_spin_once(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
}

#endif
