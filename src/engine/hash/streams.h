/* A shortcut for squares that hold nothing but streams of ships. */
#ifndef VIV_ENGINE_HASH_STREAMS_H
#define VIV_ENGINE_HASH_STREAMS_H

#include "engine/hash/heading.h"
#include "engine/hash/square.h"

enum {
    /* From this level on, a whole step moves a ship by whole leaves. */
    VIV_LOWEST_STREAM_LEVEL = VIV_LEAF_LEVEL + 4
};

/* Each thread has one of these. */
typedef struct viv_streams {
    viv_hash_arena *arena;
    const viv_tile_kernel *kernel;
    const viv_compiled_rule *rule;
    int axis;                           /* the last that fitted, which is tried first */
    int lowest_level;                   /* on which the shortcut has been found to pay */
    uint64_t meetings[VIV_HASH_LEVELS]; /* the tasks of each level with ships both ways */
    uint64_t visits;                    /* counts the nodes worked on */
    uint64_t visits_when_reset;
    uint64_t last_visit; /* of the present attempt */
} viv_streams;

/* True if viv_streams_advance has use for the tasks of this level, if only to count them. */
static inline bool viv_streams_watch(const viv_streams *streams, int level) {
    return level >=
           VIV_LOWEST_STREAM_LEVEL - (streams->lowest_level == VIV_LOWEST_STREAM_LEVEL + 1);
}

/* Gives the result of a branch's whole step, or VIV_UNKNOWN if the shortcut does not apply or pay,
 * would take long, or runs out of room. */
viv_id viv_streams_advance(viv_streams *streams, viv_id branch, int level);

#endif
