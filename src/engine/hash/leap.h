/* A leap: HashLife's recursion over one square, with a stack of its own, so that it can stop at any
 * point and nodes can move meanwhile. */
#ifndef VIV_ENGINE_HASH_LEAP_H
#define VIV_ENGINE_HASH_LEAP_H

#include "engine/hash/square.h"

enum {
    /* The widest pattern, and its margins. */
    VIV_HASH_LEVELS = VIV_TOP_LEVEL + 3
};

typedef enum viv_hash_stage {
    VIV_NINE_MIDDLES, /* the parts are the middles of nine overlapping squares, as they are now */
    VIV_NINE_TASKS,   /* or the tasks that advance those squares */
    VIV_FOUR_TASKS    /* and then the tasks of the four squares that those make up */
} viv_hash_stage;

/* A batch of tasks under way, all of one level and for the same generations. */
typedef struct viv_hash_frame {
    viv_hash_stage stage;
    int task_count, part_count;
    int next_part;              /* those before it have their results, or are in the frame below */
    uint64_t later_generations; /* what the nine leave to the four */
    viv_id tasks[VIV_LARGEST_BATCH];
    viv_id parts[9 * VIV_LARGEST_BATCH];
} viv_hash_frame;

typedef struct viv_leap {
    viv_tile_kernel *kernel;
    viv_tile_rule rule;

    uint64_t generations; /* 0 if no leap is under way */
    viv_hash_square top;  /* its id is that of a task */
    int level;            /* of the deepest frame; above the top's once all is done */

    uint64_t work;       /* tasks begun */
    uint64_t short_work; /* the short steps among them */

    /* Large, and written before they are read. */
    viv_hash_frame frames[VIV_HASH_LEVELS]; /* by level */
    viv_hash_key keys[9 * VIV_LARGEST_BATCH];
} viv_leap;

/* These need room in the store. */
void viv_leap_start(viv_leap *leap, viv_hash_store *store, viv_hash_square cells,
                    uint64_t generations);
/* Does a little of the work, and stops early if the room runs out. */
void viv_leap_continue(viv_leap *leap, viv_hash_store *store);
/* The cells after a leap that is done, trimmed. */
viv_hash_square viv_leap_result(const viv_leap *leap, viv_hash_store *store);

static inline bool viv_leap_is_done(const viv_leap *leap) {
    return leap->level > leap->top.level;
}

#endif
