/* A shortcut for squares that hold nothing but streams of ships. */
#ifndef VIV_ENGINE_HASH_STREAMS_H
#define VIV_ENGINE_HASH_STREAMS_H

#include "engine/hash/heading.h"
#include "engine/hash/square.h"

enum {
    /* From this level on, a whole step moves a ship by whole leaves. */
    VIV_LOWEST_STREAM_LEVEL = VIV_LEAF_LEVEL + 4
};

/* A meeting is a task whose square has ships going both ways, and nothing else. */
typedef struct viv_meetings {
    uint64_t by_level[VIV_HASH_LEVELS];
    uint64_t visits, visits_when_reset;
    int lowest_level; /* on which the shortcut has been found to pay */
} viv_meetings;

/* Each thread has one of these. */
typedef struct viv_streams {
    viv_hash_arena *arena;
    const viv_tile_kernel *kernel;
    const viv_tile_rule *rule;
    const viv_meetings *meetings;
    uint64_t new_meetings[VIV_HASH_LEVELS];
    int axis;             /* the last that fitted, which is tried first */
    uint64_t visits;      /* counts the nodes worked on */
    uint64_t told_visits; /* those that `meetings` has */
    uint64_t last_visit;  /* of the present attempt */
} viv_streams;

/* Adds a thread's new counts to those of all, while no thread runs. */
void viv_meetings_add(viv_meetings *meetings, viv_streams *streams);

/* True if viv_streams_advance has use for the tasks of this level, if only to count them. */
static inline bool viv_streams_watch(const viv_streams *streams, int level) {
    return level >= VIV_LOWEST_STREAM_LEVEL -
                        (streams->meetings->lowest_level == VIV_LOWEST_STREAM_LEVEL + 1);
}

/* Gives the result of a branch's whole step, or VIV_UNKNOWN if the shortcut does not apply or pay,
 * would take long, or runs out of room. Only a claimed task counts as a meeting. */
viv_id viv_streams_advance(viv_streams *streams, viv_id branch, int level, bool claimed);

#endif
