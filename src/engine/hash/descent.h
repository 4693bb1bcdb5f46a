/* A descent is HashLife's recursion over one square. Each of its workers has a stack of its own, so
 * that it can stop at any point, and so that a collection can move nodes meanwhile. */
#ifndef VIV_ENGINE_HASH_DESCENT_H
#define VIV_ENGINE_HASH_DESCENT_H

#include "engine/hash/streams.h"

typedef enum viv_hash_stage {
    VIV_NINE_MIDDLES, /* the parts are the middles of nine overlapping squares, as they are now */
    VIV_NINE_TASKS,   /* or the tasks that advance those squares */
    VIV_FOUR_TASKS    /* and then the tasks of the four squares that those make up */
} viv_hash_stage;

/* A frame is a batch of tasks under way, all of one level and for the same generations. */
typedef struct viv_hash_frame {
    viv_hash_stage stage;
    bool helping; /* other workers have claimed the tasks */
    int task_count, part_count;
    int next_part;              /* those before it have their results, or are claimed */
    int first_open_part;        /* those before it have their results */
    uint64_t later_generations; /* what the nine leave to the four */
    viv_id tasks[VIV_LARGEST_BATCH];
    viv_id parts[9 * VIV_LARGEST_BATCH];
} viv_hash_frame;

/* These count claimed tasks, so they hardly depend on the number of workers. */
typedef struct viv_hash_work {
    uint64_t tasks;                       /* with the nodes that shortcuts made */
    uint64_t short_steps, tiles, batches; /* among the tasks */
} viv_hash_work;

typedef struct viv_descent viv_descent;

typedef struct viv_hash_worker {
    viv_descent *descent;
    viv_hash_arena *arena; /* the engine's own, or `copy` while other workers run */
    viv_hash_arena copy;
    viv_streams streams;
    viv_hash_work work; /* not yet added to the descent's */
    int level;          /* of the deepest frame */
    bool idle;          /* it has found nothing to claim since it last looked */
    int waits;          /* times in a row that it found no work at all */

    viv_hash_key keys[9 * VIV_LARGEST_BATCH];
    viv_hash_frame frames[VIV_HASH_LEVELS]; /* by level */
} viv_hash_worker;

enum {
    VIV_MOST_WORKERS = 64
};

struct viv_descent {
    const viv_tile_kernel *kernel;
    viv_tile_rule rule;
    /* Results are kept for steps from even generations. If the rule alternates, a descent from an
     * odd one is a single generation, and its tasks have a topic of their own. */
    bool alternates, is_odd;

    uint64_t generations; /* 0 if no descent is under way */
    viv_hash_square top;  /* its id is that of a task */
    viv_hash_work work;
    viv_meetings meetings; /* of all descents */

    int worker_count; /* those that take part in this descent */
    viv_hash_worker *workers[VIV_MOST_WORKERS];
    atomic_int idle_workers;
};

static inline bool viv_descent_is_out_of_phase(const viv_descent *descent) {
    return descent->alternates && descent->is_odd;
}

/* Gives the key of the task that advances a branch by a short step. */
static inline viv_hash_key viv_short_step_key(const viv_descent *descent, viv_id branch,
                                              uint64_t generations) {
    return viv_note_key(
        branch, generations + (viv_descent_is_out_of_phase(descent) ? VIV_MAX_GENERATION : 0));
}

/* Starts a descent with no workers yet. It needs room in the arena. */
void viv_descent_start(viv_descent *descent, viv_hash_arena *arena, viv_hash_square cells,
                       uint64_t generations);
/* Lets one more worker take part. Gives false if there is no memory for it. */
bool viv_descent_add_worker(viv_descent *descent);
/* Does a little of the work. Gives false once the descent is done or the room runs out. */
bool viv_worker_continue(viv_hash_worker *worker);
/* Gives the cells after a descent that is done, in a trimmed square. It needs room in the arena. */
viv_hash_square viv_descent_result(const viv_descent *descent, viv_hash_arena *arena);
/* Ends any descent, done or not. The results so far are kept. */
void viv_descent_end(viv_descent *descent, const viv_hash_arena *arena);

static inline bool viv_descent_is_done(const viv_descent *descent, const viv_hash_arena *arena) {
    return viv_is_known(viv_result_of(viv_branch_at(arena, descent->top.id)));
}

#endif
