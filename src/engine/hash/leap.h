/* A leap: HashLife's recursion over one square, with a stack of its own, so that it can stop at any
 * point and nodes can move meanwhile. */
#ifndef VIV_ENGINE_HASH_LEAP_H
#define VIV_ENGINE_HASH_LEAP_H

#include "engine/hash/square.h"

enum {
    /* The widest pattern, and its margins. */
    VIV_HASH_LEVELS = VIV_TOP_LEVEL + 3
};

/* A task under way. It waits first for nine overlapping parts of its branch, and then for the four
 * that their results make up. */
typedef struct viv_hash_frame {
    viv_id parts[9]; /* tasks, or results where the generations are 0 */
    viv_id task;
    uint32_t waiting; /* a bit for each part whose result may be unknown */
    uint8_t count;    /* of parts */
    bool only_middles;
    uint64_t later_generations;
} viv_hash_frame;

typedef struct viv_leap {
    viv_tile_kernel *kernel;
    viv_tile_rule rule;

    uint64_t generations; /* 0 if no leap is under way */
    viv_hash_square top;  /* its id is that of a task */
    int level;            /* of the deepest frame; above the top's once all is done */
    viv_hash_frame frames[VIV_HASH_LEVELS];

    uint64_t work;       /* tasks begun */
    uint64_t short_work; /* the short steps among them */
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
